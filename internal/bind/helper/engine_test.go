package helper

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/bind/bridge"
	"github.com/tickhall/tickhall/internal/bind/layout"
	"github.com/tickhall/tickhall/internal/bind/model"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
)

var testModel = model.Of(testgame.Game)

// process is this test program, run as a helper.
type process struct {
	*exec.Cmd
	Address
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func startProcess(t *testing.T) process {
	p := process{Cmd: exec.Command(os.Args[0], "helper")}
	p.Stderr = os.Stderr
	stdout := must(p.StdoutPipe())
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.crash)
	if err := json.NewDecoder(stdout).Decode(&p.Address); err != nil {
		t.Fatal(err)
	}
	return p
}

func (p process) crash() {
	_ = p.Process.Kill() // it may have ended
	_ = p.Wait()
}

func (a Address) dial(t *testing.T) net.Conn {
	conn := must(net.Dial("tcp", fmt.Sprint("127.0.0.1:", a.Port)))
	t.Cleanup(func() { conn.Close() })
	return conn
}

// testEngine is a binding, written from docs/contributors/bridge.md.
type testEngine struct {
	t       *testing.T
	helper  process
	conn    net.Conn
	reader  *bufio.Reader
	memento string
	lastID  uint64
	pending map[uint64]call
	// heard has every message that was not taken yet.
	heard []message

	moveX     float64
	lastFrame time.Time
	head      []byte
	pawns     [][]byte
	events    int
	despawns  [][]byte
}

func newEngine(t *testing.T) *testEngine {
	e := &testEngine{t: t, pending: map[uint64]call{}, lastFrame: time.Now()}
	e.start()
	return e
}

func (e *testEngine) start() {
	e.helper = startProcess(e.t)
	if answer := e.greet(hello{e.helper.Secret, testModel.Game, testModel.Schema, e.memento}); answer.Error != nil {
		e.t.Fatal(answer.Error)
	}
	for _, c := range e.pending {
		c.Again = true
		e.send(c)
	}
}

func (e *testEngine) greet(h hello) (answer message) {
	e.conn = e.helper.dial(e.t)
	e.reader = bufio.NewReader(e.conn)
	e.decode(e.exchange(helloRequest, must(json.Marshal(h))), &answer)
	return answer
}

func packet(kind byte, body []byte) []byte {
	return append(append(binary.LittleEndian.AppendUint32(nil, uint32(1+len(body))), kind), body...)
}

func (e *testEngine) exchange(kind byte, body []byte) []byte {
	must(e.conn.Write(packet(kind, body)))
	var length [4]byte
	must(io.ReadFull(e.reader, length[:]))
	response := make([]byte, binary.LittleEndian.Uint32(length[:]))
	must(io.ReadFull(e.reader, response))
	return response
}

func (e *testEngine) decode(text []byte, into any) {
	e.t.Helper()
	if err := json.Unmarshal(text, into); err != nil {
		e.t.Fatalf("%v in %s", err, text)
	}
}

func (e *testEngine) send(c call) {
	var answer message
	e.pending[c.ID] = c
	e.decode(e.exchange(callRequest, must(json.Marshal(c))), &answer)
	e.hear(answer)
}

func (e *testEngine) hear(m message) {
	if m.Memento != "" {
		e.memento = m.Memento
	}
	if m.Pending {
		return
	}
	if m.Notice == "" {
		delete(e.pending, m.ID)
	}
	e.heard = append(e.heard, m)
}

// begin makes a call whose arguments are a format for JSON.
func (e *testEngine) begin(name, format string, args ...any) uint64 {
	e.lastID++
	e.send(call{ID: e.lastID, Call: name, Args: fmt.Appendf(nil, format, args...)})
	return e.lastID
}

func (e *testEngine) update() {
	elapsed := time.Since(e.lastFrame)
	e.lastFrame = e.lastFrame.Add(elapsed)
	body := make([]byte, 8+testModel.Records.Input.Size)
	binary.LittleEndian.PutUint64(body, math.Float64bits(elapsed.Seconds()))
	binary.LittleEndian.PutUint64(body[8:], math.Float64bits(e.moveX))
	frame := e.exchange(updateRequest, body)
	section := func(size int) (records [][]byte) {
		count := binary.LittleEndian.Uint32(frame)
		frame = frame[4:]
		for range count {
			records, frame = append(records, frame[:size]), frame[size:]
		}
		return records
	}
	e.head, frame = frame[:testModel.Head.Size], frame[testModel.Head.Size:]
	e.pawns = section(testModel.Records.Classes[0].Size)
	section(testModel.Records.Classes[1].Size)
	e.events += len(section(testModel.Records.EventSize))
	e.despawns = append(e.despawns, section(testModel.Despawn.Size)...)
	if len(frame) > 0 {
		var messages []message
		e.decode(frame, &messages)
		for _, m := range messages {
			e.hear(m)
		}
	}
}

// at returns a record from one of its fields on.
func at(record []byte, shape *layout.Shape, path ...string) []byte {
	for _, f := range shape.Fields {
		if len(path) > 0 && f.Name == path[0] {
			return at(record[f.Offset:], f.Shape, path[1:]...)
		}
	}
	return record
}

func (e *testEngine) headField(name string) uint32 {
	return binary.LittleEndian.Uint32(at(e.head, testModel.Head, name))
}

func (e *testEngine) state() bridge.State { return bridge.State(e.headField("State")) }

// own returns the player's pawn from a field on, or nil.
func (e *testEngine) own(path ...string) []byte {
	shape := testModel.Records.Classes[0].Shape
	for _, pawn := range e.pawns {
		if at(pawn, shape, "entity", "Owned")[0] == 1 {
			return at(pawn, shape, path...)
		}
	}
	return nil
}

func (e *testEngine) until(what string, done func() bool) {
	e.t.Helper()
	testgame.Eventually(e.t, what, func() bool {
		e.update()
		return done()
	})
}

func (e *testEngine) take(what string, wanted func(message) bool) (found message) {
	e.t.Helper()
	e.until(what, func() bool {
		for i, m := range e.heard {
			if wanted(m) {
				found, e.heard = m, append(e.heard[:i], e.heard[i+1:]...)
				return true
			}
		}
		return false
	})
	return found
}

func (e *testEngine) answer(id uint64) message {
	e.t.Helper()
	return e.take("a call is answered", func(m message) bool { return m.ID == id && m.Notice == "" })
}

// await returns the fields of a call's answer, which must be no failure.
func (e *testEngine) await(id uint64) (value map[string]any) {
	e.t.Helper()
	m := e.answer(id)
	if m.Error != nil {
		e.t.Fatal(m.Error)
	}
	e.decode(m.Value, &value)
	return value
}

func (e *testEngine) do(name, format string, args ...any) map[string]any {
	e.t.Helper()
	return e.await(e.begin(name, format, args...))
}

// notice waits for one for whose fields wanted holds. That may be nil.
func (e *testEngine) notice(name string, wanted func(map[string]any) bool) (value map[string]any) {
	e.t.Helper()
	e.take("the notice "+name+" comes", func(m message) bool {
		if m.Notice != name {
			return false
		}
		value = nil
		e.decode(m.Value, &value)
		return wanted == nil || wanted(value)
	})
	return value
}

// add returns the pawn's new total.
func (e *testEngine) add(n int) (total int) {
	e.t.Helper()
	m := e.answer(e.begin("request", `{"method": "Add", "message": %d}`, n))
	if m.Error != nil {
		e.t.Fatal(m.Error)
	}
	e.decode(m.Value, &total)
	return total
}
