//go:build engines

package enginesdk

import (
	_ "embed"
	"io"
	"log/slog"
	"path/filepath"
	"testing"

	"github.com/tickhall/tickhall/internal/bind/csharp"
	"github.com/tickhall/tickhall/internal/bind/godot"
	"github.com/tickhall/tickhall/internal/fleet/embeddedetcd"
	"github.com/tickhall/tickhall/internal/testkit/awkward"
	"github.com/tickhall/tickhall/internal/testkit/testgodot"
	"github.com/tickhall/tickhall/internal/testkit/testshell"
	"github.com/tickhall/tickhall/services"
	"github.com/tickhall/tickhall/services/lobby"
	"github.com/tickhall/tickhall/services/session"
)

//go:embed testdata/crossing.gd
var godotCrossing string

const crossingQueues = `queues:
  default: {teams: 1, team_size: 1, room: true, settings: {next: shore}}
  shore: {teams: 1, team_size: 1}
`

func TestEnginesRideAParentAndFollowAMove(t *testing.T) {
	sdkDir, address := t.TempDir(), serveCrossing(t)
	config := Config{Game: awkward.Crossing, Dir: sdkDir, Variable: "github.com/tickhall/tickhall/internal/testkit/awkward.Crossing", Log: io.Discard}
	if err := Write(t.Context(), config); err != nil {
		t.Fatal(err)
	}
	t.Run("DotNET", func(t *testing.T) {
		t.Parallel()
		program := runtimes["dotnet"](t, sdkDir, "testdata/Crossing.cs")
		passed(t, dotnet(t).Run(append(program, address, filepath.Join(sdkDir, csharp.HelperDir))...))
	})
	t.Run("Godot", func(t *testing.T) {
		t.Parallel()
		project := testgodot.NewProject(t, godotCrossing)
		testshell.Shell{T: t, Dir: sdkDir}.Run("cp", "-r", filepath.Dir(godot.V3.Dir()), project.Dir)
		project.Run(t, "test_a_move_clears_one_match_away_before_it_shows_the_next", "LOBBY="+address)
	})
}

// serveCrossing returns the lobby's address.
func serveCrossing(t *testing.T) string {
	etcd, err := embeddedetcd.Start(embeddedetcd.Config{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(etcd.Close)
	registry, log := services.EtcdConfig{Endpoints: []string{etcd.Addr()}}, slog.New(slog.DiscardHandler)
	replica, err := lobby.Start(t.Context(), lobby.Config{Listen: "127.0.0.1:0", Etcd: registry, Queues: []byte(crossingQueues), Guests: true, Logger: log})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(replica.Close)
	process, err := session.Start(t.Context(), session.Config{Game: awkward.Crossing, Etcd: registry, Listen: "127.0.0.1:0", Logger: log})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(process.Close)
	return replica.Addr()
}
