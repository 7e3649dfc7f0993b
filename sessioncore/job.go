package sessioncore

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

const (
	maxJobs        = 1024      // unanswered, in one match
	maxJobBytes    = 256 << 10 // of a request or an answer, as JSON
	maxAllJobBytes = 8 << 20   // of the unanswered requests together
)

// ErrJobTimeout is what [JobRules.Done] gets when no answer came in time. The work may still have happened.
var ErrJobTimeout = errors.New("the job gave no answer before its deadline")

// Job is a kind of work that runs outside the tick, such as a call to the studio's database. Its answer enters
// a later tick through the journal, so a replay never repeats the call. Req and Resp travel as JSON.
type Job[Req, Resp any] struct{ key }

// NewJob returns the handle of a job.
func NewJob[Req, Resp any](name string) *Job[Req, Resp] { return &Job[Req, Resp]{key{name}} }

// Name returns the name that the job was declared with.
func (j *Job[Req, Resp]) Name() string { return j.name }

// JobRules say how a job is done.
type JobRules[Req, Resp any] struct {
	// Run does the work, on a goroutine of its own and with no access to the world. If the match moves before
	// the answer is in, Run is called again there with the same info.Key.
	Run func(ctx context.Context, info JobInfo, request Req) (Resp, error)
	// Done runs inside a tick, once for each job, also after the match has ended. err holds the text of Run's error,
	// or is [ErrJobTimeout]. To try again, start the job with the same request: it then keeps its key.
	//
	// If a persistent world stopped with a durable job under way, Done runs as it wakes. Nobody has a seat then, and a
	// [PlayerID] in the request is one of the earlier match.
	Done func(server *Authority, request Req, response Resp, err error)
	// Timeout defaults to 10 s.
	Timeout time.Duration
	// Durable is for what a crash must neither lose nor undo, such as granting loot. The job starts only once no
	// recovery can go back past the tick that caused it, and the match's result waits for it.
	Durable bool
}

// JobInfo says which job this is.
type JobInfo struct {
	// Key is the same for every attempt at one job. Store it with the effect, so that the effect happens once.
	Key     string
	MatchID string
	// Epoch rises each time that the match moves. A store can refuse an epoch below one that it has seen.
	Epoch uint64
}

// jobType is a compiled [Job].
type jobType struct {
	*key
	index   int
	timeout time.Duration
	durable bool
	purpose jobPurpose
	run     func(context.Context, JobInfo, []byte) ([]byte, error)
	done    func(server *Authority, request, response []byte, err error)
}

// jobPurpose tells a game's jobs from the engine's own, whose requests are each a [savedJob].
type jobPurpose uint8

const (
	gameJob jobPurpose = iota
	loadJob
	changeJob
	moveJob
)

// inSaves reports whether a persistent world finishes such a job when it wakes. A move has no players left by then.
func (j *jobType) inSaves() bool { return j.durable && j.purpose != moveJob }

// keepsKeyAfter reports whether a job that has failed is the same job when it is started again. A move that was refused
// has had no effect, and under its old key it would only be refused again.
func (j *jobType) keepsKeyAfter(err error) bool {
	return j.purpose != moveJob || errors.Is(err, ErrJobTimeout)
}

// With gives the job its rules, for [Rules.Parts].
func (j *Job[Req, Resp]) With(rules JobRules[Req, Resp]) Part {
	return partFunc(func(g *Game) error {
		if rules.Run == nil || rules.Timeout < 0 {
			return fmt.Errorf("job %s: it needs a Run function, and its Timeout cannot be negative", j.name)
		}
		g.jobs = append(g.jobs, &jobType{
			key: &j.key, index: len(g.jobs), timeout: cmp.Or(rules.Timeout, 10*time.Second), durable: rules.Durable,
			run: func(ctx context.Context, info JobInfo, encoded []byte) ([]byte, error) {
				var request Req
				if err := json.Unmarshal(encoded, &request); err != nil {
					return nil, err
				}
				response, err := rules.Run(ctx, info, request)
				if err != nil {
					return nil, err
				}
				return json.Marshal(response)
			},
			done: func(server *Authority, encoded, answer []byte, err error) {
				var request Req
				var response Resp
				bad := json.Unmarshal(encoded, &request)
				if err == nil {
					err = errors.Join(bad, json.Unmarshal(answer, &response))
				}
				if rules.Done != nil {
					rules.Done(server, request, response, err)
				}
			},
		})
		return g.claim("job", j.name)
	})
}

// Start starts a job after this tick. It fails if the request is too large, or the match has too many jobs
// unanswered: see docs/limits.md.
func (j *Job[Req, Resp]) Start(server *Authority, request Req) error {
	if err := server.server.startJob(lookup(server.game.jobs, &j.key), request); err != nil {
		return fmt.Errorf("job %s: %w", j.name, err)
	}
	return nil
}

func checkJobSize(encoded []byte) error {
	if len(encoded) > maxJobBytes {
		return fmt.Errorf("%d bytes of JSON are over the limit of %d: send less", len(encoded), maxJobBytes)
	}
	return nil
}
