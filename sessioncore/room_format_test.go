package sessioncore_test

import (
	"encoding/json"
	"errors"
	"os"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/base/engine"
	"github.com/tickhall/tickhall/internal/testkit/towngame"
	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

// storedRoom is a town in which player 1 has moved on. Ann, player 2, brought two coins and is moving with three. Bob has
// quit in mid-move with one. In the journal both moves fail, an operator ends the match, and the coins are banked.
type storedRoom struct {
	Checkpoint []byte
	Journal    [][]byte
	Hash       uint64
}

func readStoredRoom(t *testing.T) (stored storedRoom) {
	text, err := os.ReadFile("testdata/room-v1.json")
	if err := errors.Join(err, json.Unmarshal(text, &stored)); err != nil {
		t.Fatal(err)
	}
	return stored
}

func TestAStoredRoomGoesOnWithItsMoves(t *testing.T) {
	asked := map[string]string{}
	m := simtest.New(t, towngame.Game, simtest.Config{Moves: func(to sc.Destination, seats []sc.Seat) error {
		asked[to.Queue+to.Room] = string(seats[0].Carried)
		return nil
	}})
	m.Recover(readStoredRoom(t).Checkpoint)
	want := []sc.Seat{{Player: 2, Account: "ann", Role: "healer", Carried: []byte(`travel {"Coins":2}`)}}
	room := engine.ServerOf(m.Server)
	if seats := m.Server.Seats(); !reflect.DeepEqual(seats, want) || room.Properties()["name"] != "Dock" || !slices.Equal(room.MovedOn(), []uint32{1}) {
		t.Errorf("it has the seats %+v and the properties %v, and %v have moved on", seats, room.Properties(), room.MovedOn())
	}
	m.Run(time.Second)
	if asked["mission"] != `travel {"Coins":3}` || len(m.Server.Seats()) != 0 || m.Server.Result() != nil {
		t.Errorf("after the moves %q, it has %d seats and the result %v", asked, len(m.Server.Seats()), m.Server.Result())
	}
}

func TestAStoredRoomsJournalPlaysThroughItsEnding(t *testing.T) {
	stored := readStoredRoom(t)
	server, err := sc.Restore(towngame.Game, stored.Checkpoint, sc.RestoreConfig{})
	for _, entry := range stored.Journal {
		if err == nil {
			err = server.Replay(entry)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	if result := server.Result(); server.Hash() != stored.Hash || result == nil || !result.Stopped || result.Reason != "closing" || !server.Settled() {
		t.Errorf("it has the hash %d and the result %+v, and is settled: %v", server.Hash(), result, server.Settled())
	}
}
