package rules

import (
	_ "embed"
	"reflect"
	"testing"
	"time"
)

//go:embed testdata/queues-v1-rooms.yaml
var withRooms []byte

func TestRoomsSpectatorsAndRatingsKeepTheirKeysAndDefaults(t *testing.T) {
	queues, err := Parse(withRooms)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]Queue{
		"town":   {Room: &Room{Copies: 3, Linger: time.Minute, SaveEvery: 5 * time.Second}, Spectators: &Spectators{Limit: 4, Delay: 30 * time.Second}},
		"tables": {Room: &Room{Copies: 100_000, Linger: 10 * time.Second}, Spectators: &Spectators{Limit: 16}},
		"ranked": {Rating: &Rating{Season: "spring", Placement: 3}},
		"ladder": {Rating: &Rating{Season: "1", Placement: 1}},
	} {
		q := queues[name]
		if got := (Queue{Room: q.Room, Spectators: q.Spectators, Rating: q.Rating}); !reflect.DeepEqual(got, want) {
			t.Errorf("%s has %+v, %+v and %+v", name, q.Room, q.Spectators, q.Rating)
		}
	}
}
