package awkward

import (
	"math"
	"strconv"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Controls is the input of [Worse].
type Controls struct {
	Move  geom.Vec2 `net:"min=-1,max=1,step=1/8"`
	Names [2]string `net:"len=3"`
	Grid  [2][2]int16
	On    bool
}

// Client has the name of a type of the SDK, and fields whose names are taken in some language.
type Client struct {
	Client   int8
	ToString uint64
	Größe    float32
	Items    []Item `net:"len=3"`
	// Echo is the owner's input.
	Echo Controls
	At   geom.Vec2 `net:"min=-64,max=64,step=1/256,position,interpolate"`
}

// Item is in a list.
type Item struct {
	Label string `net:"len=4"`
	Pair  [2]int64
}

// Mover is what a crowd is made of.
type Mover struct {
	Position geom.Vec3 `net:"min=-64,max=64,step=1/256,interpolate"`
	Rotation geom.Quat `net:"interpolate"`
	Health   uint8
	Name     string `net:"len=8"`
}

type secret struct{ Ammo uint8 }

var (
	controls = sessioncore.NewInput[Controls]()
	clients  = sessioncore.NewClass[Client, secret]("player")
	movers   = sessioncore.NewClass[Mover, struct{}]("mover")
	beats    = sessioncore.NewEvent[Item]("fire")
	give     = sessioncore.NewMethod[*wrapperspb.Int32Value, *wrapperspb.Int32Value]("/odd.A/Give")
)

func echo[M proto.Message](name string) sessioncore.Part {
	return sessioncore.NewMethod[M, M](name).With(func(_ *sessioncore.Authority, _ sessioncore.PlayerID, m M) (M, error) { return m, nil })
}

// Worse is a game that can be played, whose names would break out of a literal or a comment. Each player gets an
// entity of known values that repeats their input. The setting "movers" adds a crowd that never stands still.
var Worse = sessioncore.MustGame(sessioncore.Rules{
	Name: `Ünï "*/\ 真`, Version: `1"\`,
	Parts: []sessioncore.Part{
		controls, beats, give.With(giveAway),
		Chests(func(t *sessioncore.Tick, owner sessioncore.PlayerID) bool { return controls.Of(t, owner).On }),
		clients.With(sessioncore.Behavior[Client, secret]{Tick: repeat}),
		movers.With(sessioncore.Behavior[Mover, struct{}]{Tick: circle}),
		sessioncore.NewClass[State, struct{}](`a"b\*/`), sessioncore.NewClass[struct{}, struct{}]("A-B"),
		sessioncore.NewEvent[struct{}]("game-events"), sessioncore.NewEvent[geom.Vec3]("equals"),
		echo[*tickhallv1.TicketSpec]("/odd.A/Echo"), echo[*tickhallv1.Ticket]("/odd.B/Echo"), echo[*structpb.Value]("/odd.B/Any"),
	},
	Start: func(server *sessioncore.Authority) {
		count, _ := strconv.Atoi(server.Setting("movers"))
		for i := range count {
			movers.Spawn(server, 0, Mover{Rotation: geom.Quat{W: 1}, Health: uint8(i), Name: "mover"}, struct{}{})
		}
	},
	Join: func(server *sessioncore.Authority, player sessioncore.PlayerID) {
		items := []Item{{"é", [2]int64{math.MinInt64, 2}}, {"abcd", [2]int64{3, math.MaxInt64}}}
		clients.Spawn(server, player, Client{Client: -5, ToString: math.MaxUint64, Größe: 1.5, Items: items}, secret{7})
		SpawnChest(server, player)
	},
	Tick: func(server *sessioncore.Authority) {
		if server.Number%6 == 0 {
			beats.Send(server, sessioncore.ToAll(), Item{"beat", [2]int64{int64(server.Number), -1}})
		}
	},
})

func repeat(t *sessioncore.Tick, e sessioncore.Entity[Client, secret]) {
	e.Global.Echo = controls.Of(t, e.Owner)
	e.Global.At = e.Global.At.Add(e.Global.Echo.Move.Scale(4 * t.DeltaTime))
}

func circle(t *sessioncore.Tick, e sessioncore.Entity[Mover, struct{}]) {
	place := float64(e.Global.Health)
	around := geom.FromAngle(place + float64(t.Number)*t.DeltaTime)
	e.Global.Position = geom.Vec3{X: around.X * place / 5, Y: 1, Z: around.Y * place / 5}
	e.Global.Rotation = geom.Quat{Y: around.Y, W: around.X}
}

// giveAway gives the caller's entity to the server, or with 0 destroys the crowd. It refuses a negative number.
func giveAway(server *sessioncore.Authority, caller sessioncore.PlayerID, n *wrapperspb.Int32Value) (*wrapperspb.Int32Value, error) {
	if n.Value < 0 {
		return nil, sessioncore.Refuse(sessioncore.CodeInvalidArgument, "nothing negative")
	}
	if n.Value > 0 {
		id, _, _ := clients.OwnedBy(server, caller)
		server.SetOwner(id, 0)
		return n, nil
	}
	for id := range movers.All(server) {
		server.Destroy(id)
	}
	return n, nil
}
