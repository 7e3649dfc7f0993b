// Package bot plays the arena as any client does: it sees what its stage shows, and acts through inputs and requests.
package bot

import (
	"math/rand/v2"
	"time"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/examples/arena"
	"github.com/tickhall/tickhall/examples/arena/arenav1"
	"github.com/tickhall/tickhall/sessioncore"
)

var chatter = []string{"On my way", "Cover me", "Get the orb", "Mind the turret", "Nice shot", "Going round the side"}

// New puts a bot on a stage, and returns what is to run on each frame. That makes a request every five to nine
// seconds.
func New(stage *sessioncore.Stage, random *rand.Rand) func(*clientsdk.Match, time.Duration) {
	Steer(stage, random)
	wait := time.Second + time.Duration(random.Int64N(int64(4*time.Second)))
	return func(match *clientsdk.Match, elapsed time.Duration) {
		wait -= elapsed
		if wait > 0 {
			return
		}
		wait = 5*time.Second + time.Duration(random.Int64N(int64(4*time.Second)))
		// A request fails only once the seat has ended, which Update reports.
		if random.IntN(5) == 0 {
			_ = clientsdk.Request(match, arena.Say, &arenav1.SayRequest{Text: chatter[random.IntN(len(chatter))]}, nil)
			return
		}
		_, body, _ := arena.Fighters.OwnedBy(stage, stage.Self())
		loadout := arenav1.Loadout(body.Weapon)
		if loadout == 0 || random.IntN(2) == 0 {
			loadout = arenav1.Loadout_LOADOUT_RIFLE + arenav1.Loadout(random.IntN(3))
		}
		_ = clientsdk.Request(match, arena.SetLoadout, &arenav1.SetLoadoutRequest{Loadout: loadout}, nil)
	}
}
