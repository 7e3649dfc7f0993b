package sessioncore

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
)

func (s *Server) startJob(kind *jobType, request any) error {
	encoded, err := json.Marshal(request)
	err = cmp.Or(err, checkJobSize(encoded), s.checkJobRoom(encoded))
	if err == nil {
		s.addJob(kind, encoded)
	}
	return err
}

func (s *Server) addJob(kind *jobType, request []byte) {
	s.lastJob++
	job := &corev1.Job{Id: s.lastJob, Kind: uint32(kind.index), Tick: s.now.Number, Request: request}
	// An attempt that timed out may have had its effect, and only its key lets the next one find that out.
	if failed := s.failedJob; failed != nil && failed.Kind == job.Kind && bytes.Equal(failed.Request, request) {
		job.FirstId, s.failedJob = cmp.Or(failed.FirstId, failed.Id), nil
	}
	s.jobs = append(s.jobs, job)
}

// checkJobRoom reports whether the match can take another job. Each checkpoint holds all that are unanswered.
func (s *Server) checkJobRoom(request []byte) error {
	count, size := 0, len(request)
	for _, job := range s.jobs {
		if s.game.jobs[job.Kind].purpose != loadJob {
			count++
			size += len(job.Request)
		}
	}
	if count >= maxJobs || size > maxAllJobBytes {
		return fmt.Errorf("a match holds at most %d unanswered jobs, with %d bytes between them: start fewer", maxJobs, maxAllJobBytes)
	}
	return nil
}

// Work is a started job, for the program around a [Server] to run, or for a test to fake.
type Work struct {
	JobInfo
	Name string
	// Request is JSON.
	Request []byte
	// Tick is the tick that started it.
	Tick uint32
	// Durable work must wait until a standby, if there is one, holds Tick.
	Durable bool
	// Expires is the tick on which the game is told that it has timed out. From then on it must not start.
	Expires uint32

	id   uint32
	kind *jobType
}

func (w *Work) accounts() (names []string, own bool) {
	if w.kind.purpose == gameJob {
		return nil, false
	}
	return decodeSavedJob(w.Request).accounts(), true
}

// Run does the work within its timeout, on any goroutine, and returns what [Server.Answer] takes. A panic becomes
// the job's error.
func (w *Work) Run(ctx context.Context) (response []byte, err error) {
	ctx, cancel := context.WithTimeout(ctx, w.kind.timeout)
	defer cancel()
	defer func() {
		if value := recover(); value != nil {
			response, err = nil, fmt.Errorf("job %s panicked: %v", w.Name, value)
		}
	}()
	response, err = w.kind.run(ctx, w.JobInfo, w.Request)
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		err = ErrJobTimeout
	}
	return response, err
}

// Jobs returns the work that was started since the last call. After [Restore], that is all unanswered work.
func (s *Server) Jobs() []*Work {
	var work []*Work
	for _, job := range s.jobs {
		if job.Id <= s.lastJobHandedOut {
			continue
		}
		// After a recovery another job can get the same number, so the key covers the request too.
		kind, sum := s.game.jobs[job.Kind], sha256.Sum256(job.Request)
		key := fmt.Sprintf("%s/%s/%d/%x", s.terms.MatchId, kind.name, cmp.Or(job.FirstId, job.Id), sum[:8])
		work = append(work, &Work{
			JobInfo: JobInfo{Key: key, MatchID: s.terms.MatchId, Epoch: s.epoch},
			Name:    kind.name, Request: job.Request, Tick: job.Tick, Durable: kind.durable, Expires: s.expiryOf(job),
			id: job.Id, kind: kind,
		})
	}
	s.lastJobHandedOut = s.lastJob
	return work
}

// Answer queues the outcome of some work for the next tick: a response in JSON, or an error. One that comes after the
// deadline is dropped.
func (s *Server) Answer(work *Work, response []byte, err error) {
	if err == nil && work.kind.purpose == gameJob { // documents have limits of their own
		err = checkJobSize(response)
	}
	command := s.queue(corev1.Happening_KIND_ANSWER, 0)
	command.Id = uint64(work.id)
	if err != nil {
		command.Text = cmp.Or(clip(err.Error()), "the job failed")
	} else {
		command.Body = response
	}
}

// jobIndex returns the place of an unanswered job, or -1.
func (s *Server) jobIndex(id uint64) int {
	return slices.IndexFunc(s.jobs, func(job *corev1.Job) bool { return uint64(job.Id) == id })
}

func (s *Server) expiryOf(job *corev1.Job) uint32 {
	return job.Tick + s.ticksIn(s.game.jobs[job.Kind].timeout) + 1
}

func (s *Server) applyAnswer(answer *corev1.Happening) {
	switch i := s.jobIndex(answer.Id); {
	case i < 0:
	case answer.Text == "":
		s.finishJob(i, answer.Body, nil)
	case answer.Text == ErrJobTimeout.Error():
		s.finishJob(i, nil, ErrJobTimeout)
	default:
		s.finishJob(i, nil, errors.New(answer.Text))
	}
}

func (s *Server) expireJobs() {
	for i := 0; i < len(s.jobs); {
		if s.now.Number >= s.expiryOf(s.jobs[i]) {
			s.finishJob(i, nil, ErrJobTimeout)
		} else {
			i++
		}
	}
}

func (s *Server) finishJob(i int, response []byte, err error) {
	job := s.jobs[i]
	s.jobs = slices.Delete(s.jobs, i, i+1)
	if err != nil && s.game.jobs[job.Kind].keepsKeyAfter(err) {
		s.failedJob = job
	}
	s.game.jobs[job.Kind].done(&s.authority, job.Request, response, err)
	s.failedJob = nil
}
