package lifecycle

import (
	"math"
	"time"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// CheckEvery is how often a machine gets [Check]. It measures its waits in those and not on the clock, so that a
// process which was itself frozen blames nobody.
const CheckEvery = 50 * time.Millisecond

// ResultTick is the tick at which a result is held. It comes after every other.
const ResultTick = math.MaxUint32

// Event is something that has happened to a match.
type Event interface{ noteIn(*Machine) }

// These come from the process itself.
type (
	// Check says that [CheckEvery] has passed.
	Check struct{}
	// Drain says that the process wants to be rid of its matches and copies.
	Drain struct{}
	// Shutdown says that it can wait no longer.
	Shutdown struct{}
	// Done answers [Load], [Resume], [Gather] and [HandOff].
	Done struct{ Err error }
)

// These come from etcd.
type (
	// Record is a version of the match's record that names this process as its owner. It may be out of date.
	Record struct{ Match *record.Match }
	// Gone says that the match has left this process, where it was under Epoch.
	Gone struct{ Epoch uint64 }
	// Erased says that etcd has lost its data, and counts its revisions from the start.
	Erased struct{}
	// Written answers [Write] with the new record. After a failure that is nil, and the write may still happen.
	Written struct{ Match *record.Match }
	// Inspected answers [Inspect]. Unless OK is set, etcd did not answer.
	Inspected struct {
		OK bool
		// Match is nil if neither the owner nor this process has it.
		Match *record.Match
		// Registered means that the owner holds its lease.
		Registered bool
		// Deserted means that most of the connected players wait here.
		Deserted bool
		// Alone means that no third process of the game's version is alive.
		Alone bool
	}
)

// Progress comes from the running match, whenever one of its fields has changed.
type Progress struct {
	// Played is how long it has ticked here.
	Played time.Duration
	// Withheld is the last tick whose answers or durable jobs wait for a [Release].
	Withheld uint32
	// Seated lists the players who hold a seat, in ascending order. Any other up to LastPlayer has left.
	Seated     []uint32
	LastPlayer uint32
	Properties map[string]string
	// Kicked are those of them whom the game kicked.
	Kicked   []uint32
	Backfill bool
	// Result is set once the game has one, and Final once nothing is left to wait for.
	Result *tickhallv1.Result
	Final  bool
}

// These come to an owner from the processes that follow its match.
type (
	// Found answers [Find]. Peer is empty if no process suits.
	Found struct {
		Peer string
		// Streams is false for a process of a release that takes only checkpoints.
		Streams bool
	}
	// Acked says that a follower is alive. If it Holds a copy, that reaches to Tick.
	Acked struct {
		Peer  string
		Holds bool
		Tick  uint32
		// Leaving means that it drains, and wants to be replaced.
		Leaving bool
	}
	// Broken says that a follower has refused its copy, or cannot be reached.
	Broken struct{ Peer string }
)

// These come to a standby.
type (
	// Heard is a checkpoint, a result or a part of the journal from an owner, which reaches to Tick. Keep it and
	// acknowledge it only if the machine [Machine.Follows] that owner afterwards.
	Heard struct {
		Owner string
		Epoch uint64
		Tick  uint32
		// Streamed means that it is a part of the journal, and of no use without a checkpoint.
		Streamed bool
		// HandOff means that the owner has stopped at Tick, and asks this process to take over.
		HandOff bool
		Result  *tickhallv1.Result
		// Confirmed means that etcd has just named Owner under Epoch. No copy starts without that: a former owner that
		// still takes this process for its standby would release what it acknowledged.
		Confirmed bool
		// LastPlayer is the last whom the game had been given by Tick.
		LastPlayer uint32
	}
	// OwnerDied says that the owner's stream has broken, and that its address refuses a new connection.
	OwnerDied struct{ Owner string }
)
