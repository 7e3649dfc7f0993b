//go:build engines

package godot

import (
	"math"
	"strconv"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/structpb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/tickhall/tickhall/internal/testkit/awkward"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Controls has every kind of field that an input can.
type Controls struct {
	Small int8
	Wide  int64
	Count uint32
	Aim   float32
	Move  geom.Vec2
	Names [2]string `net:"len=4"`
	On    bool
}

// Mirror shows its owner's input, and has the kinds of field that only state can.
type Mirror struct {
	Seen     Controls
	Place    geom.Vec3
	Rotation geom.Quat
	Items    []Item `net:"len=3"`
	Grid     [2][3]uint16
	Owner    uint8 // every entity has one of that name
}

type Item struct {
	Label string `net:"len=8"`
	Count int16
}

type Mover struct {
	Position geom.Vec3 `net:"min=-64,max=64,step=1/256,interpolate"`
	Health   uint8
}

var (
	controls = sessioncore.NewInput[Controls]()
	mirrors  = sessioncore.NewClass[Mirror, struct{ Ammo uint8 }]("mirror")
	movers   = sessioncore.NewClass[Mover, struct{}]("mover")
	found    = sessioncore.NewEvent[Item]("found")
	ping     = sessioncore.NewEvent[struct{}]("ping")
)

func echo[M proto.Message](name string) sessioncore.Part {
	return sessioncore.NewMethod[M, M]("/mirror.Game/" + name).With(func(_ *sessioncore.Authority, _ sessioncore.PlayerID, m M) (M, error) {
		return m, nil
	})
}

// mirrorGame gives back what it is given. The setting "movers" adds that many entities that go round in circles.
var mirrorGame = sessioncore.MustGame(sessioncore.Rules{
	Name: "mirror", Version: "1",
	Parts: []sessioncore.Part{
		controls, found, ping,
		awkward.Chests(func(t *sessioncore.Tick, owner sessioncore.PlayerID) bool { return controls.Of(t, owner).On }),
		mirrors.With(sessioncore.Behavior[Mirror, struct{ Ammo uint8 }]{
			Tick: func(t *sessioncore.Tick, m sessioncore.Entity[Mirror, struct{ Ammo uint8 }]) {
				m.Global.Seen = controls.Of(t, m.Owner)
			},
		}),
		movers.With(sessioncore.Behavior[Mover, struct{}]{Tick: func(t *sessioncore.Tick, m sessioncore.Entity[Mover, struct{}]) {
			angle := float64(t.Number)/60 + float64(m.ID)
			m.Global.Position = geom.Vec3{X: 20 * math.Cos(angle), Y: 1, Z: 20 * math.Sin(angle)}
		}}),
		echo[*tickhallv1.Result]("Result"), echo[*tickhallv1.Hello]("Hello"), echo[*structpb.Value]("Any"),
		echo[*wrapperspb.DoubleValue]("Double"), echo[*durationpb.Duration]("Duration"),
		sessioncore.NewMethod[*wrapperspb.UInt32Value, *wrapperspb.BoolValue]("/mirror.Game/Destroy").With(destroy),
	},
	Join: func(server *sessioncore.Authority, id sessioncore.PlayerID) {
		mirrors.Spawn(server, id, Mirror{
			Place: geom.Vec3{X: 1, Y: 2, Z: 3}, Rotation: geom.Quat{Y: 1}, Owner: 77,
			Items: []Item{{"меч", -2}, {"12345678", 3}}, Grid: [2][3]uint16{{1, 2, 3}, {4, 5, 65535}},
		}, struct{ Ammo uint8 }{9})
		awkward.SpawnChest(server, id)
		count, _ := strconv.Atoi(server.Setting("movers"))
		for range count {
			movers.Spawn(server, 0, Mover{Health: 100}, struct{}{})
		}
	},
})

func destroy(server *sessioncore.Authority, caller sessioncore.PlayerID, id *wrapperspb.UInt32Value) (*wrapperspb.BoolValue, error) {
	source, _, _ := mirrors.OwnedBy(server, caller)
	server.Destroy(sessioncore.EntityID(id.Value))
	found.Emit(server, source, Item{"key", 7})
	ping.Send(server, sessioncore.ToAll(), struct{}{})
	return wrapperspb.Bool(true), nil
}
