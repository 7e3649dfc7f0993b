package v1test

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/wrapperspb"

	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
	"github.com/tickhall/tickhall/sessioncore/internal/pack"
)

var checkpointFormat = pack.Format{Magic: "THCP", Version: 1, MaxBytes: 1 << 20}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	must(t, err)
	return data
}

func readLines[T any](t *testing.T, name string) (lines []T) {
	t.Helper()
	for text := range strings.Lines(string(read(t, name))) {
		var line T
		must(t, json.Unmarshal([]byte(text), &line))
		lines = append(lines, line)
	}
	return lines
}

// payload is bytes, in hexadecimal in JSON.
type payload []byte

func (p payload) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, p), nil }

func (p *payload) UnmarshalText(text []byte) (err error) {
	*p, err = hex.AppendDecode(nil, text)
	return err
}

func save(t *testing.T, server *sc.Server) []byte {
	t.Helper()
	checkpoint, err := server.Checkpoint()
	must(t, err)
	return checkpoint
}

func restore(t *testing.T, checkpoint []byte) *sc.Server {
	t.Helper()
	server, err := sc.Restore(game, checkpoint, sc.RestoreConfig{})
	must(t, err)
	return server
}

func hashOf(server *sc.Server) string { return fmt.Sprintf("%016x", server.Hash()) }

// turn is a line of v1.journal.jsonl.
type turn struct {
	Entry payload `json:"entry"`
	Hash  string  `json:"hash"` // after it
}

func TestTheSchemaAndItsHashAreAsReleased(t *testing.T) {
	must(t, game.CheckSchema(strings.TrimSpace(string(read(t, "v1.schema.txt")))))
	if game.Version() != "1+ccb96ed7bceb" {
		t.Errorf("the version is %s", game.Version())
	}
}

func TestACheckpointIsReadWholeAndSavedAsItWas(t *testing.T) {
	for _, name := range []string{"v1.checkpoint", "v1.ended.checkpoint"} {
		var stored, saved corev1.Checkpoint
		must(t, checkpointFormat.Unpack(read(t, name), &stored))
		must(t, checkpointFormat.Unpack(save(t, restore(t, read(t, name))), &saved))
		if !proto.Equal(&stored, &saved) {
			t.Errorf("%s holds\n%v\nand is saved again as\n%v", name, &stored, &saved)
		}
	}
}

func TestACheckpointAndItsJournalGiveTheStoredHashes(t *testing.T) {
	server := restore(t, read(t, "v1.checkpoint"))
	for _, turn := range readLines[turn](t, "v1.journal.jsonl") {
		must(t, server.Replay(turn.Entry))
		if hashOf(server) != turn.Hash {
			t.Fatalf("after tick %d the hash is %s, want %s", server.Tick(), hashOf(server), turn.Hash)
		}
	}
	ended := restore(t, read(t, "v1.ended.checkpoint"))
	want := &sc.Result{Abandoned: true, Reason: "ended", Payload: []byte{1}, Players: []sc.PlayerResult{{Player: 1, Rank: 2, Score: -3 << 40, Payload: []byte{4}}}}
	if ended.Hash() != server.Hash() || !reflect.DeepEqual(ended.Result(), want) {
		t.Errorf("the last checkpoint has the hash %s and the result %+v", hashOf(ended), ended.Result())
	}
}

func TestACheckpointKeepsItsSeats(t *testing.T) {
	server := restore(t, read(t, "v1.checkpoint"))
	var got []string
	for _, seat := range server.Seats() {
		p, _ := server.Player(seat.Player)
		got = append(got, fmt.Sprintf("%d %s %s %d %q %v, follows %d", seat.Player, seat.Account, p.Name, p.Team, seat.Data, p.Status, p.Following))
	}
	want := []string{
		`1 ann Änn 0 "data" playing, follows 0`,
		`2 bob Bob 1 "" away, follows 0`,
		`3 cat Cat 0 "" playing, follows 1`,
		`5 eve Eve 1 "hold" joining, follows 0`,
		`6 fay Fay 0 "" expected, follows 0`,
	}
	if !slices.Equal(got, want) || server.Admit(sc.Seat{Player: 4}) == nil || !server.Backfill() || speed.Of(server) != 7 {
		t.Errorf("the seats are %q; player 4 has left for good, backfill is open and the asset is 7", got)
	}
}

func TestACheckpointKeepsWhatWasUnderWay(t *testing.T) {
	server := restore(t, read(t, "v1.checkpoint"))
	// A studio's database has these keys.
	if jobs := server.Jobs(); len(jobs) != 1 || jobs[0].Key != "m/look-up/1/ef2d127de37b942b" || string(jobs[0].Request) != "5" {
		t.Errorf("the unanswered jobs are %+v", jobs)
	}
	var answers []string
	for _, retry := range []sc.Request{{Player: 1, ID: 11}, {Player: 1, ID: 12}, {ID: 13}} {
		retry.Method, retry.Body = say.Name(), []byte("not read again")
		server.Request(retry, func(body []byte, err error) {
			var answer wrapperspb.StringValue
			must(t, proto.Unmarshal(body, &answer))
			answers = append(answers, fmt.Sprintf("%s, %v", answer.GetValue(), err))
		})
	}
	away := &direct{t: t, decoder: newDecoder(game)}
	must(t, server.Connect(2, away))
	for range 3 {
		must(t, server.Step())
	}
	if want := []string{"heard one, <nil>", ", say something", "heard two, <nil>"}; !slices.Equal(answers, want) {
		t.Errorf("the retries got %q, want %q", answers, want)
	}
	want := []string{
		`fired {"Number":15,"Text":""}`, `noted {"Number":150,"Text":"héllo"}`, `fired {"Number":16,"Text":""}`,
		`noted {"Number":160,"Text":"héllo"}`, `fired {"Number":17,"Text":""}`, `fired {"Number":18,"Text":""}`,
		`noted {"Number":170,"Text":"héllo"}`, // the first since the checkpoint
	}
	if !slices.Equal(away.events, want) {
		t.Errorf("the player who was away heard %q, want %q", away.events, want)
	}
}

// direct is a link straight to a decoder, which acknowledges nothing.
type direct struct {
	t *testing.T
	*decoder
	events []string
}

func (d *direct) SendDatagram(p []byte) error {
	d.events = append(d.events, d.decode(d.t, vector{Datagram: p}).Events...)
	return nil
}

func (d *direct) SendBaseline(p []byte)        { d.decode(d.t, vector{Baseline: p}) }
func (d *direct) PollDatagram() ([]byte, bool) { return nil, false }
func (d *direct) Budget(time.Duration) int     { return math.MaxInt }
func (d *direct) Close(why *sc.Refusal)        { d.t.Fatal(why) }
