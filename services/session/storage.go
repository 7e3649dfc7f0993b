package session

import (
	"context"
	"math/rand/v2"
	"strings"
	"sync"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	grpcpeer "google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"

	"github.com/tickhall/tickhall/internal/base/saved"
	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/fleet/storagev1"
	"github.com/tickhall/tickhall/internal/net/callheader"
	"github.com/tickhall/tickhall/internal/net/token"
)

const (
	// questionTimeout gives up on a lobby that has frozen. It outlasts a transaction of the store's.
	questionTimeout = 7 * time.Second
	// maxQuestions limits the questions that one process has open, so that a backlog does not swamp a store that is back.
	maxQuestions                     = 32
	minStoreBackoff, maxStoreBackoff = 20 * time.Millisecond, time.Second
)

// storage reaches the store through the lobbies that have attached themselves.
type storage struct {
	storagev1.UnsafeStorageServiceServer
	srv *Server
	// questions has no buffer, so that each goes to a lobby that is ready for it.
	questions chan *question
	open      chan struct{}
	warned    sync.Once
}

// question is one attempt at a request.
type question struct {
	*storagev1.AttachResponse
	// answer gets nil if the attempt fails.
	answer chan *saved.Response
}

func newStorage(srv *Server) *storage {
	return &storage{srv: srv, questions: make(chan *question), open: make(chan struct{}, maxQuestions)}
}

// storeOf returns the store of a match, or nil if its lobby has none.
func (s *storage) storeOf(r *record.Match) saved.Store {
	if r.Stored {
		return matchStore{s, r.CreatedMs}
	}
	if len(saved.RulesOf(s.srv.cfg.Game)) > 0 {
		s.warned.Do(func() {
			s.srv.cfg.Logger.Warn("the game has saved data and the lobby has no store, so nothing outlasts its match; give the lobby --store")
		})
	}
	return nil
}

type matchStore struct {
	*storage
	beganMs int64
}

func (s matchStore) Exchange(ctx context.Context, request *saved.Request) (*saved.Response, error) {
	for backoff := minStoreBackoff; ; backoff = min(2*backoff, maxStoreBackoff) {
		if response := s.ask(ctx, request); response != nil {
			return response, nil
		}
		live := wait.Sleep(ctx, backoff/2+rand.N(backoff/2))
		if !live {
			return nil, ctx.Err()
		}
	}
}

func (s matchStore) ask(ctx context.Context, request *saved.Request) *saved.Response {
	select {
	case s.open <- struct{}{}:
		defer func() { <-s.open }()
	case <-ctx.Done():
		return nil
	}
	q := &question{&storagev1.AttachResponse{Request: request, BeganMs: s.beganMs}, make(chan *saved.Response, 1)}
	select {
	case s.questions <- q:
	case <-ctx.Done():
		return nil
	}
	select {
	case response := <-q.answer:
		return response
	case <-ctx.Done():
		return nil
	}
}

// Attach passes questions to one lobby, until its stream ends or it leaves one unanswered.
func (s *storage) Attach(stream storagev1.StorageService_AttachServer) error {
	if err := s.admit(stream.Context()); err != nil {
		return err
	}
	ctx, hangUp := context.WithCancelCause(stream.Context())
	defer hangUp(nil)
	a := &attachment{stream: stream, hangUp: hangUp, asked: map[uint64]asked{}}
	defer a.failAll()
	// Both end with the stream, which returning ends.
	go a.send(ctx, s.questions)
	go a.receive()
	<-ctx.Done()
	return context.Cause(ctx)
}

func (s *storage) admit(ctx context.Context) error {
	signed := strings.Join(metadata.ValueFromIncomingContext(ctx, callheader.Backend), ",")
	process, err := token.VerifyAttach(ctx, s.srv.member, signed, time.Now())
	switch {
	case err != nil:
		return status.Error(codes.Unauthenticated, err.Error())
	case process != s.srv.member.Self().Id:
		return status.Error(codes.Unauthenticated, "the token is for another session process")
	}
	caller, _ := grpcpeer.FromContext(ctx)
	s.srv.tcp.Vouch(caller.Addr)
	return nil
}

// attachment is one lobby's stream.
type attachment struct {
	stream storagev1.StorageService_AttachServer
	hangUp context.CancelCauseFunc

	mu    sync.Mutex
	asked map[uint64]asked // by id; nil once the stream has ended
}

type asked struct {
	*question
	timeout *time.Timer
}

func (a *attachment) send(ctx context.Context, questions <-chan *question) {
	for id := uint64(1); ; id++ {
		select {
		case q := <-questions:
			q.Id = id
			open := a.add(q)
			if !open {
				q.answer <- nil
				return
			}
			if err := a.stream.Send(q.AttachResponse); err != nil {
				a.hangUp(err)
				return
			}
		case <-ctx.Done():
			return
		}
	}
}

func (a *attachment) add(q *question) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.asked == nil {
		return false
	}
	a.asked[q.Id] = asked{q, time.AfterFunc(questionTimeout, func() {
		a.hangUp(status.Error(codes.DeadlineExceeded, "the lobby left a question unanswered"))
	})}
	return true
}

func (a *attachment) receive() {
	for {
		var answer storagev1.Answer
		err := assemble(&answer, func() ([]byte, bool, error) {
			request, err := a.stream.Recv()
			return request.GetChunk(), request.GetLast(), err
		})
		if err != nil {
			a.hangUp(err)
			return
		}
		a.mu.Lock()
		if q, open := a.asked[answer.Id]; open {
			q.settle(answer.Response)
			delete(a.asked, answer.Id)
		}
		a.mu.Unlock()
	}
}

func (a *attachment) failAll() {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, q := range a.asked {
		q.settle(nil)
	}
	a.asked = nil
}

func (q asked) settle(response *saved.Response) {
	q.timeout.Stop()
	q.answer <- response
}

// awaitSaved returns once the store has every change that has started here, or when ctx ends.
func (srv *Server) awaitSaved(ctx context.Context) {
	for srv.hall.Saving() > 0 && srv.life.Err() == nil {
		live := wait.Sleep(ctx, minStoreBackoff)
		if !live {
			return
		}
	}
}
