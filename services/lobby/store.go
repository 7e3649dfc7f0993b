package lobby

import (
	"context"
	"time"

	"google.golang.org/grpc/codes"

	"github.com/tickhall/tickhall/internal/fleet/ladder"
	"github.com/tickhall/tickhall/internal/fleet/store"
)

// accountParts lists every feature whose tables hold anything about accounts.
var accountParts = []store.Part{
	store.Documents, ladder.RatingsPart, ladder.MatchesPart, store.Worlds,
}

var (
	errNoStore   = refuse(codes.FailedPrecondition, "this lobby keeps no data about players; start it with --store")
	errStoreAway = refuse(codes.Unavailable, "the lobby cannot use its database at the moment; try again later")
)

func (s *Server) openStore(ctx context.Context) (err error) {
	if s.cfg.Store != "" {
		s.store, err = store.Open(ctx, s.cfg.Store, s.log)
	}
	return err
}

// readStore and writeStore are the store's transactions for a call, which is refused if the lobby has no store.

func (s *Server) readStore(ctx context.Context, do func(*store.Tx) error) error {
	if s.store == nil {
		return errNoStore
	}
	return s.store.Read(ctx, do)
}

func (s *Server) writeStore(ctx context.Context, do func(*store.Tx) error) error {
	if s.store == nil {
		return errNoStore
	}
	return s.store.Write(ctx, do)
}

// logStoreFailure logs a cause that no caller may see, since it can name the database's address.
func (s *Server) logStoreFailure(call string, cause error) {
	s.storeLog.Do(func() { s.log.Warn("a call failed in the store", "call", call, "error", cause) })
}

// startCollecting keeps the store, if there is one, from growing with old changes.
func (s *Server) startCollecting() {
	if s.store == nil {
		return
	}
	s.every(10*time.Minute, "collecting receipts", func(ctx context.Context) error {
		if _, held := s.view.Term(keeperRole); !held {
			return nil
		}
		return s.store.Collect(ctx, time.Now())
	})
}
