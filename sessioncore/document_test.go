package sessioncore_test

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

type purse struct {
	Gold  int
	Notes string `json:",omitempty"`
}

// transfer mints the gold if From is 0.
type transfer struct {
	From, To sessioncore.PlayerID
	Gold     int
	Notes    string
}

var (
	purses    = sessioncore.NewDocument[purse]("purse")
	transfers = sessioncore.NewChange[transfer]("transfer")
)

func applyTransfer(tx *sessioncore.Transaction, t transfer) error {
	to := purses.Edit(tx, t.To)
	to.Gold += t.Gold
	to.Notes += t.Notes
	if t.From == 0 {
		return nil
	}
	from := purses.Edit(tx, t.From)
	if from.Gold < t.Gold {
		return errors.New("too poor")
	}
	from.Gold -= t.Gold
	return nil
}

// bank is a match of a game with purses, and what its callbacks have seen.
type bank struct {
	*simtest.Match
	t        *testing.T
	orders   []func(*sessioncore.Authority)
	atJoin   map[sessioncore.PlayerID]*purse // nil if it had not come
	latest   map[sessioncore.PlayerID]purse
	outcomes []string
}

func newBank(t *testing.T, cfg simtest.Config, accounts ...string) *bank {
	b := &bank{t: t, atJoin: map[sessioncore.PlayerID]*purse{}, latest: map[sessioncore.PlayerID]purse{}}
	b.Match = simtest.New(t, sessioncore.MustGame(sessioncore.Rules{
		Name: "bank", Version: "1",
		Parts: []sessioncore.Part{
			purses.With(sessioncore.DocumentRules[purse]{Changed: func(_ *sessioncore.Authority, p sessioncore.PlayerID, v purse) { b.latest[p] = v }}),
			transfers.With(sessioncore.ChangeRules[transfer]{Apply: applyTransfer, Done: func(_ *sessioncore.Authority, _ transfer, err error) {
				outcome := "done"
				if err != nil {
					outcome = err.Error()
				}
				b.outcomes = append(b.outcomes, outcome)
			}}),
		},
		Join: func(server *sessioncore.Authority, player sessioncore.PlayerID) {
			b.atJoin[player] = nil
			if held, ok := purses.Get(server, player); ok {
				b.atJoin[player] = &held
			}
		},
		Tick: func(server *sessioncore.Authority) {
			for _, order := range b.orders {
				order(server)
			}
			b.orders = nil
		},
	}), cfg)
	for _, account := range accounts {
		b.Join(sessioncore.Seat{Account: account}, simtest.Link{})
	}
	return b
}

func (b *bank) start(t transfer, players ...sessioncore.PlayerID) {
	b.orders = append(b.orders, func(server *sessioncore.Authority) {
		if err := transfers.Start(server, t, players...); err != nil {
			b.outcomes = append(b.outcomes, err.Error())
		}
	})
}

// expect lets a second pass, and compares the outcomes since the last call by their words.
func (b *bank) expect(want ...string) {
	b.t.Helper()
	b.Run(time.Second)
	if !slices.EqualFunc(b.outcomes, want, strings.Contains) {
		b.t.Fatalf("the outcomes are %q, want %q", b.outcomes, want)
	}
	b.outcomes = nil
}

func expectGold(t *testing.T, store *simtest.Store, account string, want int) {
	t.Helper()
	if got := simtest.ReadDocument(store, purses, account).Gold; got != want {
		t.Errorf("%s has saved %d gold, want %d", account, got, want)
	}
}

func TestJoinSeesWhatAnEarlierMatchSaved(t *testing.T) {
	cfg := simtest.Config{Store: &simtest.Store{}, JobDelay: 300 * time.Millisecond}
	for _, want := range []int{0, 5, 10} {
		b := newBank(t, cfg, "ann")
		b.start(transfer{To: 1, Gold: 5}, 1)
		b.expect("done")
		if got := b.atJoin[1]; got == nil || got.Gold != want || b.latest[1].Gold != want+5 {
			t.Fatalf("the player joined with %v and ended with %v, want %d and 5 more", got, b.latest[1], want)
		}
	}
}

func TestATradeChangesBothAccountsOrNeither(t *testing.T) {
	store := &simtest.Store{}
	b := newBank(t, simtest.Config{Store: store}, "ann", "bob")
	b.start(transfer{To: 1, Gold: 5}, 1)
	b.start(transfer{From: 1, To: 2, Gold: 3}, 1, 2)
	b.start(transfer{From: 1, To: 2, Gold: 3}, 1, 2)
	b.expect("done", "done", "too poor")
	expectGold(t, store, "ann", 2)
	expectGold(t, store, "bob", 3)
}

