package sessioncore_test

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/tickhall/tickhall/internal/testkit/testmem"
	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
	"github.com/tickhall/tickhall/sessioncore/internal/pack"
)

// These are the limits of a game and a match. Those of a connection are in limits_conn_test.go.

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func gameOf(parts ...sc.Part) (*sc.Game, error) {
	return sc.NewGame(sc.Rules{Name: "test", Version: "1", Parts: parts})
}

func emptyServer(t *testing.T, game *sc.Game) *sc.Server {
	t.Helper()
	server, err := sc.NewServer(game, sc.ServerConfig{KeepEmpty: true})
	if err != nil {
		t.Fatal(err)
	}
	return server
}

// edited returns the server that a checkpoint gives after a change, which can stand for months of play.
func edited(t *testing.T, game *sc.Game, from *sc.Server, edit func(*corev1.Checkpoint)) *sc.Server {
	t.Helper()
	format, c := pack.Format{Magic: "THCP", Version: 1, MaxBytes: 1 << 20}, &corev1.Checkpoint{}
	if err := format.Unpack(must(from.Checkpoint()), c); err != nil {
		t.Fatal(err)
	}
	edit(c)
	server, err := sc.Restore(game, must(format.Pack(c)), sc.RestoreConfig{})
	if err != nil {
		t.Fatal(err)
	}
	return server
}

// atAndPast fails the test unless what was tried at a limit worked, and what was tried past it was refused with want.
func atAndPast(t *testing.T, at, past error, want string) {
	t.Helper()
	if at != nil {
		t.Errorf("at the limit: %v", at)
	}
	if past == nil || !strings.Contains(past.Error(), want) {
		t.Errorf("past the limit: got %v, want %q", past, want)
	}
}

func TestLimitSizeOfAGame(t *testing.T) {
	t.Parallel()
	events := func(n int) (parts []sc.Part) {
		for i := range n {
			parts = append(parts, sc.NewEvent[struct{}](fmt.Sprint(i)))
		}
		return parts
	}
	type (
		text struct {
			S string `net:"len=1"`
		}
		list[T any] struct {
			Items []T `net:"len=4095"`
		}
	)
	// A uint8 takes at most 10 bits. An entity's header takes 72 and two cells, and an input's lag 51.
	for name, c := range map[string]struct {
		at, past []sc.Part
		want     string
	}{
		"parts":  {events(1024), events(1025), "can have 1024"},
		"entity": {[]sc.Part{class[struct{ A [854]uint8 }]()}, []sc.Part{class[struct{ A [855]uint8 }]()}, "a datagram has room for 1076"},
		"event":  {[]sc.Part{sc.NewEvent[struct{ A [861]uint8 }]("e")}, []sc.Part{sc.NewEvent[struct{ A [862]uint8 }]("e")}, "room for 1076"},
		"input":  {[]sc.Part{sc.NewInput[struct{ A [856]uint8 }]()}, []sc.Part{sc.NewInput[struct{ A [857]uint8 }]()}, "room for 1076"},
		"state": {
			[]sc.Part{sc.NewMatchState[struct {
				A list[[8]text]
				B [13]bool
			}]("s")},
			[]sc.Part{sc.NewMatchState[struct {
				A list[[8]text]
				B [14]bool
			}]("s")},
			"over 65536 numbers",
		},
	} {
		t.Run(name, func(t *testing.T) {
			_, at := gameOf(c.at...)
			_, past := gameOf(c.past...)
			atAndPast(t, at, past, c.want)
		})
	}
}

func TestLimitRatesAndRewind(t *testing.T) {
	t.Parallel()
	game := variant{}.game()
	for want, cfgs := range map[string][2]sc.ServerConfig{
		"must be 1 to 240":        {{TickRate: 240, SendRate: 1}, {TickRate: 241}},
		"the send rate no higher": {{TickRate: 1, SendRate: 1}, {TickRate: 1, SendRate: 2}},
		"at most 1s":              {{MaxRewind: time.Second, SendRate: 1}, {MaxRewind: time.Second + 1}},
	} {
		server, at := sc.NewServer(game, cfgs[0])
		if at == nil {
			_, at = sc.Restore(game, must(server.Checkpoint()), sc.RestoreConfig{})
		}
		_, past := sc.NewServer(game, cfgs[1])
		atAndPast(t, at, past, want)
	}
}

