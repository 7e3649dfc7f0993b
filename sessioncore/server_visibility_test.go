package sessioncore_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

func viewers(m *simtest.Match, id sc.EntityID) (players []sc.PlayerID) {
	m.Run(time.Second)
	for _, p := range m.Players {
		if _, ok := crates.Get(p.Stage, id); ok {
			players = append(players, p.ID)
		}
	}
	return players
}

func TestEachRuleSendsAnEntityToItsGroup(t *testing.T) {
	t.Parallel()
	even := func(_ *sc.World, viewer sc.PlayerID, _ sc.EntityID, _ cargo) bool { return viewer%2 == 0 }
	for name, c := range map[string]struct {
		rule sc.Behavior[cargo, secret]
		want []sc.PlayerID
	}{
		"everyone": {want: []sc.PlayerID{1, 2, 3, 4}},
		"team":     {sc.Behavior[cargo, secret]{VisibleTo: sc.OwnerTeam}, []sc.PlayerID{1, 3}},
		"owner":    {sc.Behavior[cargo, secret]{VisibleTo: sc.OwnerOnly}, []sc.PlayerID{1}},
		"nobody":   {sc.Behavior[cargo, secret]{VisibleTo: sc.Nobody}, nil},
		"radius":   {sc.Behavior[cargo, secret]{Radius: 1.5}, []sc.PlayerID{1, 3, 4}}, // player n stands at x = n
		"function": {sc.Behavior[cargo, secret]{Visible: even}, []sc.PlayerID{1, 2, 4}},
	} {
		var s script
		var id sc.EntityID
		m := start(t, variant{Rules: sc.Rules{Tick: s.tick}, crate: c.rule}, lossy, lossy, lossy, lossy)
		s.do(m, func(server *sc.Authority) {
			id = crates.Spawn(server, 1, cargo{Position: geom.Vec2{X: 4}}, secret{}).ID
		})
		if got := viewers(m, id); !slices.Equal(got, c.want) {
			t.Errorf("%s: seen by %v, want %v", name, got, c.want)
		}
	}
}

func TestLeavingViewHasHysteresisAndIsNotDestruction(t *testing.T) {
	t.Parallel()
	var s script
	m := start(t, variant{Rules: sc.Rules{Tick: s.tick}, crate: sc.Behavior[cargo, secret]{Radius: 10}}, lossy)
	var log []string
	sc.Present(m.Players[0].Stage, crates, sc.Visual[cargo, secret, bool]{
		Spawn: func(*sc.Tick, sc.Shown[cargo, secret]) bool { log = append(log, "spawn"); return true },
		Despawn: func(_ *sc.Tick, _ sc.Shown[cargo, secret], _ bool, why sc.DespawnReason) {
			log = append(log, why.String())
		},
	})
	var id sc.EntityID
	s.do(m, func(server *sc.Authority) {
		id = crates.Spawn(server, 0, cargo{Position: geom.Vec2{X: 30}}, secret{}).ID
	})
	for _, step := range []struct {
		distance float64
		seen     int
	}{{10.5, 0}, {9.9, 1}, {10.9, 1}, {11.1, 0}, {10.5, 0}, {5, 1}} {
		s.do(m, func(server *sc.Authority) {
			crate, _ := crates.Edit(server, id)
			crate.Global.Position.X = 1 + step.distance
		})
		if got := viewers(m, id); len(got) != step.seen {
			t.Errorf("at %v m it is seen by %v", step.distance, got)
		}
	}
	s.do(m, func(server *sc.Authority) { server.Destroy(id) })
	m.Run(time.Second)
	if !slices.Equal(log, []string{"spawn", "left view", "spawn", "destroyed"}) {
		t.Errorf("the client heard %q", log)
	}
}

func TestASpectatorSeesWhatTheFollowedPlayerSees(t *testing.T) {
	t.Parallel()
	var s script
	m := start(t, variant{Rules: sc.Rules{Tick: s.tick}, crate: sc.Behavior[cargo, secret]{VisibleTo: sc.OwnerTeam}}, lossy, lossy)
	spectator := m.Join(sc.Seat{Spectator: true}, lossy)
	var id sc.EntityID
	s.do(m, func(server *sc.Authority) { id = crates.Spawn(server, 1, cargo{}, secret{42}).ID })
	for _, followed := range []sc.PlayerID{0, 1, 2, 1} {
		s.do(m, func(server *sc.Authority) { server.Follow(spectator.ID, followed) })
		seen := slices.Contains(viewers(m, id), spectator.ID)
		me, _ := spectator.Stage.Player(spectator.ID)
		if _, internal := crates.Internal(spectator.Stage, id); seen != (followed == 1) || internal || me.Following != followed {
			t.Errorf("following %d as %+v: seen %v, internal state %v", followed, me, seen, internal)
		}
	}
}

