package replay

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/tickhall/tickhall/sessioncore"
)

const (
	// maxWaiting is how many seconds of a match may wait for the disk. Past that, its recording stops.
	maxWaiting = 60
	// closeTimeout is how long a process that is stopping waits for the disk.
	closeTimeout = 5 * time.Second
)

// Recorder writes the replays of a process's matches.
type Recorder struct {
	game    *sessioncore.Game
	log     *slog.Logger
	dir     *directory
	create  func(path string) (io.WriteCloser, error)
	writers sync.WaitGroup
}

// NewRecorder makes dir if need be. It deletes the oldest replays there to stay within maxBytes.
func NewRecorder(game *sessioncore.Game, dir string, maxBytes int64, log *slog.Logger) (*Recorder, error) {
	if err := checkWritable(dir); err != nil {
		return nil, fmt.Errorf("cannot record replays: %w; give a directory that this user can write to", err)
	}
	return &Recorder{game: game, log: log, dir: newDirectory(dir, maxBytes), create: func(path string) (io.WriteCloser, error) {
		return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600) // it holds accounts, and all that is hidden
	}}, nil
}

func checkWritable(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	probe, err := os.CreateTemp(dir, ".probe")
	if err != nil {
		return err
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

// Close waits for the recordings that have ended to reach the disk.
func (r *Recorder) Close() {
	done := make(chan struct{})
	go func() {
		r.writers.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(closeTimeout):
		r.log.Warn("stopping before every replay is written, as the disk or a match hangs")
	}
}

// Recording is one part in the making. Its methods are for the goroutine that owns the server, and never wait: they
// copy bytes, and another goroutine packs and writes them.
type Recording struct {
	server  *sessioncore.Server
	log     *slog.Logger
	records []byte
	sent    uint32 // the tick of the last batch
	batches chan<- []byte
}

// Begin records a match from its present state on. Pass it each entry of the server's journal.
func (r *Recorder) Begin(match string, epoch uint64, server *sessioncore.Server) *Recording {
	header := Header{r.game.Name(), r.game.Version(), match, epoch, time.Now().UTC().Truncate(time.Second), server.Tick()}
	batches, log := make(chan []byte, maxWaiting), r.log.With("match", match, "epoch", epoch)
	checkpoint, err := server.Checkpoint() // first, since a panic must leave no writer waiting
	if err != nil {
		log.Warn("a match is too large to record, and plays on", "error", err)
		return &Recording{}
	}
	r.writers.Go(func() {
		if err := r.write(filepath.Join(r.dir.path, header.fileName()), batches); err != nil {
			log.Warn("a replay stops here, and the match plays on", "error", err)
		}
		for range batches { //nolint:revive // what comes after a failure is dropped
		}
	})
	g := &Recording{server: server, log: log, batches: batches}
	text, _ := json.Marshal(header) // strings, numbers and the present time cannot fail
	g.add(kindHeader, text)
	g.add(kindCheckpoint, checkpoint)
	g.send()
	return g
}

// Write adds an entry of the journal.
func (g *Recording) Write(entry []byte) {
	if g.batches != nil {
		g.add(kindTurn, entry)
	}
}

func (g *Recording) add(kind byte, body []byte) {
	if len(body) <= maxBytes(kind) {
		g.records = appendRecord(g.records, kind, body)
		return
	}
	g.log.Warn("a replay stops here, because a record is too large to read back; the match plays on", "bytes", len(body), "limit", maxBytes(kind))
	g.send()
	g.stop()
}

func (g *Recording) addHash() {
	g.add(kindHash, binary.LittleEndian.AppendUint64(nil, g.server.Hash()))
}

// AfterTick is to be called between ticks.
func (g *Recording) AfterTick() {
	if g.batches != nil && g.server.Tick()-g.sent >= uint32(g.server.TickRate()) {
		g.addHash()
		g.send()
	}
}

// End completes the part. After a panic, its last turn is the one that panicked.
func (g *Recording) End() {
	if g.batches == nil {
		return
	}
	defer g.stop()
	if _, panicked := errors.AsType[*sessioncore.PanicError](g.server.Err()); !panicked {
		g.addHash()
	}
	g.add(kindEnd, nil)
	g.send()
}

func (g *Recording) send() {
	if g.batches == nil {
		return
	}
	select {
	case g.batches <- g.records:
		g.records, g.sent = make([]byte, 0, len(g.records)*5/4), g.server.Tick()
	default:
		g.log.Warn("a replay stops here, because the disk does not keep up; the match plays on")
		g.stop()
	}
}

func (g *Recording) stop() {
	if g.batches != nil {
		close(g.batches)
		g.batches = nil
	}
}

// write puts each batch on disk as it comes, so that a crash loses about a second.
func (r *Recorder) write(path string, batches <-chan []byte) (err error) {
	packed := bytes.NewBuffer(append([]byte(magic), formatVersion))
	packer, err := newPacker(packed)
	if err != nil {
		return err
	}
	var file io.WriteCloser
	defer func() {
		if file != nil {
			err = errors.Join(err, r.dir.use(file.Close))
		}
	}()
	flush := func() (err error) {
		if file == nil {
			if file, err = r.create(path); err != nil {
				file = nil
				return err
			}
		}
		_, err = packed.WriteTo(file)
		return err
	}
	for batch := range batches {
		_, err := packer.Write(batch)
		err = errors.Join(err, packer.Flush(), r.dir.store(int64(packed.Len()), flush))
		if err != nil {
			return err
		}
	}
	return errors.Join(packer.Close(), r.dir.store(int64(packed.Len()), flush))
}
