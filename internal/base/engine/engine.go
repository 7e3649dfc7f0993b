// Package engine is what the session process, the test kit and the tools need of package sessioncore beyond its API.
// No game needs any of it, so a release does not promise it.
//
// Package sessioncore imports this one, and sets its variables as it is initialised. Its types therefore cannot be named
// here, and a comment says what each any stands for.
package engine

import (
	"context"
	"iter"

	"github.com/tickhall/tickhall/internal/base/saved"
)

// Protocol is the newest version of the datagrams.
const Protocol = 2

var (
	// GameOf takes a *sessioncore.Game.
	GameOf func(game any) Game
	// ServerOf takes a *sessioncore.Server.
	ServerOf func(server any) Server
	// AccountsOf takes a *sessioncore.Work. The engine's own work loads or changes the saved data of accounts, or moves
	// them, and what is durable of that must run in order for each account. For a game's job, own is false.
	AccountsOf func(work any) (accounts []string, own bool)
	// PendingCollection takes a *sessioncore.Stage. It names a list or a map whose newest items have yet to arrive, or
	// returns "".
	PendingCollection func(stage any) string
)

// Game is a sessioncore.Game. Its methods may run on any goroutine.
type Game interface {
	// Documents returns what players may do with each kind of saved data.
	Documents() []*saved.Rule
	// HasMoves reports whether it can send players to another match.
	HasMoves() bool

	// SaveWorld turns a checkpoint into the save of a persistent world. pending has the keys of the durable jobs and changes
	// in it. A save and players' saved data agree, as long as none of those starts before a save that has it is stored.
	SaveWorld(checkpoint []byte) (save []byte, pending []string, err error)
	// Wake is sessioncore.NewServer for a save of this version of the game or an earlier one. It takes a
	// sessioncore.ServerConfig, and returns a *sessioncore.Server. ctx lends the store to the jobs in the save.
	Wake(ctx context.Context, save []byte, config any) (server any, err error)

	// ExportMatch turns a checkpoint into a form that another version of the game can read, for live reload.
	ExportMatch(checkpoint []byte) ([]byte, error)
	// ImportMatch turns that into a checkpoint of this version. An error names what does not fit.
	ImportMatch(exported []byte) (checkpoint []byte, err error)
	// RestartMatch is for a match that ImportMatch refuses. Its checkpoint has the same seats, before the first tick.
	RestartMatch(exported []byte) (checkpoint []byte, err error)
	// Relabel makes a checkpoint one of this version, if the two have the same schema.
	Relabel(checkpoint []byte) ([]byte, error)
}

// Server is a sessioncore.Server. Only the goroutine that owns that may use it, or what it returns.
type Server interface {
	// Lend lets a match of a hundred players or more build its snapshots on several cores, with the same bytes as on one.
	// During a tick, run must call work with each number below workers, at the same time if it can, and return when all
	// have returned. No game code runs in work.
	Lend(workers int, run func(work func(worker int)))
	// BeginCheckpoint starts a checkpoint of the last tick. It is copied within a second's steps.
	BeginCheckpoint() Checkpoint
	// Observe has the steps that follow, or the ticks that are replayed, sent to a sessioncore.Spectator over a
	// sessioncore.Link. It fails with what the game refuses them. An observer is in no checkpoint.
	Observe(spectator, link any) (Observer, error)

	// MovedOn returns the last 1,024 players whom the game has sent to another match.
	MovedOn() []uint32
	// Kicked returns the last 1,024 whom it has kicked since this server was started or restored.
	Kicked() []uint32
	// Properties returns what it has published. Only read it.
	Properties() map[string]string

	// OnEvent sets what hears of each event that the game raises.
	OnEvent(hear func(name string))
	// Places yields every entity that has a position.
	Places() iter.Seq[Place]
	// InView returns the entities that a connected player is being sent, by ascending id.
	InView(player uint32) []uint32
	// Witness takes a player's seat. With everything, it is sent what any player could be. No real client may be connected.
	Witness(player uint32, everything bool) Witness
	// AuditRounding has report called for each write of the game's that rounding loses. The audit disturbs the
	// simulation: use it on a replay, and not on a match in play.
	AuditRounding(report func(error))
}

// Checkpoint is one that makes no tick late. The following ticks each copy a share of its entities out of their
// histories, and another goroutine can then encode it.
type Checkpoint interface {
	// Copied reports whether it needs nothing more of the server.
	Copied() bool
	// Finish copies the rest at once, as when no step will follow.
	Finish()
	// Bytes encodes it once it is copied, on any goroutine.
	Bytes() ([]byte, error)
}

// Observer is a spectator's connection to a server.
type Observer interface {
	// Want asks the game to let the spectator follow a player, from the next tick.
	Want(player uint32)
	// Following returns the player whose view the spectator shares, or 0.
	Following() uint32
	// Close sends no more. The link is the caller's to close.
	Close()
}
