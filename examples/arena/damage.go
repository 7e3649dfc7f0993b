package arena

import (
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Hit is damage to the event's source.
type Hit struct {
	// Attacker is 0 for a turret.
	Attacker sessioncore.PlayerID
	Weapon   Weapon `net:"max=4"`
	Damage   uint8
	// Found is where the target was judged to be. After lag compensation, that is where the shooter saw it.
	Found geom.Vec2 `net:"min=0,max=128,step=1/32"`
}

// Kill is a line of the kill feed.
type Kill struct {
	// Killer is 0 for a turret.
	Killer, Victim sessioncore.PlayerID
	Weapon         Weapon `net:"max=4"`
	Streak         uint8
}

var (
	// Hurt goes to those who see the target.
	Hurt = sessioncore.NewEvent[Hit]("hurt")
	// Killed goes to everybody.
	Killed = sessioncore.NewEvent[Kill]("killed")
)

// hurt deals a hit to a fighter or a turret, if the target is one and still lives.
func hurt(server *sessioncore.Authority, target sessioncore.EntityID, hit Hit) {
	hit.Damage = hit.Weapon.Spec().Damage
	if _, _, carried := Orbs.OwnedBy(server, hit.Attacker); carried && hit.Attacker != 0 {
		hit.Damage *= 2
	}
	if f, ok := Fighters.Edit(server, target); ok && !f.Global.Status.Dead {
		if f.Global.Status.Shielded {
			hit.Damage /= 4
		}
		fatal := wound(server, target, &f.Global.Health, hit)
		if fatal {
			kill(server, f, hit)
		}
	} else if turret, ok := Turrets.Edit(server, target); ok && turret.Global.Health > 0 {
		fatal := wound(server, target, &turret.Global.Health, hit)
		if fatal {
			turret.Internal.Repair = ticks(server.Tick, repairTime)
		}
	}
}

// wound reports whether the hit was fatal.
func wound(server *sessioncore.Authority, target sessioncore.EntityID, health *uint8, hit Hit) bool {
	*health -= min(*health, hit.Damage)
	Hurt.Send(server, sessioncore.ToViewers(target), hit)
	return *health == 0
}

func kill(server *sessioncore.Authority, victim fighter, hit Hit) {
	victim.Global.Status = Status{Dead: true}
	victim.Internal.Respawn = ticks(server.Tick, respawnTime)
	dropOrb(server, victim.Owner)
	news := Kill{Killer: hit.Attacker, Victim: victim.Owner, Weapon: hit.Weapon}
	if card, ok := editOwn(server, Cards, victim.Owner); ok {
		card.Global.Deaths++
	}
	if killer, ok := editOwn(server, Fighters, hit.Attacker); ok {
		killer.Internal.Streak++
		news.Streak = killer.Internal.Streak
		score(server, killer)
		followKiller(server, news)
	}
	Killed.Send(server, sessioncore.ToAll(), news)
}

// editOwn returns a player's entity of a class, for changing.
func editOwn[G, I any](server *sessioncore.Authority, class *sessioncore.Class[G, I], player sessioncore.PlayerID) (sessioncore.Entity[G, I], bool) {
	id, _, _ := class.OwnedBy(server, player)
	return class.Edit(server, id)
}
