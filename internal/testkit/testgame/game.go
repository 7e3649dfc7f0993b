// Package testgame is the smallest game that exercises a connection, and the means to play it from a test.
package testgame

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"strconv"
	"time"

	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/base/limit"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Body is a pawn as everybody sees it.
type Body struct {
	Position geom.Vec2 `net:"min=-64,max=64,step=1/256,interpolate"`
	// Total is the sum of its owner's calls of Add.
	Total int32
	// Loot counts the jobs that were done for it.
	Loot int32
}

// Input steers a pawn.
type Input struct {
	Move geom.Vec2 `net:"min=-1,max=1,step=1/8"`
}

// weight takes five bytes of a checkpoint for each number that is large.
type weight struct{ Numbers [200]int32 }

// Beat is sent to all, ten times a second, with the number of the one before plus one.
type Beat struct{ Number uint32 }

// The game's parts.
var (
	Pawns    = sessioncore.NewClass[Body, struct{}]("pawn")
	Controls = sessioncore.NewInput[Input]()
	Beats    = sessioncore.NewEvent[Beat]("beat")
	// Add adds to the caller's Total and returns that. It refuses a negative number.
	Add = sessioncore.NewMethod[*wrapperspb.Int32Value, *wrapperspb.Int32Value]("/test.Game/Add")
	// Do takes one of: end, panic, hang, shove, loot, "loot and end", backfill, kick, role, swell.
	Do = sessioncore.NewMethod[*wrapperspb.StringValue, *wrapperspb.StringValue]("/test.Game/Do")

	loot    = sessioncore.NewJob[sessioncore.PlayerID, struct{}]("loot")
	level   = sessioncore.NewAsset[[]byte]("level")
	ballast = sessioncore.NewClass[struct{}, weight]("ballast")
)

// ShovedTo is where "shove" puts the caller's pawn, which no client can predict.
var ShovedTo = geom.Vec2{X: 40, Y: -40}

// Hooks let a test look inside a server. Each may be nil.
type Hooks struct {
	// Version defaults to "1".
	Version string
	// Tick runs at the end of each tick.
	Tick func(*sessioncore.Authority)
	// Loot is the durable job that "loot" starts. It is started again whenever it fails, or takes LootTimeout.
	Loot        func(context.Context, sessioncore.JobInfo) error
	LootTimeout time.Duration
	// Ending is the game's last call.
	Ending func(*sessioncore.Authority, *sessioncore.Result)
	// Read runs whenever the game's asset is read.
	Read func()
	// Hang is what "hang" calls.
	Hang             func()
	AuthorityChanged func(gained bool)
}

// Game is the game without hooks. It plays against any other of its version.
var Game = New(Hooks{})

// New returns the game. The setting "seconds" ends a match after that long, once everybody has joined.
func New(hooks Hooks) *sessioncore.Game {
	if hooks.Version == "" {
		hooks.Version = "1"
	}
	return sessioncore.MustGame(sessioncore.Rules{
		Name: "test", Version: hooks.Version,
		Parts: []sessioncore.Part{
			Controls, Beats, Add.With(add), Do.With(hooks.do),
			Pawns.With(sessioncore.Behavior[Body, struct{}]{Tick: move}),
			ballast.With(sessioncore.Behavior[struct{}, weight]{VisibleTo: sessioncore.Nobody}),
			loot.With(sessioncore.JobRules[sessioncore.PlayerID, struct{}]{
				Durable: true, Timeout: cmp.Or(hooks.LootTimeout, time.Hour), Run: hooks.loot, Done: looted,
			}),
			level.With(sessioncore.AssetRules[[]byte]{Read: hooks.read, Parse: func(data []byte) ([]byte, error) { return data, nil }}),
		},
		Join: func(server *sessioncore.Authority, id sessioncore.PlayerID) {
			if player, _ := server.Player(id); !player.Spectator {
				Pawns.Spawn(server, id, Body{}, struct{}{})
			}
		},
		Tick: hooks.tick, Ending: hooks.Ending,
		AuthorityChanged: func(_ *sessioncore.World, gained bool) {
			if hooks.AuthorityChanged != nil {
				hooks.AuthorityChanged(gained)
			}
		},
	})
}

func move(t *sessioncore.Tick, pawn sessioncore.Entity[Body, struct{}]) {
	pawn.Global.Position = pawn.Global.Position.Add(Controls.Of(t, pawn.Owner).Move.Scale(4 * t.DeltaTime))
}