func TestNearFindsWhatAScanFinds(t *testing.T) {
	t.Parallel()
	found := 0
	start(t, variant{Rules: sc.Rules{Tick: func(server *sc.Authority) {
		center, radius := geom.Vec2{X: server.Rand.Float64()*60 - 30, Y: server.Rand.Float64()*60 - 30}, server.Rand.Float64()*40
		var got, want []sc.EntityID
		for id := range crates.Near(server, center.AtHeight(0), radius) {
			got, found = append(got, id), found+count(crates.Near(server, geom.Vec3{}, 5)) // queries nest
		}
		for id, crate := range crates.All(server) {
			if crate.Position.Dist(center) <= radius {
				want = append(want, id)
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("within %v of %v: got %v, want %v", radius, center, got, want)
		}
		churn(server)
	}}}, perfect).Run(20 * time.Second)
	if found == 0 {
		t.Error("no query found anything")
	}
}

// payloads returns all that player 2 is sent in a match in which meddle runs between simulation and encoding.
// They join late, reconnect and are resynced.
func payloads(t *testing.T, v variant, meddle func(server *sc.Authority, r *rand.Rand), seed uint64) []byte {
	r := rand.New(rand.NewPCG(seed, 0))
	v.Tick = func(server *sc.Authority) {
		if server.Number%20 == 1 {
			crates.Spawn(server, 1, cargo{Position: geom.Vec2{X: -50, Y: -50}}, secret{})
		}
		meddle(server, r)
	}
	m := start(t, v, lossy)
	hold(m.Players[0], input{Move: geom.Vec2{X: 0.25, Y: 0.125}})
	var all []byte
	outsider := m.Join(sc.Seat{Team: 1}, distant)
	outsider.Tap = func(p []byte) { all = append(all, p...) }
	m.Run(4 * time.Second) // a chain begins
	outsider.Link = lossy
	m.Run(2 * time.Second)
	outsider.Reconnect()
	m.Run(time.Second)
	outsider.Freeze(4 * time.Second)
	m.Run(6 * time.Second)
	if m.Server.Stats().Resyncs != 1 {
		t.Fatal("the outsider was not resynced")
	}
	return all
}

func TestSecretsChangeNoByteOfAnOutsidersPayloads(t *testing.T) {
	t.Parallel()
	hiddenCrates := func(server *sc.Authority, r *rand.Rand) {
		for id := range crates.All(server) {
			crate, _ := crates.Edit(server, id)
			crate.Global.Position = geom.Vec2{X: -40 - 20*r.Float64(), Y: -40 - 20*r.Float64()}
			crate.Global.Label = "abcdef"[:r.IntN(6)]
			fired.Emit(server, id, shot{r.Uint32()})
			if r.IntN(50) == 0 {
				crate.Destroy()
			}
		}
	}
	internalState := func(server *sc.Authority, r *rand.Rand) {
		for id := range fighters.All(server) {
			f, _ := fighters.Edit(server, id)
			f.Internal.Suspicion = r.Int32()
			if f.Owner == 1 && r.IntN(3) == 0 {
				f.Internal.Shots, f.Internal.Bag = r.Uint32(), make([]uint16, r.IntN(4))
			}
		}
		for id := range crates.All(server) {
			crate, _ := crates.Edit(server, id)
			crate.Internal.Code = r.Uint32N(3)
		}
		if r.IntN(100) == 0 {
			tally.Of(server).Count, visits.Of(server, 2).Count = r.Uint32(), server.Rand.Uint32()
			noted.Send(server, sc.ToTeam(0), note{Number: r.Uint32()})
		}
	}
	onlyFirst := func(_ *sc.World, viewer sc.PlayerID, _ sc.EntityID, _ cargo) bool { return viewer == 1 }
	for name, c := range map[string]struct {
		game   variant
		meddle func(*sc.Authority, *rand.Rand)
	}{
		"owner":                 {variant{crate: sc.Behavior[cargo, secret]{VisibleTo: sc.OwnerOnly}}, hiddenCrates},
		"team":                  {variant{crate: sc.Behavior[cargo, secret]{VisibleTo: sc.OwnerTeam}}, hiddenCrates},
		"radius":                {variant{crate: sc.Behavior[cargo, secret]{Radius: 20}}, hiddenCrates},
		"function":              {variant{crate: sc.Behavior[cargo, secret]{Visible: onlyFirst}}, hiddenCrates},
		"internal":              {variant{}, internalState},
		"predicted by everyone": {variant{fighter: sc.Behavior[body, gear]{PredictedBy: sc.ByEveryone}}, internalState},
	} {
		if !bytes.Equal(payloads(t, c.game, c.meddle, 1), payloads(t, c.game, c.meddle, 2)) {
			t.Errorf("%s: the outsider's payloads depend on the secret", name)
		}
	}
	if bytes.Equal(payloads(t, variant{}, hiddenCrates, 1), payloads(t, variant{}, hiddenCrates, 2)) {
		t.Error("the same changes to crates that everyone sees leave no trace, so this test proves nothing")
	}
}

func TestAJoinerSeesNoUnknownReference(t *testing.T) {
	t.Parallel()
	m := start(t, variant{Rules: sc.Rules{Tick: churn}}, lossy)
	for range 6 {
		p := m.Join(sc.Seat{}, awful)
		p.AfterFrame = func() {
			for id, crate := range crates.All(p.Stage) {
				// A predicted crate is shown ahead of the fighter that it names.
				if owner, _ := p.Stage.Owner(id); owner != p.ID && crate.Holder != 0 {
					if _, ok := fighters.Get(p.Stage, crate.Holder); !ok {
						t.Fatalf("player %d is shown a crate held by the unknown %d", p.ID, crate.Holder)
					}
				}
			}
		}
		m.Run(700 * time.Millisecond)
		m.Verify()
	}
	m.Converge()
}