func TestLimitCatchUpAfterAStall(t *testing.T) {
	t.Parallel()
	server, _ := sc.NewServer(variant{}.game(), sc.ServerConfig{TickRate: 20})
	const ms = time.Millisecond
	for _, step := range []struct {
		elapsed time.Duration
		tick    uint32
	}{{40 * ms, 0}, {10 * ms, 1}, {-time.Second, 1}, {250 * ms, 6}, {time.Hour, 11}} {
		if err := server.Update(step.elapsed); err != nil || server.Tick() != step.tick {
			t.Errorf("after %v more it is on tick %d, want %d (%v)", step.elapsed, server.Tick(), step.tick, err)
		}
	}
}

func TestLimitTicksInAMatch(t *testing.T) {
	t.Parallel()
	game := variant{}.game()
	server := edited(t, game, emptyServer(t, game), func(c *corev1.Checkpoint) { c.Tick = 1<<31 - 2 })
	for _, ended := range []bool{false, true} {
		if err := server.Step(); err != nil || (server.Result() != nil) != ended {
			t.Errorf("on tick %d the result is %+v (%v)", server.Tick(), server.Result(), err)
		}
	}
}

func TestLimitEntities(t *testing.T) {
	dots, perTick := sc.NewClass[struct{}, struct{}]("dot"), 1
	game := sc.MustGame(sc.Rules{Name: "test", Version: "1", Parts: []sc.Part{dots}, Tick: func(server *sc.Authority) {
		for range perTick {
			dots.Spawn(server, 0, struct{}{}, struct{}{})
		}
	}})
	old := edited(t, game, emptyServer(t, game), func(c *corev1.Checkpoint) { c.LastEntity = 1<<30 - 2 })
	atAndPast(t, old.Step(), old.Step(), "spawns at most 1073741823")

	server := emptyServer(t, game)
	perTick = 1 << 18
	at := server.Step()
	perTick = 1
	atAndPast(t, at, server.Step(), "holds at most 262144")
}

// padded returns a match whose checkpoint and baselines are larger by so many bytes.
func padded(game *sc.Game, bytes int) *sc.Server {
	return must(sc.NewServer(game, sc.ServerConfig{Roster: []sc.Seat{{Player: 1}}, Settings: map[string]string{"": strings.Repeat("x", bytes)}}))
}

// paddingFor returns the padding that brings a packed message to a size. Past 2 MiB, lengths take four bytes each.
func paddingFor(size int, packed func(padding int) []byte) int {
	const sample = 2 << 20
	return sample + size - int(binary.LittleEndian.Uint32(packed(sample)[5:]))
}

func TestLimitSizeOfACheckpoint(t *testing.T) {
	game := variant{}.game()
	most := paddingFor(64<<20, func(padding int) []byte { return must(padded(game, padding).Checkpoint()) })
	_, at := sc.Restore(game, must(padded(game, most).Checkpoint()), sc.RestoreConfig{})
	server := padded(game, most+1)
	_, past := server.Checkpoint()
	atAndPast(t, errors.Join(at, server.Step()), past, "keep less state")
}

// doorstep is a link that keeps only its baseline, or why it was closed.
type doorstep struct {
	baseline []byte
	closed   error
}

func (*doorstep) Budget(time.Duration) int     { return 0 }
func (*doorstep) SendDatagram([]byte) error    { return nil }
func (*doorstep) PollDatagram() ([]byte, bool) { return nil, false }
func (d *doorstep) SendBaseline(p []byte)      { d.baseline = p }
func (d *doorstep) Close(why *sc.Refusal)      { d.closed = why }

func TestLimitSizeOfABaseline(t *testing.T) {
	game := variant{}.game()
	join := func(padding int) (d doorstep) {
		server := padded(game, padding)
		if err := errors.Join(server.Connect(1, &d), server.Step(), server.Step()); err != nil {
			t.Fatal(err)
		}
		return d
	}
	most := paddingFor(32<<20, func(padding int) []byte { return join(padding).baseline })
	_, at := game.OpenBaseline(join(most).baseline)
	past := join(most + 1)
	atAndPast(t, at, past.closed, "fewer entities")
	if past.baseline != nil || sc.CodeOf(past.closed) != sc.CodeResourceExhausted {
		t.Errorf("past the limit, %d bytes were sent and the code is %d", len(past.baseline), sc.CodeOf(past.closed))
	}
	host := padded(game, most+1)
	host.Local(1, sc.NewStage(game)).Update(time.Second / 10)
	atAndPast(t, nil, host.Err(), "fewer entities")
}

