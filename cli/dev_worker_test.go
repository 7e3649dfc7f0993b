package cli

import (
	"errors"
	"testing"

	"github.com/tickhall/tickhall/internal/base/engine"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

func TestAPersistentWorldThatDoesNotFitIsNotStartedAgain(t *testing.T) {
	chests := sessioncore.NewClass[struct{ Gold int32 }, struct{}]("chest")
	old := sessioncore.MustGame(sessioncore.Rules{
		Name: "town", Version: "1", Parts: []sessioncore.Part{chests},
		Start: func(server *sessioncore.Authority) { chests.Spawn(server, 0, struct{ Gold int32 }{5}, struct{}{}) },
	})
	server, err := sessioncore.NewServer(old, sessioncore.ServerConfig{RoomID: "square"})
	if err != nil {
		t.Fatal(err)
	}
	errStep := server.Step()
	checkpoint, errSave := server.Checkpoint()
	state, errExport := engine.GameOf(old).ExportMatch(checkpoint)
	if err := errors.Join(errStep, errSave, errExport); err != nil {
		t.Fatal(err)
	}
	withoutChests := sessioncore.MustGame(sessioncore.Rules{Name: "town", Version: "2"})
	for _, persistent := range []bool{false, true} {
		m := convertMatch(withoutChests, &tickhallv1.Checkpoint{State: state}, persistent)
		if runs := m.checkpoint != nil; m.reason == nil || runs == persistent {
			t.Errorf("if persistent is %t, it runs: %t, with the reason %v", persistent, runs, m.reason)
		}
	}
}