func TestAChangeWorksOnWhatIsStoredAndNotOnTheMatchsCopy(t *testing.T) {
	store := &simtest.Store{}
	simtest.WriteDocument(store, purses, "ann", purse{Gold: 10})
	first, second := newBank(t, simtest.Config{Store: store}, "ann", "bob"), newBank(t, simtest.Config{Store: store}, "ann", "cy")
	first.expect()
	second.expect()
	first.start(transfer{From: 1, To: 2, Gold: 10}, 1, 2)
	first.expect("done")
	second.start(transfer{From: 1, To: 2, Gold: 10}, 1, 2)
	second.expect("too poor")
	if second.latest[1].Gold != 0 {
		t.Errorf("the second match still believes in %d gold", second.latest[1].Gold)
	}
}

func TestAChangeThatARecoveryRepeatsKeepsItsFirstOutcome(t *testing.T) {
	store := &simtest.Store{}
	b := newBank(t, simtest.Config{Store: store, JobDelay: 200 * time.Millisecond}, "ann", "bob")
	b.expect()
	b.start(transfer{From: 1, To: 2, Gold: 5}, 1, 2)
	b.start(transfer{To: 1, Gold: 5}, 1)
	b.Run(100 * time.Millisecond)
	checkpoint := b.Checkpoint()
	b.expect("too poor", "done")
	b.Recover(checkpoint)
	b.expect("too poor", "done")
	expectGold(t, store, "ann", 5)
	expectGold(t, store, "bob", 0)
}

func TestAMatchGoesOnWhileTheStoreIsAway(t *testing.T) {
	store := &simtest.Store{Away: true}
	simtest.WriteDocument(store, purses, "ann", purse{Gold: 10})
	b := newBank(t, simtest.Config{Store: store}, "ann")
	b.Run(4 * time.Second)
	if len(b.atJoin) != 0 {
		t.Fatal("the join did not wait")
	}
	b.HandOff()
	b.Run(2 * time.Second)
	if held, joined := b.atJoin[1]; !joined || held != nil {
		t.Fatalf("joined is %t, with %v", joined, held)
	}
	b.start(transfer{To: 1, Gold: 5}, 1)
	b.Run(time.Minute)
	b.expect()
	store.Away = false
	b.expect("done")
	if b.latest[1].Gold != 15 {
		t.Errorf("the match has %v", b.latest[1])
	}
}

func TestWithNoStoreChangesLastForTheMatch(t *testing.T) {
	b := newBank(t, simtest.Config{}, "host", "")
	b.start(transfer{To: 2, Gold: 5}, 2)
	b.expect("done")
	b.HandOff()
	b.start(transfer{From: 2, To: 1, Gold: 2}, 1, 2)
	b.start(transfer{From: 2, To: 1, Gold: 4}, 1, 2)
	b.expect("done", "too poor")
	if b.atJoin[2] == nil || b.latest[1].Gold != 2 || b.latest[2].Gold != 3 {
		t.Errorf("the players joined with %v, and have %v", b.atJoin, b.latest)
	}
}

func TestAChangeThatCannotBeMadeSaysWhyAndSavesNothing(t *testing.T) {
	store := &simtest.Store{}
	simtest.WriteDocument(store, sessioncore.NewDocument[string]("purse"), "cy", "junk")
	b := newBank(t, simtest.Config{Store: store}, "ann", "", "cy")
	b.start(transfer{To: 1, Gold: 1})
	b.start(transfer{To: 9, Gold: 1}, 9)
	b.start(transfer{To: 1, From: 3, Gold: 1}, 1)
	b.start(transfer{To: 1, From: 2, Gold: 1}, 1, 2)
	b.start(transfer{To: 3, Gold: 1}, 3)
	b.start(transfer{To: 1, Gold: 1, Notes: strings.Repeat("x", 64<<10)}, 1)
	b.expect("name the 1 to 4", "player 9 has no seat", "not started for player 3", "has no account", "does not fit its type", "can have 65536")
	expectGold(t, store, "ann", 0)
	if b.atJoin[3] != nil {
		t.Error("junk was read as a purse")
	}
}

