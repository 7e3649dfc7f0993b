package session

import (
	"context"
	"strings"
	"sync"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	grpcpeer "google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"

	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/internal/fleet/storagev1"
	"github.com/tickhall/tickhall/internal/net/callheader"
	"github.com/tickhall/tickhall/internal/net/token"
)

const (
	// questionTimeout gives up on a lobby that has frozen. It outlasts a transaction of the store's.
	questionTimeout = 7 * time.Second
	// maxQuestions limits the questions that one process has open, so that a backlog does not swamp a store that is back.
	maxQuestions, maxMoves           = 32, 256
	minStoreBackoff, maxStoreBackoff = 20 * time.Millisecond, time.Second
)

// storage passes the matches' questions to the lobbies that have attached themselves.
type storage struct {
	storagev1.UnsafeStorageServiceServer
	srv *Server
	// questions has no buffer, so that each goes to a lobby that is ready for it.
	questions chan *question
	// open and openMoves limit the questions under way. A move's waits for its outcome, and must not hold up the store's.
	open, openMoves chan struct{}
	warned          sync.Once
}

// question is one attempt at a request.
type question struct {
	*storagev1.AttachResponse
	// answer gets nil if the attempt fails.
	answer chan *storagev1.Answer
}

func newStorage(srv *Server) *storage {
	return &storage{srv: srv, questions: make(chan *question), open: make(chan struct{}, maxQuestions), openMoves: make(chan struct{}, maxMoves)}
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
			q.settle(&answer)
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

func (q asked) settle(answer *storagev1.Answer) {
	q.timeout.Stop()
	q.answer <- answer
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
