package binding

import (
	"encoding/binary"
	"math"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/tickhall/tickhall/clientsdk/hosting"
	"github.com/tickhall/tickhall/internal/bind/bridge"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAClientJoinsAHostAndOutlivesAPanic(t *testing.T) {
	host, err := hosting.Serve(testgame.Game, hosting.Config{Listen: "127.0.0.1:0", KeepEmpty: true})
	must(t, err)
	defer host.Close()
	var library Library
	if _, err := library.Connect(Config{}); StatusOf(err) != Internal || !strings.Contains(err.Error(), "capi.Export") {
		t.Errorf("without a game, got %v", err)
	}
	library.SetGame(testgame.Game)
	abi := library.game.Load().abi
	handle, err := library.Connect(Config{Schema: abi.Schema})
	must(t, err)

	right := make([]byte, abi.Input.Size)
	binary.LittleEndian.PutUint64(right, math.Float64bits(1))
	walk := func(c *Client) error {
		must(t, c.Leave())
		must(t, c.JoinInvite(host.Invite()))
		must(t, c.SetInput(uint64(len(right)), func(int) []byte { return right }))
		pawn := make([]byte, abi.Classes[0].Size)
		testgame.Eventually(t, "a pawn has walked", func() bool {
			frame, err := c.Update(1.0 / 60)
			must(t, err)
			_, err = c.ReadEntities(0, Array{Size: uint64(len(pawn)), Capacity: 1, First: func(int) []byte { return pawn }})
			must(t, err)
			const positionX = 24 // after the th_entity
			return frame.State == bridge.Playing && math.Float64frombits(binary.LittleEndian.Uint64(pawn[positionX:])) > 0.5
		})
		return nil
	}
	must(t, library.With(handle, walk))
	if err := library.With(handle, func(*Client) error { panic("planted") }); StatusOf(err) != Internal || !strings.Contains(err.Error(), "planted") {
		t.Errorf("after a panic, got %v", err)
	}
	must(t, library.With(handle, walk))
	must(t, library.Close(handle))
	if err := library.Close(handle); StatusOf(err) != Stale {
		t.Errorf("closing twice gave %v", err)
	}
}

func TestAClientFromOpenTakesPacketsAndNothingElse(t *testing.T) {
	var library Library
	library.SetGame(testgame.Game)
	handle, err := library.Open()
	must(t, err)
	for _, request := range []string{`H{"game": "chess"}`, ""} {
		must(t, library.WithSession(handle, func(c *Client) error {
			response, err := c.Exchange([]byte(request))
			if !strings.Contains(string(response), "wrongSchema") {
				t.Errorf("%q gave %s", request, response)
			}
			return err
		}))
	}
	if err := library.With(handle, (*Client).Leave); StatusOf(err) != Invalid {
		t.Errorf("leaving gave %v", err)
	}
	must(t, library.Close(handle))
}
