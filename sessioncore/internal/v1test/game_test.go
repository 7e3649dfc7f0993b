// Package v1test holds the engine to what format 1 and each protocol were when they were released. Its testdata was
// written then, and nothing regenerates it. If a test here fails, stored checkpoints and replays no longer
// play, or released clients no longer do: mend the engine, and leave the testdata and this game as they are.
package v1test

import (
	"context"
	"errors"
	"strings"

	"google.golang.org/protobuf/types/known/wrapperspb"

	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// The game has each kind of field and part, and folds into its state all that the engine gives it.

type body struct {
	Position geom.Vec3 `net:"min=-64,max=64,step=1/256,interpolate"`
	Rotation geom.Quat `net:"bits=10,interpolate"`
	Health   uint8     `net:"max=100"`
}

type gear struct {
	Shots     uint32
	Bag       []item `net:"len=3"`
	Suspicion int16  `net:"server"`
}

type item struct {
	Kind int8 `net:"min=-3,max=40"`
	Lit  bool
}

type cargo struct {
	At     geom.Vec2 `net:"min=-64,max=64,step=0.1,interpolate,position"`
	Label  string    `net:"len=12"`
	Holder sc.EntityID
}

type numbers struct {
	Wide     int64
	Unsigned uint64
	Single   float32
	Double   float64
	Coarse   float32   `net:"min=2,max=9,step=1/2"`
	Pair     [2]uint16 `net:"min=5"`
}

type poster struct {
	Text string `net:"len=200"`
}

type input struct {
	Move geom.Vec2 `net:"min=-1,max=1,step=1/8"`
	Turn float32
	Fire bool
}

type note struct {
	Number uint32
	Text   string `net:"len=16"`
}

type sum struct{ Total uint64 }

func (s *sum) add(n uint64) { s.Total = s.Total*31 + n }

var (
	fighters = sc.NewClass[body, gear]("fighter")
	crates   = sc.NewClass[cargo, sum]("crate")
	gauges   = sc.NewClass[numbers, struct{}]("gauge")
	posters  = sc.NewClass[poster, struct{}]("poster")
	controls = sc.NewInput[input]()
	fired    = sc.NewEvent[note]("fired")
	noted    = sc.NewEvent[note]("noted")
	tally    = sc.NewMatchState[sum]("tally")
	visits   = sc.NewPlayerState[sum]("visits")
	say      = sc.NewMethod[*wrapperspb.StringValue, *wrapperspb.StringValue]("/v1test.Service/Say")
	lookUp   = sc.NewJob[sc.PlayerID, string]("look-up")
	speed    = sc.NewAsset[float64]("speed")
)

var lookUpRules = sc.JobRules[sc.PlayerID, string]{
	Run:  func(context.Context, sc.JobInfo, sc.PlayerID) (string, error) { return "found", nil },
	Done: lookedUp,
}

var game = sc.MustGame(sc.Rules{
	Name: "v1test", Version: "1",
	Parts: []sc.Part{
		fighters.With(sc.Behavior[body, gear]{Tick: stepFighter}),
		crates.With(sc.Behavior[cargo, sum]{Radius: 9, PredictedBy: sc.ByNobody}),
		gauges.With(sc.Behavior[numbers, struct{}]{PredictedBy: sc.ByEveryone}),
		posters, controls, fired, noted, tally, visits, say.With(handleSay),
		sc.NewJob[sc.PlayerID, string]("first").With(lookUpRules), lookUp.With(lookUpRules),
		speed.With(sc.AssetRules[float64]{
			Read:  func(settings map[string]string) ([]byte, error) { return []byte(settings["map"]), nil },
			Parse: func(data []byte) (float64, error) { return float64(len(data)), nil },
		}),
	},
	Join: join, Disconnect: visit(2), Return: visit(3), Leave: visit(4), Tick: churn,
})

func visit(kind uint64) func(*sc.Authority, sc.PlayerID) {
	return func(server *sc.Authority, player sc.PlayerID) {
		visits.Of(server, player).add(kind)
		tally.Of(server).add(visits.Of(server, player).Total)
	}
}

func join(server *sc.Authority, player sc.PlayerID) {
	seat, _ := server.Seat(player)
	visit(uint64(len(seat.Account)+len(seat.Data)))(server, player)
	switch {
	case seat.Spectator:
		server.Follow(player, 1)
	case string(seat.Data) == "hold":
		server.HoldJoin(player)
		_ = lookUp.Start(server, player)
	default:
		f := fighters.Spawn(server, player, body{Position: geom.Vec3{X: float64(player)}, Health: 100}, gear{})
		server.SetViewpoint(player, f.ID)
		gauges.Spawn(server, player, numbers{}, struct{}{})
		server.SetBackfill(true)
	}
}

func lookedUp(server *sc.Authority, player sc.PlayerID, found string, err error) {
	tally.Of(server).add(uint64(len(found)))
	if err != nil {
		server.Kick(player, err.Error())
	}
	server.FinishJoin(player)
}

func handleSay(server *sc.Authority, caller sc.PlayerID, request *wrapperspb.StringValue) (*wrapperspb.StringValue, error) {
	tally.Of(server).add(uint64(caller))
	switch request.GetValue() {
	case "":
		return nil, errors.New("say something")
	case "posters": // which need more than one datagram
		for range 6 {
			posters.Spawn(server, 0, poster{strings.Repeat("poster ", 29)}, struct{}{})
		}
	case "end":
		server.End(sc.Result{Abandoned: true, Reason: "ended", Payload: []byte{1}, Players: []sc.PlayerResult{{Player: 1, Rank: 2, Score: -3 << 40, Payload: []byte{4}}}})
	}
	return wrapperspb.String("heard " + request.GetValue()), nil
}

func stepFighter(t *sc.Tick, f sc.Entity[body, gear]) {
	in := controls.Of(t, f.Owner)
	f.Global.Position = f.Global.Position.Add(in.Move.AtHeight(0).Scale(speed.Of(t) * t.DeltaTime))
	f.Global.Rotation = f.Global.Rotation.Mul(geom.FromYaw(float64(in.Turn)))
	if !in.Fire {
		return
	}
	f.Internal.Shots++
	f.Internal.Bag = append(f.Internal.Bag[:len(f.Internal.Bag)%3], item{int8(f.Internal.Shots), t.Number%2 == 0})
	fired.Emit(t, f.ID, note{Number: f.Internal.Shots})
	if server, ok := t.Authority(); ok {
		f.Internal.Suspicion--
		for id, seen := range crates.SeenBy(server, f.Owner) {
			tally.Of(server).add(uint64(id) + uint64(int64(seen.At.X*1e6)))
		}
	}
}

// churn does nothing until a player has moved, so that a long wait before a recording is cheap.
func churn(server *sc.Authority) {
	id, first, _ := fighters.OwnedBy(server, 1)
	if first.Position.Z == 0 {
		return
	}
	r := server.Rand
	if r.IntN(8) == 0 {
		at := geom.Vec2{X: float64(r.IntN(13) - 6), Y: r.Float64()}
		crates.Spawn(server, sc.PlayerID(r.IntN(2)), cargo{At: at, Label: "crate ✓ number one"[:r.IntN(19)]}, sum{r.Uint64()})
	}
	for crateID := range crates.All(server) {
		switch crate, _ := crates.Edit(server, crateID); r.IntN(60) {
		case 0, 1:
			crate.Destroy()
		case 2:
			server.SetOwner(crateID, 1-crate.Owner)
		case 3:
			crate.Global.At, crate.Global.Holder = crate.Global.At.Scale(-1), id
			crate.Teleported()
		default:
			crate.Global.At.X += float64(crateID%3) / 8
		}
	}
	for crateID := range crates.Near(server, first.Position, 3) {
		tally.Of(server).add(uint64(crateID))
	}
	if server.Number%10 != 0 {
		return
	}
	noted.Send(server, sc.ToAll(), note{server.Number, "héllo"})
	for gaugeID := range gauges.All(server) {
		gauge, _ := gauges.Edit(server, gaugeID)
		*gauge.Global = numbers{-r.Int64(), r.Uint64(), r.Float32(), r.Float64(), float32(r.IntN(12)), [2]uint16{uint16(r.Uint32())}}
	}
	for posterID := range posters.All(server) {
		server.Destroy(posterID)
	}
}
