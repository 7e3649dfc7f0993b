package services_test

import (
	"errors"
	"slices"
	"testing"

	"google.golang.org/grpc/codes"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	"github.com/tickhall/tickhall/internal/testkit/towngame"
	"github.com/tickhall/tickhall/sessioncore"
)

func (f *fleet) awaitSleep() {
	f.Helper()
	testgame.Eventually(f, "no match runs", func() bool { return len(f.status().Matches) == 0 })
}

func TestAWorldSleepsWhenItIsEmptyAndWakesByItsCode(t *testing.T) {
	inTownOnEachStore(t, func(f *fleet) {
		ann := f.guest("")
		p := f.enters(ann, clientsdk.QueueOptions{Queue: "town", Room: clientsdk.RoomChoice{Create: true, Unlisted: true}})
		p.orders("grab", "name Annton")
		p.Close()
		f.awaitSleep()

		if other := f.enters(f.guest(""), in("town")); other.chest().Coins != towngame.Coins {
			f.Errorf("the public town has %+v", other.chest())
		}
		again := f.enters(ann, clientsdk.QueueOptions{Room: clientsdk.RoomChoice{Code: p.Code()}})
		if again.RoomID() != p.RoomID() || again.chest().Coins != towngame.Coins-1 || f.purse(ann) != 1 {
			f.Errorf("room %s woke as %s with %+v, and the purse has %d", p.RoomID(), again.RoomID(), again.chest(), f.purse(ann))
		}
		testgame.Eventually(f, "it has its name again", func() bool { return f.status().Matches[1].Properties["name"] == "Annton" })
	})
}

// The world's own interval is far longer than this test, so only writing ahead can keep the coins from doubling.
func TestAfterTheWholeFleetIsLostNoCoinIsDoubledOrLost(t *testing.T) {
	inTownOnEachStore(t, func(f *fleet) {
		const secret = "the guest's own secret"
		p := f.enters(f.guest(secret), in("town"))
		p.orders("grab", "grab", "bank", "grab")
		p.hears("banked")
		p.orders("grab")
		f.process.Kill()
		f.lobby.Close()
		p.Disconnect()

		f = town.start(f.T, f.config.Store)
		ann := f.guest(secret)
		chest := f.enters(ann, in("town")).chest().Coins
		if purse := f.purse(ann); purse < 2 || chest+purse != towngame.Coins {
			f.Errorf("the chest has %d coins, and the purse %d", chest, purse)
		}
	})
}

func TestAFormerOwnerCannotOverwriteAWorldThatHasWokenElsewhere(t *testing.T) {
	inTownOnEachStore(t, func(f *fleet) {
		zombie := f.enters(f.guest(""), in("town"))
		zombie.orders("grab", "bank")
		zombie.hears("banked")

		// A second fleet on the same store is what the first looks like to a process that is cut off from a new etcd.
		next := town.start(f.T, f.config.Store)
		p := next.enters(next.guest(""), in("town"))
		zombie.orders("grab", "grab", "grab", "bank")
		zombie.until("the old copy has ended", func() bool { return zombie.err != nil })
		if !errors.Is(zombie.err, clientsdk.ErrOver) || len(zombie.news) > 0 {
			f.Errorf("the old copy ended with %v, after %q", zombie.err, zombie.news)
		}
		p.Close()
		next.awaitSleep()
		if chest := next.enters(next.guest(""), in("town")).chest(); chest.Coins != towngame.Coins-1 {
			f.Errorf("the chest has %+v", chest)
		}
	})
}

func TestADrainMovesAWorldWhichIsThenSavedByItsNewOwner(t *testing.T) {
	f := newTown(t)
	p, first := f.enters(f.guest(""), in("town")), f.process
	p.orders("grab")
	f.startProcess(towngame.Game)
	go first.Drain(f.ctx)
	p.until("the world has moved", func() bool { return p.Stats().Handoffs == 1 })
	p.orders("grab")
	p.Close()
	f.awaitSleep()
	if chest := f.enters(f.guest(""), in("town")).chest(); chest.Coins != towngame.Coins-2 {
		t.Errorf("the chest has %+v", chest)
	}
}

func TestAVersionThatCannotOpenAWorldSaysWhyAndLeavesItWhole(t *testing.T) {
	f := newTown(t)
	p := f.enters(f.guest(""), in("town"))
	p.orders("grab")
	p.Close()
	f.awaitSleep()

	version := func(name string, migrate func(string, *sessioncore.SavedEntity) error) *fleet {
		rules, later := towngame.Rules, *f
		rules.Version, rules.Parts, rules.Migrate = name, slices.Clone(rules.Parts), migrate
		later.game = sessioncore.MustGame(rules)
		later.startProcess(later.game)
		return &later
	}
	broken := version("2", func(from string, e *sessioncore.SavedEntity) error {
		e.Fields["Coins"] = "plenty, in version " + from
		return nil
	})
	_, err := broken.enter(broken.guest(""), in("town"))
	f.refused(err, codes.FailedPrecondition, `chest 1: field Coins cannot hold "plenty, in version 1"`)

	mended := version("3", nil)
	p = mended.enters(mended.guest(""), in("town"))
	if p.chest().Coins != towngame.Coins-1 {
		t.Errorf("the chest has %+v", p.chest())
	}
	p.Close()
	f.awaitSleep()
	_, err = f.enter(f.guest(""), in("town"))
	f.refused(err, codes.FailedPrecondition, "update the game")
}
