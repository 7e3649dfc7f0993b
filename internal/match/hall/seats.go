package hall

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/tickhall/tickhall/internal/net/protocol"
	"github.com/tickhall/tickhall/internal/net/transport"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

const (
	maxNameRunes = 32
	maxTeams     = 1024
	// maxEntries bounds the first joins that a match takes within the lifetime of a join token.
	maxEntries = 4096
	// maxJoinsPerSecond is for each seat, since each join costs the tick a baseline.
	maxJoinsPerSecond = 8
)

// connect gives a link its seat.
func (m *Match) connect(l *link, p credential) error {
	if l.hello.Epoch > m.epoch {
		return errMoved
	}
	if err := l.conn.Err(); err != nil {
		return err
	}
	var err error
	if l.player, err = m.enter(&l.hello, p); err != nil {
		return err
	}
	l.match = m
	m.joins[l.player]++
	if m.joins[l.player] > maxJoinsPerSecond {
		return protocol.Refuse(sessioncore.CodeUnavailable, "the seat was taken %d times within a second; try again shortly", maxJoinsPerSecond)
	}
	// The baseline comes with the tick, and so after the welcome.
	if err := m.server.Connect(l.player, l); err != nil {
		return seatless(err)
	}
	if former := m.links[l.player]; former != nil {
		former.superseded = bytes.Equal(former.hello.Instance, l.hello.Instance)
		m.sampleLink(former)
	}
	l.stored = make(chan error, 1)
	l.send(&tickhallv1.ServerMessage{Kind: &tickhallv1.ServerMessage_Welcome{Welcome: &tickhallv1.Welcome{
		Protocol: l.Protocol(), MatchId: m.slot.id, Player: uint32(l.player), Epoch: m.epoch,
		RecoveredEpoch: m.recovered, SeatKey: m.slot.seatKey(l.player), Grpc: m.hall.config.GRPC,
	}}})
	l.send(m.directions(l.player))
	l.conn.Vouch()
	m.links[l.player] = l
	for _, seat := range m.server.Seats() {
		if seat.Player == l.player {
			l.account = seat.Account
		}
	}
	return nil
}

// enter returns the seat that a credential opens, and uses that up.
func (m *Match) enter(hello *tickhallv1.Hello, p credential) (sessioncore.PlayerID, error) {
	if p.player > m.lastPlayer && m.seating == nil && m.server.Result() == nil {
		return 0, protocol.Refuse(sessioncore.CodeUnavailable, "the seat has yet to arrive from the lobby; try again")
	}
	if p.entry == "" {
		return p.player, nil
	}
	// Reading the hello checked this too, but since then the entry of an earlier use may have been forgotten.
	if time.Now().After(p.expires) {
		return 0, protocol.Refuse(sessioncore.CodeUnauthenticated, "join token has expired; ask the lobby for a new one with FindMatch")
	}
	if earlier := m.entries[p.entry]; earlier != nil {
		if !bytes.Equal(earlier.Instance, hello.Instance) {
			return 0, protocol.Refuse(sessioncore.CodeUnauthenticated, "join token was already used; ask the lobby for a new one with FindMatch")
		}
		return sessioncore.PlayerID(earlier.Player), nil
	}
	if len(m.entries) >= maxEntries {
		return 0, protocol.Refuse(sessioncore.CodeUnavailable, "too many players have joined in the last minute; try again shortly")
	}
	if guest := hello.GetGuest(); guest != nil {
		if err := m.admitGuest(guest); err != nil {
			return 0, err
		}
		p.player = m.lastPlayer
	}
	entry := &tickhallv1.Checkpoint_Entry{Instance: hello.Instance, Player: uint32(p.player), ExpiresMs: p.expires.UnixMilli()}
	m.entries[p.entry] = entry
	m.journal.noteEntry(p.entry, entry)
	return p.player, nil
}

