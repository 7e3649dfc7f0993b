package session

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/base/engine"
	"github.com/tickhall/tickhall/internal/base/saved"
	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/fleet/storagev1"
	"github.com/tickhall/tickhall/internal/match/hall"
)

// asker is one match's way to the lobbies, under one epoch.
type asker struct {
	*storage
	match *record.Match
}

// extrasOf returns what a match needs of the fleet, by its record.
func (s *storage) extrasOf(r *record.Match) hall.Extras {
	a := asker{s, r}
	extras := hall.Extras{
		Mover: a, Spectators: int(r.Gallery.GetLimit()), Delay: time.Duration(r.Gallery.GetDelayMs()) * time.Millisecond,
	}
	if r.Persistent() {
		extras.World, extras.SaveEvery = a, time.Duration(r.Room.SaveEveryMs)*time.Millisecond
	}
	if r.Stored {
		extras.Store = a
	} else if len(engine.GameOf(s.srv.cfg.Game).Documents()) > 0 {
		s.warned.Do(func() {
			s.srv.cfg.Logger.Warn("the game has saved data and the lobby has no store, so nothing outlasts its match; give the lobby --store")
		})
	}
	return extras
}

func (a asker) Exchange(ctx context.Context, request *saved.Request) (*saved.Response, error) {
	answer, err := a.settle(ctx, a.open, &storagev1.AttachResponse{Kind: &storagev1.AttachResponse_Request{Request: request}})
	return answer.GetResponse(), err
}

func (a asker) Move(ctx context.Context, move *saved.Move) error {
	_, err := a.settle(ctx, a.openMoves, &storagev1.AttachResponse{Kind: &storagev1.AttachResponse_Move{Move: move}})
	if ctx.Err() == nil {
		a.srv.metrics.moves.WithLabelValues(outcomeOf(err)).Inc()
	}
	return err
}

func (a asker) Open(ctx context.Context) ([]byte, error) {
	answer, err := a.settle(ctx, a.open, &storagev1.AttachResponse{Kind: &storagev1.AttachResponse_OpenWorld{OpenWorld: &storagev1.OpenWorld{}}})
	return answer.GetSave(), err
}

func (a asker) Save(ctx context.Context, tick uint32, save []byte, pending []string) error {
	world := &storagev1.SaveWorld{Room: a.match.Room.Id, Tick: tick, Save: save, Pending: pending}
	_, err := a.settle(ctx, a.open, &storagev1.AttachResponse{Kind: &storagev1.AttachResponse_SaveWorld{SaveWorld: world}})
	return err
}

// settle asks until some lobby has the answer. It fails with that one's refusal, or when ctx ends.
func (a asker) settle(ctx context.Context, open chan struct{}, q *storagev1.AttachResponse) (*storagev1.Answer, error) {
	q.Match, q.Epoch, q.BeganMs = a.match.Id, a.match.Epoch, a.match.CreatedMs
	for backoff := minStoreBackoff; ; backoff = min(2*backoff, maxStoreBackoff) {
		// Each stream numbers its own copy.
		switch answer := a.ask(ctx, open, proto.CloneOf(q)); {
		case answer.GetRefusal() != "":
			return nil, errors.New(answer.Refusal)
		case answer.GetSettled():
			return answer, nil
		}
		live := wait.Sleep(ctx, backoff/2+rand.N(backoff/2))
		if !live {
			return nil, ctx.Err()
		}
	}
}

func (a asker) ask(ctx context.Context, open chan struct{}, asked *storagev1.AttachResponse) *storagev1.Answer {
	select {
	case open <- struct{}{}:
		defer func() { <-open }()
	case <-ctx.Done():
		return nil
	}
	q := &question{asked, make(chan *storagev1.Answer, 1)}
	select {
	case a.questions <- q:
	case <-ctx.Done():
		return nil
	}
	select {
	case answer := <-q.answer:
		return answer
	case <-ctx.Done():
		return nil
	}
}
