package game

import (
	"github.com/tickhall/tickhall/physics"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Input is what a player sends on every tick.
type Input struct {
	// Move is along the world's X and Z.
	Move  geom.Vec2 `net:"min=-1,max=1,step=1/64"`
	Yaw   float64   `net:"angle"`
	Pitch float64   `net:"min=-1.5,max=1.5,step=1/4096"`
	Jump  bool
	// Rifle and Scattergun are the two triggers.
	Rifle, Scattergun bool
	// Greet makes parties in the camp.
	Greet bool
}

// Raider is what everybody sees of a player.
type Raider struct {
	Position geom.Vec3            `net:"min=-128,max=128,step=1/1024,interpolate"`
	Riding   sessioncore.EntityID `net:"parent"`
	Yaw      float64              `net:"angle,bits=10,interpolate"`
	Pitch    float64              `net:"min=-1.5,max=1.5,step=1/64,interpolate"`
	Health   float64              `net:"min=0,max=100,step=1/64"`
	// Down is set when health runs out, until a third of it is back.
	Down        bool
	Gems, Kills uint16
	// Party is the id of the player who founded theirs, or 0. Inviting is how much longer they ask others to join it.
	Party    sessioncore.PlayerID
	Inviting float64 `net:"min=0,max=8,step=1/1024"`
}

// Gear is what only the raider's player and the server know.
type Gear struct {
	Motion physics.CharacterState
	// Cooldown is the time until the next shot, and Shaken the time until health comes back. The tags stop both at 0.
	Cooldown, Shaken float64 `net:"min=0,max=8,step=1/1024"`
	// Greeted is last tick's Greet, so that a held key counts once.
	Greeted bool `net:"server"`
}

type raider = sessioncore.Entity[Raider, Gear]

// The players' parts.
var (
	Controls = sessioncore.NewInput[Input]()
	Raiders  = sessioncore.NewClass[Raider, Gear]("raider")
)

// A raider's figures.
const (
	FullHealth = 100
	runSpeed   = 6.5
	jumpSpeed  = 7
	shakenTime = 4
	healRate   = 15 // a second
	downedRate = 3  // a second, with no friend near
	helpReach  = 2.5
)

func standStill(last Input) Input { return Input{Yaw: last.Yaw, Pitch: last.Pitch} }

func join(server *sessioncore.Authority, id sessioncore.PlayerID) {
	if player, _ := server.Player(id); !player.Spectator {
		at := spawnPoint(server, id)
		Raiders.Spawn(server, id, Raider{Position: at.Position, Yaw: at.Rotation.Yaw(), Health: FullHealth}, Gear{})
		welcomeHome(server, id)
	}
}

func spawnPoint(r sessioncore.Reader, id sessioncore.PlayerID) geom.Pose {
	spawns := Level.Of(r).MarkersOf("spawn")
	return spawns[int(id-1)%len(spawns)].Pose
}

// stepRaider runs on the server, and ahead of it on the player's own client.
func stepRaider(t *sessioncore.Tick, r raider) {
	in := Controls.Of(t, r.Owner)
	if r.Global.Down {
		in = standStill(in)
	}
	r.Global.Yaw, r.Global.Pitch = in.Yaw, in.Pitch
	r.Global.Inviting -= t.DeltaTime

	intent := physics.Intent{Velocity: in.Move.ClampLen(1).Scale(runSpeed)}
	if in.Jump {
		intent.Jump = jumpSpeed
	}
	Space.Move(t, r.ID, intent)
	if r.Pose().Position.Y < abyss {
		r.SetPose(spawnPoint(t, r.Owner))
		r.Teleported()
	}
	useWeapons(t, r, in)
	heal(t, r)
}

func heal(t *sessioncore.Tick, r raider) {
	r.Internal.Shaken -= t.DeltaTime
	switch {
	case r.Global.Down && !isHelped(t, r):
		r.Global.Health += geom.Mul(downedRate, t.DeltaTime)
	case r.Global.Down || r.Internal.Shaken <= 0:
		r.Global.Health += geom.Mul(healRate, t.DeltaTime)
	}
	if r.Global.Health > FullHealth/3 {
		r.Global.Down = false
	}
}

func isHelped(t *sessioncore.Tick, r raider) bool {
	for _, friend := range Raiders.Near(t, r.Pose().Position, helpReach) {
		if !friend.Down {
			return true
		}
	}
	return false
}

func hurtRaider(server *sessioncore.Authority, id sessioncore.EntityID, damage float64, from geom.Vec3) {
	r, ok := Raiders.Edit(server, id)
	if !ok || r.Global.Down {
		return
	}
	r.Global.Health = max(r.Global.Health-damage, 0)
	r.Global.Down = r.Global.Health == 0
	r.Internal.Shaken = shakenTime
	Struck.Send(server, sessioncore.ToAll(), Strike{Target: id, At: from, Fatal: r.Global.Down})
}
