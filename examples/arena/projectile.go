package arena

import (
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Projectile is a rocket, or a turret's shell.
type Projectile struct {
	Position geom.Vec2 `net:"min=0,max=128,step=1/256,interpolate"`
	Velocity geom.Vec2 `net:"min=-32,max=32,step=1/4"`
	Team     uint8     `net:"max=2"`
	Weapon   Weapon    `net:"max=4"`
}

// Blast is the end of a projectile.
type Blast struct {
	Position geom.Vec2 `net:"min=0,max=128,step=1/32"`
	Weapon   Weapon    `net:"max=4"`
}

var (
	// Projectiles are predicted spawns: a player's own appear with the click, and merge with the server's later.
	Projectiles = sessioncore.NewClass[Projectile, struct{}]("projectile")
	// Exploded is predicted when a rocket meets a wall, and comes from the server when it meets a fighter.
	Exploded = sessioncore.NewEvent[Blast]("exploded")
)

const (
	// neutral is the team of the turrets, who are everybody's enemy.
	neutral = 2
	// fuseRadius is how near a projectile comes to an enemy before it explodes.
	fuseRadius = Radius + 0.25
)

func launch(t *sessioncore.Tick, owner sessioncore.PlayerID, team uint8, weapon Weapon, from, direction geom.Vec2) {
	Projectiles.SpawnPredicted(t, owner, Projectile{from, direction.Scale(weapon.Spec().Speed), team, weapon}, struct{}{})
}

func stepProjectile(t *sessioncore.Tick, p sessioncore.Entity[Projectile, struct{}]) {
	const standoff = 0.125 // from a wall, so that the blast is on this side of it
	shell := p.Global
	direction, step := shell.Velocity.Normalize(), geom.Mul(shell.Velocity.Len(), t.DeltaTime)
	free := Map.Of(t).Trace(shell.Position, direction, step+standoff)
	shell.Position = shell.Position.Add(direction.Scale(free - standoff))

	server, isServer := t.Authority()
	if free < step+standoff || isServer && len(enemiesNear(server, *shell, fuseRadius)) > 0 {
		Exploded.Emit(t, p.ID, Blast{shell.Position, shell.Weapon})
		if isServer {
			for _, enemy := range enemiesNear(server, *shell, shell.Weapon.Spec().Splash) {
				hurt(server, enemy.id, Hit{Attacker: p.Owner, Weapon: shell.Weapon, Found: enemy.at})
			}
		}
		p.Destroy()
	}
}

type sighting struct {
	id sessioncore.EntityID
	at geom.Vec2
}

// enemiesNear returns what a projectile could hurt from where it is.
func enemiesNear(server *sessioncore.Authority, shell Projectile, radius float64) (found []sighting) {
	level, centre := Map.Of(server), shell.Position.AtHeight(0)
	for id, body := range Fighters.Near(server, centre, radius) {
		if body.Team != shell.Team && !body.Status.Dead && level.Clear(shell.Position, body.Position) {
			found = append(found, sighting{id, body.Position})
		}
	}
	for id, turret := range Turrets.Near(server, centre, radius) {
		if shell.Team != neutral && turret.Health > 0 && level.Clear(shell.Position, turret.Position) {
			found = append(found, sighting{id, turret.Position})
		}
	}
	return found
}