func (h Hooks) tick(server *sessioncore.Authority) {
	const beatTicks = 6
	if server.Number%beatTicks == 0 {
		Beats.Send(server, sessioncore.ToAll(), Beat{server.Number / beatTicks})
	}
	if seconds, err := strconv.Atoi(server.Setting("seconds")); err == nil && int(server.Number) >= seconds*server.TickRate() && allCame(server) {
		end(server)
	}
	if h.Tick != nil {
		h.Tick(server)
	}
}

func allCame(server *sessioncore.Authority) bool {
	for player := range server.Players() {
		if player.Status == sessioncore.StatusExpected {
			return false
		}
	}
	return true
}

func end(server *sessioncore.Authority) {
	result := sessioncore.Result{Reason: "the game ended it"}
	for id, body := range Pawns.All(server) {
		owner, _ := server.Owner(id)
		result.Players = append(result.Players, sessioncore.PlayerResult{Player: owner, Score: int64(body.Total), Payload: []byte{byte(owner)}})
	}
	server.End(result)
}

// pawnOf returns a player's pawn for changing, or a throwaway if they have none.
func pawnOf(server *sessioncore.Authority, player sessioncore.PlayerID) *Body {
	id, _, _ := Pawns.OwnedBy(server, player)
	if pawn, ok := Pawns.Edit(server, id); ok {
		return pawn.Global
	}
	return &Body{}
}

func add(server *sessioncore.Authority, caller sessioncore.PlayerID, n *wrapperspb.Int32Value) (*wrapperspb.Int32Value, error) {
	if n.Value < 0 {
		return nil, sessioncore.Refuse(sessioncore.CodeInvalidArgument, "add nothing negative")
	}
	pawn := pawnOf(server, caller)
	pawn.Total += n.Value
	return wrapperspb.Int32(pawn.Total), nil
}

func (h Hooks) do(server *sessioncore.Authority, caller sessioncore.PlayerID, order *wrapperspb.StringValue) (_ *wrapperspb.StringValue, err error) {
	switch order.Value {
	case "end":
		end(server)
	case "panic":
		panic("told to")
	case "hang":
		h.Hang()
	case "shove":
		pawnOf(server, caller).Position = ShovedTo
	case "loot":
		err = loot.Start(server, caller)
	case "loot and end":
		err = loot.Start(server, caller)
		end(server)
	case "backfill":
		server.SetBackfill(true)
	case "kick":
		server.Kick(caller, "told to")
	case "role":
		seat, _ := server.Seat(caller)
		return wrapperspb.String(seat.Role), nil
	case "swell":
		swell(server)
	}
	return order, err
}

// swell makes the match too large for a checkpoint.
func swell(server *sessioncore.Authority) {
	var w weight
	for i := range w.Numbers {
		w.Numbers[i] = math.MaxInt32
	}
	for range limit.CheckpointBytes / (5 * len(w.Numbers)) {
		ballast.Spawn(server, 0, struct{}{}, w)
	}
}

func (h Hooks) loot(ctx context.Context, info sessioncore.JobInfo, _ sessioncore.PlayerID) (struct{}, error) {
	if h.Loot == nil {
		return struct{}{}, nil
	}
	return struct{}{}, h.Loot(ctx, info)
}

func looted(server *sessioncore.Authority, player sessioncore.PlayerID, _ struct{}, err error) {
	if err == nil {
		pawnOf(server, player).Loot++
	} else {
		_ = loot.Start(server, player) // it takes the place of the one that has finished
	}
}

// Grant starts the durable job for a player.
func Grant(server *sessioncore.Authority, player sessioncore.PlayerID) error {
	return loot.Start(server, player)
}

func (h Hooks) read(map[string]string) ([]byte, error) {
	if h.Read != nil {
		h.Read()
	}
	return []byte("level"), nil
}

// Bot wanders, and makes a request every second.
func Bot(stage *sessioncore.Stage, random *rand.Rand) func(*clientsdk.Match, time.Duration) {
	var (
		input Input
		wait  time.Duration
	)
	Controls.Collect(stage, func() Input { return input })
	return func(match *clientsdk.Match, elapsed time.Duration) {
		wait -= elapsed
		if wait < 0 {
			wait, input.Move = time.Second, geom.Vec2{X: 2*random.Float64() - 1, Y: 2*random.Float64() - 1}
			_ = clientsdk.Request(match, Add, wrapperspb.Int32(1), nil) // it fails only once the match has ended
		}
	}
}