func TestLimitSeats(t *testing.T) {
	t.Parallel()
	server := emptyServer(t, variant{}.game())
	const highest = 1<<20 - 1
	name := strings.Repeat("é", 32)
	atAndPast(t, server.Admit(sc.Seat{Player: highest, Name: name}), server.Admit(sc.Seat{Player: highest + 1}), "from 1 to 1048575")
	atAndPast(t, server.Admit(sc.Seat{Player: 1, Team: 1023, Name: name + "é"}), server.Admit(sc.Seat{Player: 2, Team: 1024}), "from 0 to 1023")
	if sc.CodeOf(server.Admit(sc.Seat{Player: 1})) != sc.CodeAlreadyExists || sc.CodeOf(server.Admit(sc.Seat{})) != sc.CodeInvalidArgument {
		t.Error("a taken or a zero id was admitted")
	}
	var at error
	for player := range sc.PlayerID(1022) {
		at = errors.Join(at, server.Admit(sc.Seat{Player: player + 2}))
	}
	atAndPast(t, errors.Join(at, server.Step()), server.Admit(sc.Seat{Player: 5000}), "at most 1024 seats")
	whole, _ := server.Player(highest)
	if cut, _ := server.Player(1); whole.Name != name || cut.Name != name {
		t.Errorf("names of 64 and 66 bytes became %q and %q", whole.Name, cut.Name)
	}
}

func TestLimitJobs(t *testing.T) {
	t.Parallel()
	const mostJSON = 256 << 10
	var s script
	var done []error
	echo := sc.NewJob[string, string]("echo")
	game := sc.MustGame(sc.Rules{Name: "test", Version: "1", Tick: s.tick, Parts: []sc.Part{echo.With(sc.JobRules[string, string]{
		Run:  func(context.Context, sc.JobInfo, string) (string, error) { return "", nil },
		Done: func(_ *sc.Authority, _, _ string, err error) { done = append(done, err) },
	})}})
	// fill starts n jobs with requests of size bytes, and then one of the size last.
	fill := func(n, size, last int, want string) *sc.Server {
		server := emptyServer(t, game)
		s.next = func(server *sc.Authority) {
			var at error
			for range n {
				at = errors.Join(at, echo.Start(server, strings.Repeat("x", size-2)))
			}
			atAndPast(t, at, echo.Start(server, strings.Repeat("x", last-2)), want)
		}
		_ = server.Step()
		return server
	}
	fill(1, mostJSON, mostJSON+1, "over the limit of 262144")
	fill(32, mostJSON, 2, "8388608 bytes between them")
	server := fill(1024, 2, 2, "at most 1024 unanswered")

	work, answer := server.Jobs(), []byte(`"`+strings.Repeat("x", mostJSON-2)+`"`)
	server.Answer(work[0], answer, nil)
	server.Answer(work[1], append(answer, ' '), nil)
	server.Answer(work[2], nil, errors.New(strings.Repeat("x", 1025)))
	if err := server.Step(); err != nil || len(done) != 3 || len(done[2].Error()) != 1024 {
		t.Fatalf("%d jobs are done (%v)", len(done), err)
	}
	atAndPast(t, done[0], done[1], "over the limit of 262144")
}

// repeater returns a match with two players, whose one method answers with the text, and doubles a plus in it.
// It refuses a text that starts with "no". ran counts its calls.
func repeater(t *testing.T, ran *int) (server *sc.Server, call func(player sc.PlayerID, id uint64, text string) *error) {
	game, _ := gameOf(say.With(func(_ *sc.Authority, _ sc.PlayerID, request text) (text, error) {
		*ran++
		if strings.HasPrefix(request.GetValue(), "no") {
			return nil, errors.New(request.GetValue())
		}
		return wrapperspb.String(strings.Replace(request.GetValue(), "+", "++", 1)), nil
	}))
	server = emptyServer(t, game)
	connect(t, server, 1, 1)
	connect(t, server, 2, 1)
	_ = server.Step()
	return server, func(player sc.PlayerID, id uint64, text string) *error {
		body, _ := proto.Marshal(wrapperspb.String(text))
		result := errors.New("no answer came")
		server.Request(sc.Request{Player: player, ID: id, Method: say.Name(), Body: body}, func(_ []byte, err error) { result = err })
		return &result
	}
}

func TestLimitSizeOfARequest(t *testing.T) {
	t.Parallel()
	server, call := repeater(t, new(int))
	most := strings.Repeat("x", 16<<10-3) // the message's own bytes are 3
	at, past, longAnswer := call(1, 0, most), call(1, 0, most+"x"), call(1, 0, "+"+most[1:])
	reason := "no" + strings.Repeat("é", 511)
	whole, cut := call(1, 0, reason), call(1, 0, reason+"é")
	_ = server.Step()
	atAndPast(t, *at, *past, "send at most 16384")
	atAndPast(t, *at, *longAnswer, "over 16384 bytes")
	if (*whole).Error() != reason || (*cut).Error() != reason {
		t.Errorf("reasons of 1,024 and 1,026 bytes came with %d and %d", len((*whole).Error()), len((*cut).Error()))
	}
}

