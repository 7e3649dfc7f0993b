package sessioncore

import (
	"context"
	"iter"
	"slices"

	"github.com/tickhall/tickhall/internal/base/engine"
	"github.com/tickhall/tickhall/internal/base/saved"
)

// engineGame and engineServer have the methods that package engine describes, and so keep them out of the API.
type (
	engineGame   struct{ *Game }
	engineServer struct{ *Server }
)

func init() {
	engine.GameOf = func(game any) engine.Game { return engineGame{game.(*Game)} }
	engine.ServerOf = func(server any) engine.Server { return engineServer{server.(*Server)} }
	engine.AccountsOf = func(work any) ([]string, bool) { return work.(*Work).accounts() }
	engine.PendingCollection = func(stage any) string { return stage.(*Stage).client.pendingCollection() }
}

func (g engineGame) Documents() (rules []*saved.Rule) {
	for _, d := range g.documents {
		rules = append(rules, d.rule)
	}
	return rules
}

func (g engineGame) HasMoves() bool {
	return slices.ContainsFunc(g.jobs, func(job *jobType) bool { return job.purpose == moveJob })
}

func (g engineGame) Wake(ctx context.Context, save []byte, config any) (any, error) {
	return wake(ctx, g.Game, save, config.(ServerConfig))
}

func (s engineServer) Lend(workers int, run func(work func(worker int))) {
	s.replicator.Lend(workers, run)
}

func (s engineServer) BeginCheckpoint() engine.Checkpoint { return s.beginCheckpoint() }
func (s engineServer) MovedOn() []uint32                  { return convertIDs[uint32](s.movedOn) }
func (s engineServer) Kicked() []uint32                   { return convertIDs[uint32](s.kicked) }
func (s engineServer) Properties() map[string]string      { return s.properties }
func (s engineServer) OnEvent(hear func(name string))     { s.hearEvent = hear }
func (s engineServer) AuditRounding(report func(error))   { s.entities.AuditRounding(report) }

func (s engineServer) Observe(spectator, link any) (engine.Observer, error) {
	return s.observe(spectator.(Spectator), link.(Link))
}

func (s engineServer) Witness(player uint32, everything bool) engine.Witness {
	return &witness{server: s.Server, player: PlayerID(player), everything: everything}
}

func (s engineServer) InView(player uint32) []uint32 {
	if seat := s.seat(PlayerID(player)); seat != nil && seat.conn != nil {
		return seat.conn.InView()
	}
	return nil
}

func (s engineServer) Places() iter.Seq[engine.Place] {
	return func(yield func(engine.Place) bool) {
		for e := range s.entities.All {
			if !e.Alive() || !e.Layout().HasPosition() {
				continue
			}
			if !yield(engine.Place{ID: uint32(e.ID()), Owner: uint32(e.Owner()), Class: s.classOf(e).name, X: e.Position().X, Z: e.Position().Z}) {
				return
			}
		}
	}
}
