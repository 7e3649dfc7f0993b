// Package lifecycle is the life of one match in one session process, as a state machine with no I/O and no clock.
//
// A process keeps a [Machine] for each match that it owns or stands by for. It passes all that happens to
// [Machine.Step], and carries out the actions that come back:
//
//	         offer                                          a drain
//	Idle ──► Loading ──► Accepting ──► Playing ──► Gathering ──► Frozen ──► (the standby has it)
//	  │         │                       ▲   │
//	  │         ▼                       │   ▼
//	  │      Refusing                   │  Ending ──► Recording ──► Told
//	  ▼                                 │                 ▲
//	Standby ──► Claiming ──► Resuming ──┘                 │
//	  │ ▲           └─────────────────────────────────────┘
//	  ▼ │                      it had ended, or cannot go on
//	Dismissed
//
// Every state leads to Idle once etcd has a result for the match, or another owner.
//
// Three rules keep what a player was told from being taken back:
//
//  1. Every write to the match's record compares its revision, and only the standby that it names may claim it. So a
//     match has one owner in each epoch, and one result.
//  2. An answer or a durable job is released once every process that etcd might name holds its tick, and a process
//     is named only once it holds every tick that was released. So no recovery goes back past either.
//  3. Players are told a result once etcd has it, or the standby that etcd is known to name.
package lifecycle

// State is how far a match has come in this process. Each comment gives what holds throughout the state.
type State uint8

const (
	// Idle means that the process holds nothing of the match, and its machine can be thrown away.
	Idle State = iota

	// Loading means that etcd has offered the match to this process, whose seats are reserved. No tick has run.
	Loading
	// Refusing means that there was no room, and the offer is being given back.
	Refusing
	// Accepting means that the match ticks, and looks for a standby. No player knows of it and nothing is released, because
	// the lobby may still offer it to another process.
	Accepting
	// Playing means that etcd names this process as the owner, as far as it knows, and the match ticks.
	Playing
	// Gathering is Playing, while the players connect to the standby for a hand-off.
	Gathering
	// Frozen means that no tick runs, and the standby has been asked to take the match over.
	Frozen
	// Ending means that the game has a result and has had its last call. Ticks run only to finish its durable jobs, and no
	// player has been told.
	Ending
	// Recording means that the result is final, and on its way to etcd and to the standby. No player has been told.
	Recording
	// Told means that etcd does not answer, but the standby that it names holds the result, and so the players have it too.
	Told

	// Standby means that this process holds a copy of another's match, which has every tick that it has acknowledged.
	Standby
	// Claiming is Standby, while a write that would make this process the owner is under way.
	Claiming
	// Resuming means that etcd names this process as the owner, and the copy is being restored. The former owner gets no
	// further acknowledgement.
	Resuming
	// Dismissed means that etcd named another standby or none, and the copy is gone. A write that names this process may still
	// be on its way, so it goes on reading the record.
	Dismissed
)

var stateNames = [...]string{
	Idle: "idle", Loading: "loading", Refusing: "refusing", Accepting: "accepting", Playing: "playing",
	Gathering: "gathering", Frozen: "frozen", Ending: "ending", Recording: "recording", Told: "told",
	Standby: "standby", Claiming: "claiming", Resuming: "resuming", Dismissed: "dismissed",
}

func (s State) String() string { return stateNames[s] }

// Owns reports whether the match is this process's, as far as it knows.
func (s State) Owns() bool { return s != Idle && s != Dismissed && !s.StandsBy() }

// StandsBy reports whether the process holds a copy of another's match.
func (s State) StandsBy() bool { return s == Standby || s == Claiming }

// running reports whether the match is under way here, and has no final result.
func (s State) running() bool { return s >= Accepting && s <= Ending }
