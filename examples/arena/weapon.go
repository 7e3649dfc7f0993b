package arena

import (
	"github.com/tickhall/tickhall/examples/arena/arenav1"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Weapon is a loadout, or a turret's cannon.
type Weapon uint8

// The weapons.
const (
	Rifle    = Weapon(arenav1.Loadout_LOADOUT_RIFLE)
	Railgun  = Weapon(arenav1.Loadout_LOADOUT_RAILGUN)
	Launcher = Weapon(arenav1.Loadout_LOADOUT_LAUNCHER)
	Cannon   = Launcher + 1
)

// Spec is a weapon's figures.
type Spec struct {
	Damage, Magazine uint8
	Interval, Reload float64
	// A weapon with a Range hits at once. Any other fires a projectile, which hurts all within Splash.
	Range, Speed, Splash float64
}

var specs = [...]Spec{
	Rifle:    {Damage: 12, Magazine: 24, Interval: 0.11, Reload: 1.3, Range: 18},
	Railgun:  {Damage: 55, Magazine: 4, Interval: 0.9, Reload: 1.8, Range: 28},
	Launcher: {Damage: 50, Magazine: 5, Interval: 0.6, Reload: 1.7, Speed: 22, Splash: 2.75},
	Cannon:   {Damage: 15, Interval: 0.9, Speed: 12, Splash: 1.25},
}

// Spec returns the weapon's figures.
func (w Weapon) Spec() Spec { return specs[w] }

func (w Weapon) isLoadout() bool { return w >= Rifle && w <= Launcher }

// Shot is one pull of a trigger. A projectile's has no length.
type Shot struct {
	From, To geom.Vec2 `net:"min=0,max=128,step=1/32"`
	Weapon   Weapon    `net:"max=4"`
}

var (
	// Fired is predicted: the shooter sees it at once, and once only.
	Fired = sessioncore.NewEvent[Shot]("fired")
	// SetLoadout changes the caller's weapon.
	SetLoadout = sessioncore.NewMethod[*arenav1.SetLoadoutRequest, *arenav1.SetLoadoutResponse]("/arena.v1.ArenaService/SetLoadout")
)

func useWeapon(t *sessioncore.Tick, f fighter, in Input) {
	gear, status, spec := f.Internal, &f.Global.Status, f.Global.Weapon.Spec()
	cooled := countDown(&gear.Cooldown)
	if cooled && status.Reloading {
		gear.Ammo, status.Reloading = spec.Magazine, false
	}
	switch {
	case gear.Cooldown > 0:
	case gear.Ammo == 0, in.Reload && gear.Ammo < spec.Magazine:
		gear.Cooldown, status.Reloading = ticks(t, spec.Reload), true
	case in.Fire:
		gear.Ammo--
		gear.Cooldown = ticks(t, spec.Interval)
		fire(t, f, geom.FromAngle(in.Aim))
	}
}

func fire(t *sessioncore.Tick, f fighter, direction geom.Vec2) {
	from, weapon := f.Global.Position, f.Global.Weapon
	reach := Map.Of(t).Trace(from, direction, weapon.Spec().Range)
	if weapon.Spec().Range == 0 {
		launch(t, f.Owner, f.Global.Team, weapon, from, direction)
	} else if server, ok := t.Authority(); ok {
		reach = hitscan(server, f, direction, reach)
	}
	Fired.Emit(t, f.ID, Shot{From: from, To: from.Add(direction.Scale(reach)), Weapon: weapon})
}

// hitscan hurts the nearest enemy in the line of fire, and returns how far the shot went. It judges by where the
// shooter saw the others, so that what is under the crosshair is hit at any latency.
func hitscan(server *sessioncore.Authority, f fighter, direction geom.Vec2, reach float64) float64 {
	hit := Hit{Attacker: f.Owner, Weapon: f.Global.Weapon}
	var target sessioncore.EntityID
	consider := func(id sessioncore.EntityID, at geom.Vec2) {
		if distance, ok := strike(f.Global.Position, direction, at); ok && distance < reach {
			target, hit.Found, reach = id, at, distance
		}
	}
	for id, body := range Fighters.SeenBy(server, f.Owner) {
		if body.Team != f.Global.Team && !body.Status.Dead {
			consider(id, body.Position)
		}
	}
	for id, turret := range Turrets.All(server) {
		if turret.Health > 0 {
			consider(id, turret.Position)
		}
	}
	hurt(server, target, hit)
	return reach
}

func setLoadout(server *sessioncore.Authority, caller sessioncore.PlayerID, request *arenav1.SetLoadoutRequest) (*arenav1.SetLoadoutResponse, error) {
	weapon := Weapon(request.GetLoadout())
	if arenav1.Loadout(weapon) != request.GetLoadout() || !weapon.isLoadout() {
		return nil, sessioncore.Refuse(sessioncore.CodeInvalidArgument, "there is no such loadout: choose the rifle, the railgun or the launcher")
	}
	f, ok := editOwn(server, Fighters, caller)
	if !ok {
		return nil, sessioncore.Refuse(sessioncore.CodeFailedPrecondition, "only a player with a fighter has a loadout")
	}
	if weapon != f.Global.Weapon {
		allowed := allowances.Of(server, caller).Loadout.take(server, 1, 1)
		if !allowed {
			return nil, sessioncore.Refuse(sessioncore.CodeFailedPrecondition, "you have just changed loadout: wait a second")
		}
		// The new weapon comes empty, or changing would be a quicker way to reload.
		f.Global.Weapon, f.Global.Status.Reloading = weapon, false
		f.Internal.Ammo, f.Internal.Cooldown = 0, 0
	}
	return &arenav1.SetLoadoutResponse{Tick: server.Number}, nil
}