func TestAnOlderBuildKeepsTheFieldsOfANewerOne(t *testing.T) {
	type newer struct {
		Gold int
		Gems int64
	}
	store, newerPurses := &simtest.Store{}, sessioncore.NewDocument[newer]("purse")
	simtest.WriteDocument(store, newerPurses, "ann", newer{Gold: 1, Gems: 1<<60 + 1})
	b := newBank(t, simtest.Config{Store: store}, "ann")
	b.start(transfer{To: 1, Gold: 1}, 1)
	b.expect("done")
	if got := simtest.ReadDocument(store, newerPurses, "ann"); !reflect.DeepEqual(got, newer{2, 1<<60 + 1}) {
		t.Errorf("the purse is %+v", got)
	}
}

func TestLimitsOfDocumentsAndChanges(t *testing.T) {
	compile := func(names ...string) error {
		rules := sessioncore.Rules{Name: "bank", Version: "1"}
		for _, name := range names {
			rules.Parts = append(rules.Parts, sessioncore.NewDocument[int](name))
		}
		_, err := sessioncore.NewGame(rules)
		return err
	}
	letters := strings.Split("abcdefghijklmnopq", "")
	if err := errors.Join(compile(letters[:16]...), compile(strings.Repeat("a", 64))); err != nil {
		t.Error(err)
	}
	for _, names := range [][]string{letters, {strings.Repeat("a", 65)}, {"a/b"}, {"a", "a"}} {
		if compile(names...) == nil {
			t.Errorf("a game can have the documents %q", names)
		}
	}
	b := newBank(t, simtest.Config{Store: &simtest.Store{}}, "a", "b", "c", "d", "e")
	b.start(transfer{To: 1}, 1, 2, 3, 4, 5)
	b.start(transfer{To: 1, Notes: strings.Repeat("x", 64<<10-len(`{"Gold":0,"Notes":""}`))}, 1, 2, 3, 4)
	b.start(transfer{To: 1, Notes: "x"}, 1)
	b.expect("name the 1 to 4", "done", "65537 bytes")
}

// The checkpoint has a seat's copy and a change that waits. The journal has that change's answer.
func TestSavedDataOfTheFirstFormatOpensWhole(t *testing.T) {
	var stored struct {
		Checkpoint []byte
		Journal    [][]byte
		Hash       uint64
	}
	text, err := os.ReadFile("testdata/saved-v1.json")
	if err := errors.Join(err, json.Unmarshal(text, &stored)); err != nil {
		t.Fatal(err)
	}
	b := newBank(t, simtest.Config{})
	b.Recover(stored.Checkpoint)
	for _, entry := range stored.Journal {
		if err := b.Server.Replay(entry); err != nil {
			t.Fatal(err)
		}
	}
	want := map[sessioncore.PlayerID]purse{1: {7, "kept"}, 2: {Gold: 3}}
	if b.Server.Hash() != stored.Hash || !reflect.DeepEqual(b.latest, want) || !slices.Equal(b.outcomes, []string{"done"}) {
		t.Errorf("the match has %v, the outcomes %q and the hash %d", b.latest, b.outcomes, b.Server.Hash())
	}
}

func TestAMatchWithSavedDataReplaysFromItsJournal(t *testing.T) {
	seen := sessioncore.NewPlayerState[struct{ Gold int32 }]("seen")
	game := sessioncore.MustGame(sessioncore.Rules{
		Name: "bank", Version: "1",
		Parts: []sessioncore.Part{seen, purses, transfers.With(sessioncore.ChangeRules[transfer]{Apply: applyTransfer})},
		Tick: func(server *sessioncore.Authority) {
			for p := range server.Players() {
				held, _ := purses.Get(server, p.ID)
				seen.Of(server, p.ID).Gold = int32(held.Gold)
				if server.Rand.IntN(20) == 0 {
					_ = transfers.Start(server, transfer{To: p.ID, Gold: 1}, p.ID) // the check below finds if none starts
				}
			}
		},
	})
	kept := &simtest.Store{}
	for _, store := range []*simtest.Store{kept, nil} {
		cfg := simtest.CheckConfig{Config: simtest.Config{Store: store, JobDelay: 100 * time.Millisecond}, Duration: 3 * time.Second}
		cfg.Play = func(*simtest.Player, *rand.Rand) {}
		if err := simtest.Check(game, cfg); err != nil {
			t.Fatal(err)
		}
	}
	if simtest.ReadDocument(kept, purses, "account-1").Gold == 0 {
		t.Error("nothing was saved")
	}
}