func TestLimitRateOfRequests(t *testing.T) {
	t.Parallel()
	for player, allowed := range map[sc.PlayerID]struct{ burst, perSecond, retriable int }{1: {32, 20, 32}, 0: {256, 100, 1024}} {
		ran, lastID := 0, uint64(0)
		server, call := repeater(t, &ran)
		wait := func(ticks int) {
			for range ticks {
				_ = server.Step()
			}
		}
		calls := func(n int) {
			for range n {
				lastID++
				call(player, lastID, "")
			}
		}
		calls(allowed.burst)
		past, other := call(player, 0, ""), call(2, 0, "")
		wait(61)
		if ran != allowed.burst+1 || sc.CodeOf(*past) != sc.CodeResourceExhausted || *other != nil {
			t.Errorf("player %d: %d ran; one more got %v, and another player %v", player, ran, *past, *other)
		}
		ran = 0
		calls(2 * allowed.perSecond)
		wait(180)
		if ran < allowed.perSecond || ran > allowed.perSecond+1 {
			t.Errorf("player %d: %d more ran a second later", player, ran)
		}

		oldest := lastID + 1
		for range allowed.retriable / allowed.burst {
			calls(allowed.burst)
			wait(180)
		}
		ran = 0
		call(player, oldest, "")
		calls(1)
		call(player, oldest, "")
		wait(1)
		if ran != 2 {
			t.Errorf("player %d: of a retry that is remembered, a new call and a retry that is forgotten, %d ran", player, ran)
		}
	}
}

func TestLimitRateOfRequestsLeavesRoomToRetryThem(t *testing.T) {
	t.Parallel()
	const burst = 32
	ran := 0
	server, call := repeater(t, &ran)
	for id := range uint64(burst) {
		call(1, id+1, "")
	}
	_ = server.Step()
	fresh, retries := call(1, burst+1, ""), make([]*error, burst+1)
	for i := range retries {
		retries[i] = call(1, uint64(i%burst+1), "")
	}
	_ = server.Step()
	atAndPast(t, *retries[0], *fresh, "too many requests")
	atAndPast(t, *retries[burst-1], *retries[burst], "too many requests")
	if ran != burst {
		t.Errorf("%d ran", ran)
	}
}

func TestLimitAssetsKept(t *testing.T) {
	t.Parallel()
	parsed := 0
	game, _ := gameOf(sc.NewAsset[int]("level").With(sc.AssetRules[int]{
		Read:  func(settings map[string]string) ([]byte, error) { return []byte(settings["seed"]), nil },
		Parse: func([]byte) (int, error) { parsed++; return 0, nil },
	}))
	load := func(seeds ...int) int {
		for _, seed := range seeds {
			_, _ = sc.NewServer(game, sc.ServerConfig{Settings: map[string]string{"seed": fmt.Sprint(seed)}})
		}
		return parsed
	}
	for seed := range 64 {
		load(seed)
	}
	if again, past := load(0), load(64, 0, 1); again != 64 || past != 66 {
		t.Errorf("64 levels were parsed %d times, and after one more and the one longest unused, %d times", again, past)
	}
}

// A claim is believed as far as the format's limit, and as far as an LZ4 block of that length can grow.
func TestLimitSizeThatABlockClaims(t *testing.T) {
	game := variant{}.game()
	for magic, format := range map[string]struct {
		limit uint32
		open  func([]byte) error
	}{
		"THCP": {64 << 20, func(p []byte) error { _, err := sc.Restore(game, p, sc.RestoreConfig{}); return err }},
		"THBL": {32 << 20, func(p []byte) error { _, err := game.OpenBaseline(p); return err }},
	} {
		claim := func(size uint32, blockBytes int) []byte {
			return slices.Concat(binary.LittleEndian.AppendUint32([]byte(magic+"\x01"), size), make([]byte, 4+blockBytes))
		}
		for _, p := range [][]byte{claim(1<<32-1, 10), claim(format.limit, 10), claim(format.limit+1, 1<<20)} {
			testmem.Within(t, 1<<20, func() { atAndPast(t, nil, format.open(p), "claims to hold") })
		}
		atAndPast(t, nil, format.open(claim(format.limit, 1<<20)), "damaged or cut short") // so the claim itself passed
	}
}