// forgetEntries drops those that guard nothing any more. A token is of no use once its seat has gone, but a guest's
// instance would get a new one.
func (m *Match) forgetEntries() {
	forgetExpired(m.entries)
	maps.DeleteFunc(m.entries, func(_ string, e *tickhallv1.Checkpoint_Entry) bool {
		_, seated := m.server.Player(sessioncore.PlayerID(e.Player))
		return !seated && m.seating == nil
	})
}

func forgetExpired(entries map[string]*tickhallv1.Checkpoint_Entry) {
	now := time.Now().UnixMilli()
	maps.DeleteFunc(entries, func(_ string, e *tickhallv1.Checkpoint_Entry) bool { return e.ExpiresMs < now })
}

// admitGuest makes a seat on the smallest team.
func (m *Match) admitGuest(guest *tickhallv1.Guest) error {
	var taken uint32
	// The seating may come from a former host, who could claim any number of teams.
	teams := make([]int, max(1, min(m.seating.GetTeams(), m.seating.GetPlayers(), maxTeams)))
	for _, seat := range m.server.Seats() {
		if seat.Spectator == guest.Spectator {
			taken++
			teams[seat.Team%len(teams)]++
		}
	}
	kind, limit := "players", m.seating.GetPlayers()
	if guest.Spectator {
		kind, limit = "spectators", m.seating.GetSpectators()
	}
	if taken >= limit {
		return protocol.Refuse(sessioncore.CodeResourceExhausted, "the match is full: its host seats %d %s; try again when one has left", limit, kind)
	}
	seat := sessioncore.Seat{Player: m.lastPlayer + 1, Name: CleanName(guest.DisplayName), Spectator: guest.Spectator}
	if !guest.Spectator {
		seat.Team = slices.Index(teams, slices.Min(teams))
	}
	return m.admit(seat)
}

// CleanName makes a display name one short printable line.
func CleanName(name string) string {
	runes := []rune(strings.TrimSpace(transport.CleanReason(name)))
	return string(runes[:min(len(runes), maxNameRunes)])
}

func (m *Match) admit(seat sessioncore.Seat) error {
	m.lastPlayer, m.reseated = seat.Player, true
	return m.server.Admit(seat)
}

// Roster is the seats that the lobby has given out and not taken back, in the order of their ids.
type Roster struct {
	Seats []sessioncore.Seat
	// Kicked holds what to tell those whose seat an operator has taken.
	Kicked map[sessioncore.PlayerID]string
}

// SetRoster brings the match into line with a roster, on its next tick. After a recovery, that makes up for the
// ticks that were lost. It does not wait.
func (m *Match) SetRoster(roster Roster) { m.roster.Store(&roster) }

func (m *Match) applyRoster() {
	roster := m.roster.Swap(nil)
	if roster == nil {
		return
	}
	for _, seat := range m.server.Seats() {
		_, listed := slices.BinarySearchFunc(roster.Seats, seat.Player, func(s sessioncore.Seat, p sessioncore.PlayerID) int { return cmp.Compare(s.Player, p) })
		if !listed {
			m.server.Remove(seat.Player, cmp.Or(roster.Kicked[seat.Player], "the seat was given up"))
		}
	}
	for _, seat := range roster.Seats {
		// A move has happened once lastPlayer has reached its seats, so a game that is over must not count them.
		if seat.Player <= m.lastPlayer || m.server.Result() != nil {
			continue
		}
		if err := m.admit(seat); err != nil {
			m.log.Warn("cannot seat a player", "player", seat.Player, "error", err)
		}
	}
}

// Kick takes a player's seat away for good.
func (m *Match) Kick(ctx context.Context, player sessioncore.PlayerID, reason string) error {
	return m.post(ctx, m.beforeTick, func() { m.server.Remove(player, reason) })
}

// dropEndedLinks tells the engine of the connections that have ended.
func (m *Match) dropEndedLinks() {
	for player, l := range m.links {
		err := l.conn.Err()
		if err == nil {
			continue
		}
		m.sampleLink(l)
		delete(m.links, player)
		if protocol.Refused(protocol.Cause(err), protocol.CodeQuit) {
			m.server.Remove(player, "quit")
		} else {
			m.server.Disconnect(l)
		}
	}
}
