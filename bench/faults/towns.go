//go:build linux

package main

import (
	"context"
	"errors"
	"time"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/testkit/towngame"
	"github.com/tickhall/tickhall/sessioncore"
)

// towns are the persistent worlds of the queue "town". All coins start in their chests.
var towns = []string{"north", "south", "east"}

func townNamed(name string) clientsdk.QueueOptions {
	return clientsdk.QueueOptions{Queue: "town", Attributes: map[string]string{"name": name}}
}

// countChest wakes a town, and returns the coins that are left in it.
func countChest(ctx context.Context, lobby *clientsdk.Lobby, town string) (int, error) {
	stage := sessioncore.NewStage(towngame.Game)
	match, err := lobby.Play(ctx, stage, townNamed(town), clientsdk.JoinOptions{})
	if err != nil {
		return 0, err
	}
	defer match.Close()
	var chest towngame.Chest
	late := await("the chest is shown", time.Minute, func() (shown bool) {
		err = match.Update(100 * time.Millisecond)
		_, chest, shown = towngame.Chests.OwnedBy(stage, 0)
		return shown || err != nil
	})
	return chest.Coins, errors.Join(err, late)
}
