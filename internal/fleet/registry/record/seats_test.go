package record

import (
	"fmt"
	"testing"

	"google.golang.org/protobuf/proto"

	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

func ticketOf(account string) *Ticket {
	return &Ticket{Entrants: []*Entrant{{Player: &tickhallv1.Player{Account: account}}}}
}

// visit seats a player and releases them, and kicks every tenth.
func visit(m *Match, i int) {
	m.Admit(ticketOf(fmt.Sprint(i)), 0, nil)
	seat := m.Seats[len(m.Seats)-1]
	seat.Kicked = i%10 == 0
	m.Release(seat)
}

func TestLimitARoomsRecordDoesNotGrowWithItsVisits(t *testing.T) {
	m := &Match{Teams: 1, TeamSize: 2, Room: &Room{}}
	m.Admit(ticketOf("resident"), 0, nil)
	for i := range 20_000 {
		visit(m, i)
	}
	if size := proto.Size(m); size > 3000 || m.HighestPlayer() != 20_001 || m.SeatOf("resident").GetPlayer() != 1 || m.Vacancies()[0] != 1 {
		t.Errorf("the record has %d bytes and %d seats, up to player %d", size, len(m.Seats), m.HighestPlayer())
	}
	if !m.HasKicked(ticketOf("19000")) || m.HasKicked(ticketOf("18990")) {
		t.Error("it does not remember just the last 100 kicks")
	}
}

func TestLimitAMatchKeepsItsLatestLeaversAndRunsOutOnlyOfNumbers(t *testing.T) {
	m := &Match{Teams: 1, TeamSize: 2}
	for i := range 3000 {
		visit(m, i)
	}
	if len(m.Seats) != KeptSeats || m.Seat(3000) == nil || m.Seat(2) != nil || m.Vacancies()[0] != 2 {
		t.Errorf("the record has %d seats, and room for %v", len(m.Seats), m.Vacancies())
	}
	m.LastPlayer = MaxPlayer - 1
	visit(m, 1)
	if m.Vacancies()[0] != 0 {
		t.Error("it would give a number that the engine refuses")
	}
}

func TestLimitAnUnlistedRoomThatCanBeWatchedRemembersItsLatestLeavers(t *testing.T) {
	m := &Match{Teams: 1, TeamSize: 2, Room: &Room{Unlisted: true}, Gallery: &Gallery{}}
	for i := range 101 {
		visit(m, i)
	}
	if len(m.Seats) != 100 || m.Seat(2) != nil || !m.HasKicked(ticketOf("0")) {
		t.Errorf("the record has %d seats: %v", len(m.Seats), m.Seats)
	}
}
