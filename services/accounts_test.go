package services_test

import (
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/encoding/prototext"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/fleet/store"
	"github.com/tickhall/tickhall/internal/testkit/teststore"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
)

const guestSecret = "a guest's long secret"

// duel plays a rated match in which the first client loots a sword, and returns once it is in the store.
func (f *fleet) duel(looter, other *clientsdk.Lobby) {
	p := f.play("duel", looter, other)[0]
	p.orders("loot sword")
	p.hears("joined", "looted sword")
	p.finishes()
	must(looter.PastMatch(f.ctx, p.Result().MatchId))
}

func TestAGuestKeepsTheirProgressInTheAccountThatTheyLink(t *testing.T) {
	onEachStore(t, func(f *fleet) {
		guest, ann := f.guest(guestSecret), f.member("ann")
		f.duel(guest, f.member("bob"))
		p := f.play("solo", guest)[0]
		f.refused(ann.LinkGuest(f.ctx, guestSecret, 0), codes.FailedPrecondition, "in a queue or a match")
		p.finishes()
		must(guest.PastMatch(f.ctx, p.Result().MatchId))
		f.refused(f.guest("").LinkGuest(f.ctx, guestSecret, 0), codes.FailedPrecondition, "a guest cannot")
		f.refused(ann.LinkGuest(f.ctx, "", 0), codes.InvalidArgument, "guest_secret")

		f.ok(ann.LinkGuest(f.ctx, guestSecret, 0))
		f.ok(ann.LinkGuest(f.ctx, guestSecret, 0))
		f.expectBag(ann, 1, "sword")
		if own := must(ann.Leaderboard(f.ctx, clientsdk.LeaderboardOptions{Queue: "duel"})).Own; own.GetMatches() != 1 {
			f.Errorf("the account's standing is %v", own)
		}

		f.refused(f.member("cy").LinkGuest(f.ctx, guestSecret, 0), codes.FailedPrecondition, "already linked")
		_, err := guest.Documents(f.ctx, "")
		f.refused(err, codes.FailedPrecondition, "has moved to an account")
		_, err = f.guest(guestSecret).SignIn(f.ctx)
		f.refused(err, codes.FailedPrecondition, "has moved to an account")
	})
}

func TestALinkLosesNoDocumentUnasked(t *testing.T) {
	onEachStore(t, func(f *fleet) {
		for keep, coins := range map[pb.Keep]int{pb.Keep_KEEP_ACCOUNT: 1, pb.Keep_KEEP_GUEST: 2} {
			secret, member := guestSecret+keep.String(), f.member(keep.String())
			guest := must(f.guest(secret).SignIn(f.ctx))
			must(f.write("",
				&pb.DocumentWrite{Account: keep.String(), Name: "bag", Json: `{"Coins":1}`},
				&pb.DocumentWrite{Account: guest, Name: "bag", Json: `{"Coins":2}`},
				&pb.DocumentWrite{Account: guest, Name: "motto", Json: `"hi"`}))
			f.refused(member.LinkGuest(f.ctx, secret, 0), codes.AlreadyExists, "each saved bag;")
			f.expectBag(f.guest(secret), 2)
			f.ok(member.LinkGuest(f.ctx, secret, keep))
			f.expectBag(member, coins)
			if motto := must(member.Documents(f.ctx, "", "motto"))[0].Json; motto != `"hi"` {
				f.Errorf("with %v the motto is %q", keep, motto)
			}
		}
	})
}

type export struct {
	LinkedGuests  []string `json:"linked_guests"`
	RecentResults []any    `json:"recent_results"`
	Documents     []any
	Ratings       []any
	Matches       map[string][]any
	text          string
}

func (f *fleet) export(account string) (e export) {
	stream := must(f.privacy.ExportAccount(f.bearing(operatorKey), &pb.ExportAccountRequest{Account: account}))
	for {
		piece, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			f.ok(json.Unmarshal([]byte(e.text), &e))
			return e
		}
		f.ok(err)
		e.text += piece.Json
	}
}

