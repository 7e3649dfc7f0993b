package hall

import (
	"google.golang.org/protobuf/proto"

	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// standby is what a match knows of the process that could carry it on.
type standby struct {
	route *tickhallv1.Route
	// player is set if it is a guest. They are not told of it, or their connection would oust their local client.
	player sessioncore.PlayerID
	// gather is what clients are told. gatherings counts its values, so that a late answer fits no later call.
	gather, gatherings uint32
}

// Announce tells players where the standby is, or with nil that there is none. With gather, they connect to it
// at once; without, only when the owner falls silent.
func (m *Match) Announce(route *tickhallv1.Route, gather bool) { m.announce(route, 0, gather) }

// Reroute gives players the standby's present route, as after its certificate has changed.
func (m *Match) Reroute(route *tickhallv1.Route) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !proto.Equal(m.standby.route, route) {
		m.standby.route = route
		m.redirect.Store(true)
	}
}

func (m *Match) announce(route *tickhallv1.Route, player sessioncore.PlayerID, gather bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.standby.route, m.standby.player, m.standby.gather = route, player, 0
	if gather {
		m.standby.gatherings++
		m.standby.gather = m.standby.gatherings
	}
	m.redirect.Store(true)
}

// sendDirections tells every player, if what they were told is out of date.
func (m *Match) sendDirections() {
	outdated := m.redirect.Swap(false)
	if !outdated {
		return
	}
	for player, l := range m.links {
		l.send(m.directions(player))
	}
}

func (m *Match) directions(to sessioncore.PlayerID) *tickhallv1.ServerMessage {
	s := m.currentStandby()
	if s.player == to {
		s = standby{}
	}
	return &tickhallv1.ServerMessage{Kind: &tickhallv1.ServerMessage_Directions{
		Directions: &tickhallv1.Directions{CertificatePins: m.hall.Pins(), Standby: s.route, Gather: s.gather},
	}}
}

func (m *Match) currentStandby() standby {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.standby
}
