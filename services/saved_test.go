package services_test

import (
	"fmt"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/encoding/prototext"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/fleet/store"
	"github.com/tickhall/tickhall/internal/testkit/lootgame"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
)

func TestLootAndTradesOutlastTheMatchAndTheLobby(t *testing.T) {
	onEachStore(t, func(f *fleet) {
		ann, bob := f.guest("ann's guest secret"), f.member("bob")
		// This takes several chunks on its way to the match.
		must(f.write("", &pb.DocumentWrite{Account: "bob", Name: "motto", Json: fmt.Sprintf("%q", strings.Repeat("x", 60<<10))}))
		players := f.play("duel", ann, bob)
		players[0].hears("joined")
		players[0].orders("pay", "loot sword", "loot shield", "pay")
		players[0].hears("no coin", "looted sword", "looted shield", "paid")

		f.lobby.Close()
		players[0].orders("loot ring", "pay")
		f.startLobby()
		players[0].hears("looted ring", "paid")
		players[0].finishes()

		f.expectBag(bob, 2)
		ann = f.guest("ann's guest secret")
		f.expectBag(ann, 1, "sword", "shield", "ring")
		f.play("solo", ann)[0].hears("joined with 3 items")
	})
}

func TestWithNoStoreAGamePlaysAndKeepsNothing(t *testing.T) {
	t.Parallel()
	f := newFleet(t, "")
	ann := f.guest("")
	for range 2 {
		p := f.play("solo", ann)[0]
		p.orders("loot sword")
		p.hears("joined with 0 items", "looted sword")
		p.finishes()
	}
	_, err := ann.Documents(f.ctx, "")
	f.refused(err, codes.FailedPrecondition, "--store")
}

func TestAnOlderClientKeepsTheFieldsThatANewerOneSaved(t *testing.T) {
	onEachStore(t, func(f *fleet) {
		ann := f.member("ann")
		must(ann.PutDocument(f.ctx, "options", `{"Volume": 1, "Language": "fi"}`, nil))
		f.ok(clientsdk.PutDocument(f.ctx, ann, lootgame.Options, lootgame.Preferences{Volume: 3}))
		if got := must(ann.Documents(f.ctx, "", "options"))[0].Json; got != `{"Language":"fi","Volume":3}` {
			f.Errorf("the document is %s", got)
		}
	})
}

func TestPlayersReadAndWriteOnlyWhatTheGameAllows(t *testing.T) {
	onEachStore(t, func(f *fleet) {
		ann, bob := f.member("ann"), f.member("bob")
		must(f.write("",
			&pb.DocumentWrite{Account: "ann", Name: "bag", Json: `{"Coins": 7}`},
			&pb.DocumentWrite{Account: "ann", Name: "luck", Json: `13`},
			&pb.DocumentWrite{Account: "ann", Name: "billing", Json: `{}`}))
		f.ok(clientsdk.PutDocument(f.ctx, ann, lootgame.Options, lootgame.Preferences{Volume: 3}))
		f.ok(clientsdk.PutDocument(f.ctx, ann, lootgame.Motto, "<b>'; DROP TABLE documents\x00"))
		sees := func(reader *clientsdk.Lobby, want string) {
			var names []string
			for _, d := range must(reader.Documents(f.ctx, "ann")) {
				names = append(names, d.Name)
			}
			if got := strings.Join(names, " "); got != want {
				f.Errorf("a player sees %q, want %q", got, want)
			}
		}
		sees(ann, "bag motto options")
		sees(bob, "motto")
		if got := must(clientsdk.GetDocument(f.ctx, bob, lootgame.Motto, "ann")); got != "<b>'; DROP TABLE documents\x00" {
			f.Errorf("the motto is %q", got)
		}

		for _, name := range []string{"luck", "billing"} {
			_, err := ann.Documents(f.ctx, "", name)
			f.refused(err, codes.PermissionDenied, "OwnerReads")
		}
		_, err := bob.Documents(f.ctx, "ann", "bag")
		f.refused(err, codes.PermissionDenied, "Public")
		put := func(name, text string, ifVersion *int64) error {
			_, err := ann.PutDocument(f.ctx, name, text, ifVersion)
			return err
		}
		f.refused(put("bag", `{"Coins": 1000}`, nil), codes.PermissionDenied, "OwnerWrites")
		f.refused(put("other", `1`, nil), codes.PermissionDenied, "OwnerWrites")
		f.refused(put("a/b", `1`, nil), codes.InvalidArgument, "cannot name a document")
		f.refused(put("options", `{`, nil), codes.InvalidArgument, "not JSON")
		f.ok(put("options", `{"Volume":4}`, new(int64(1))))
		f.ok(put("options", `{"Volume":4}`, new(int64(1)))) // as after a lost answer
		f.refused(put("options", `{"Volume":5}`, new(int64(1))), codes.Aborted, "has version 2")
		f.ok(put("options", "", nil))
		sees(ann, "bag motto")
		f.expectBag(ann, 7)

		_, err = f.saved.ReadDocuments(f.bearing(operatorKey), &pb.ReadDocumentsRequest{Game: "loot", Account: "ann"})
		f.refused(err, codes.Unauthenticated, "for the backend")
	})
}

func TestTheBackendsWritesHappenTogetherAndOnce(t *testing.T) {
	onEachStore(t, func(f *fleet) {
		gift := func(account string, coins int, version int64) *pb.DocumentWrite {
			return &pb.DocumentWrite{Account: account, Name: "bag", Json: fmt.Sprintf(`{"Coins":%d}`, coins), IfVersion: &version}
		}
		first := must(f.write("order-1", gift("ann", 1, 0), gift("bob", 1, 0)))
		again := must(f.write("order-1", gift("ann", 1, 0), gift("bob", 1, 0)))
		if first.Repeated || !again.Repeated || again.Documents[1].Version != 1 {
			f.Errorf("got %s, and then %s", prototext.Format(first), prototext.Format(again))
		}
		_, err := f.write("order-2", gift("ann", 2, 1), gift("bob", 2, 0))
		f.refused(err, codes.Aborted, "has version 1")
		f.expectBag(f.member("ann"), 1)
	})
}

func TestAPlayerHearsOfLootThatIsStoredLongAfterTheEnd(t *testing.T) {
	t.Parallel()
	f := newFleet(t, store.Memory)
	p := f.play("solo", f.guest(""))[0]
	p.hears("joined")
	f.lobby.Close()
	p.orders("loot sword", "end")
	ended := p.stage.Stats().ConfirmedTick
	p.until("the last snapshots have gone out", func() bool { return p.stage.Stats().ConfirmedTick > ended+20 })
	f.startLobby()
	p.hears("looted sword")
}