// tablesThatName searches every column of every table, so that it also covers those of later features.
func (f *fleet) tablesThatName(words ...string) (naming []string) {
	s := teststore.Open(f, f.config.Store)
	list, columnsOf := `SELECT name FROM sqlite_schema WHERE type = 'table'`, `SELECT name FROM pragma_table_info($1)`
	if s.Postgres() {
		list, columnsOf = `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`, `SELECT column_name FROM information_schema.columns WHERE table_name = $1`
	}
	f.ok(s.Read(f.ctx, func(tx *store.Tx) error {
		texts := func(query string, args ...any) (all []string) {
			var text string
			f.ok(tx.Query(query, args...).Each(func() { all = append(all, text) }, &text))
			return all
		}
		for _, table := range texts(list) {
			for _, column := range texts(columnsOf, table) {
				values := strings.Join(texts(`SELECT coalesce(CAST("`+column+`" AS TEXT), '') FROM "`+table+`"`), " ")
				for _, word := range words {
					if strings.Contains(values, word) {
						naming = append(naming, table+"."+column)
					}
				}
			}
		}
		return nil
	}))
	return naming
}

func TestAnAccountIsExportedWholeAndErasedFromEverything(t *testing.T) {
	onEachStore(t, func(f *fleet) {
		const account = "annabel"
		ann, bob := f.member(account), f.member("bob")
		guest := must(f.guest(guestSecret).SignIn(f.ctx))
		f.duel(f.guest(guestSecret), bob)
		f.ok(ann.LinkGuest(f.ctx, guestSecret, 0))
		f.duel(ann, bob)
		long := `"` + strings.Repeat("é", 32000) + `"`
		for _, name := range []string{"a", "b", "c", "d", "e"} {
			must(f.write("", &pb.DocumentWrite{Account: account, Name: name, Json: long}))
		}
		e := f.export(account)
		if len(e.LinkedGuests) != 1 || len(e.Documents) != 6 || len(e.Ratings) != 1 || len(e.Matches["loot"]) != 2 || len(e.RecentResults) != 2 || strings.Contains(e.text, `"bob"`) {
			f.Errorf("the export is %s", strings.ReplaceAll(e.text, long, "…"))
		}
		if len(f.tablesThatName(account)) == 0 {
			f.Fatal("the search finds nothing before the erasure")
		}

		backend := tickhallv1grpc.NewBackendServiceClient(f.conn)
		follower := must(backend.WatchResults(f.bearing(backendKey), &pb.WatchResultsRequest{}))
		must(follower.Recv())
		must(follower.Recv())
		players := f.play("duel", ann, bob)
		request := &pb.EraseAccountRequest{Account: account}
		_, err := f.privacy.EraseAccount(f.bearing(backendKey), request)
		f.refused(err, codes.Unauthenticated, "for operators")
		if !must(f.privacy.EraseAccount(f.bearing(operatorKey), request)).Found {
			f.Error("nothing was found")
		}
		players[0].until("the player is out", func() bool { return players[0].err != nil })
		f.refused(players[0].err, codes.PermissionDenied, "erased")
		players[1].finishes()
		must(bob.PastMatch(f.ctx, players[1].Result().MatchId))
		must(follower.Recv()) // the rewritten results have not cost it its place

		if tables := f.tablesThatName(account, guest, "sword"); len(tables) > 0 {
			f.Errorf("it is still in %q", tables)
		}
		results := must(backend.WatchResults(f.bearing(backendKey), &pb.WatchResultsRequest{}))
		for range 3 {
			text := prototext.Format(must(results.Recv()))
			if strings.Contains(text, account) || strings.Contains(text, guest) || !strings.Contains(text, "bob") {
				f.Errorf("a result is %s", text)
			}
		}
		if must(f.privacy.EraseAccount(f.bearing(operatorKey), request)).Found {
			f.Error("a second erasure found more")
		}
		f.duel(ann, bob)
		f.expectBag(ann, 1, "sword")
	})
}
