package clientsdk_test

import (
	"context"
	"fmt"
	"log"
	"log/slog"
	"time"

	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/fleet/embeddedetcd"
	game "github.com/tickhall/tickhall/internal/testkit/testgame"
	"github.com/tickhall/tickhall/services"
	"github.com/tickhall/tickhall/services/lobby"
	"github.com/tickhall/tickhall/services/session"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// From a lobby's address to a predicted world.
func Example() {
	address, stop := startFleet() // or `tickhall dev`
	defer stop()

	lobby, err := clientsdk.NewLobby(clientsdk.LobbyConfig{Addresses: []string{address}, Game: game.Game.Name(), Version: game.Game.Version()})
	check(err)
	defer lobby.Close()

	stage := sessioncore.NewStage(game.Game)
	game.Controls.Collect(stage, func() game.Input { return game.Input{Move: geom.Vec2{X: 1}} })
	match, err := lobby.Play(context.Background(), stage, clientsdk.QueueOptions{}, clientsdk.JoinOptions{})
	check(err)
	defer match.Close()

	check(clientsdk.Request(match, game.Add, wrapperspb.Int32(3), func(total *wrapperspb.Int32Value, err error) {
		fmt.Println("the server answers", total.GetValue(), err)
	}))
	for range time.Tick(time.Second / 60) {
		check(match.Update(time.Second / 60))
		if _, pawn, _ := game.Pawns.OwnedBy(stage, match.Stats().Player); pawn.Position.X > 1 && match.Stats().Pending == 0 {
			fmt.Println("the pawn has moved")
			break
		}
	}
	// Output:
	// the server answers 3 <nil>
	// the pawn has moved
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func startFleet() (address string, stop func()) {
	ctx, quiet := context.Background(), slog.New(slog.DiscardHandler)
	etcd, err := embeddedetcd.Start(embeddedetcd.Config{})
	check(err)
	registry := services.EtcdConfig{Endpoints: []string{etcd.Addr()}}
	process, err := session.Start(ctx, session.Config{Game: game.Game, Etcd: registry, Listen: "127.0.0.1:0", Logger: quiet})
	check(err)
	replica, err := lobby.Start(ctx, lobby.Config{
		Etcd: registry, Listen: "127.0.0.1:0", Guests: true, Logger: quiet,
		Queues: []byte("queues: {default: {teams: 1, team_size: 1}}"),
	})
	check(err)
	return replica.Addr(), func() { process.Close(); replica.Close(); etcd.Close() }
}
