package main

import (
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"github.com/tickhall/tickhall/bench/internal/cpu"
	"github.com/tickhall/tickhall/sessioncore"
)

const (
	tickRate    = 60
	warmUpTicks = 60
	// headerBytes go with each datagram: IPv4 20, UDP 8, and for QUIC a short header with a 4-byte connection id
	// and a 2-byte packet number 7, a DATAGRAM frame 3 and the AEAD tag 16.
	headerBytes = 54
)

type report struct {
	Bytes     float64 `json:"bytes_per_client_second"`
	WireBytes float64 `json:"wire_bytes_per_client_second"`
	CPU       float64 `json:"cpu_us_per_snapshot"`
	// Staleness is the mean age of what a client knows of an entity, when each snapshot is due.
	Staleness  float64 `json:"staleness_ms"`
	UpBytes    float64 `json:"up_bytes_per_client_second"`
	Mismatches int     `json:"mismatches"`

	sent  uint64 // in all, to show that a timed run did the same work
	usage []sessioncore.Usage
}

type upload struct {
	tick uint32 // on which the server reads it
	data []byte
}

// lossy is one direction of a path.
type lossy struct {
	random *rand.Rand
	share  float64
	// burst is how many datagrams in a row each loss takes, and left how many more this one will.
	burst, left int
}

func (l *lossy) loses() bool {
	if l.left == 0 && l.random.Float64() < l.share/float64(l.burst) {
		l.left = l.burst
	}
	lost := l.left > 0
	l.left = max(l.left-1, 0)
	return lost
}

// link is one client's path. Without a client, it only plays back the uploads that one made earlier.
type link struct {
	server   *sessioncore.Server
	uploads  []upload
	read     int
	socket   []byte
	protocol uint32

	stage    *sessioncore.Stage
	client   *sessioncore.Client
	up, down lossy
	err      error
}

func (l *link) Budget(time.Duration) int       { return math.MaxInt }
func (l *link) Protocol() uint32               { return l.protocol }
func (l *link) Close(why *sessioncore.Refusal) { l.err = why }

func (l *link) SendDatagram(p []byte) error {
	l.socket = append(l.socket[:0], p...)
	if l.client != nil && !l.down.loses() {
		l.err = errors.Join(l.err, l.client.Receive(l.socket))
	}
	return nil
}

func (l *link) SendBaseline(p []byte) {
	if l.client == nil {
		return
	}
	baseline, err := l.stage.Game().OpenBaseline(p)
	l.err = errors.Join(l.err, err)
	if err == nil {
		l.client.Apply(baseline)
	}
}

func (l *link) PollDatagram() ([]byte, bool) {
	if l.read == len(l.uploads) || l.uploads[l.read].tick > l.server.Tick() {
		return nil, false
	}
	l.read++
	return l.uploads[l.read-1].data, true
}

// play runs the trace with real clients, checks what they decode, and returns what each uploaded.
func play(t *trace, o options) (*report, [][]upload, error) {
	clients, loss := o.Clients, o.Loss
	p, err := newTraceGame(t)
	if err != nil {
		return nil, nil, err
	}
	random, links := rand.New(rand.NewPCG(1, 1)), make([]*link, clients)
	for i := range links {
		l := &link{stage: sessioncore.NewStage(p.game), protocol: o.Protocol}
		l.up = lossy{random: random, share: loss, burst: o.Burst}
		l.down = l.up
		l.stage.NoInterpolation = true // nobody is watching
		l.client = sessioncore.NewClient(l.stage, func(datagram []byte) {
			if !l.up.loses() {
				l.uploads = append(l.uploads, upload{l.server.Tick() + 2 + uint32(i%8), slices.Clone(datagram)})
			}
		})
		links[i] = l
	}
	server, err := p.start(links)
	r, reference := &report{}, newReference(p)
	var warm sessioncore.ServerStats
	for err == nil && int(server.Tick())+1 < len(t.frames)+firstTick {
		if server.Tick()+1 == firstTick+warmUpTicks {
			warm = server.Stats()
		}
		err = server.Step()
		r.Mismatches += reference.note(server)
		for i := 0; i < len(links) && server.Tick()%2 == 0; i++ {
			links[i].client.Update(2 * time.Second / tickRate)
			r.Mismatches += reference.check(links[i].stage, server.Tick(), loss > 0)
			err = errors.Join(err, links[i].err)
		}
	}
	if err != nil {
		return nil, nil, err
	}
	stats, clientSeconds := server.Stats(), float64(clients*(len(t.frames)-warmUpTicks))/tickRate
	r.sent, r.usage = stats.Bytes, links[0].stage.Bandwidth()
	r.Bytes = math.Round(float64(stats.Bytes-warm.Bytes) / clientSeconds)
	r.WireBytes = r.Bytes + math.Round(float64(stats.Datagrams-warm.Datagrams)*headerBytes/clientSeconds)
	r.Staleness = math.Round(float64(reference.staleTicks)/float64(reference.checked)*1e5/tickRate) / 100
	uploads := make([][]upload, clients)
	for i, l := range links {
		uploads[i] = l.uploads
		r.UpBytes += float64(l.stage.Stats().BytesUp)
	}
	r.UpBytes = math.Round(r.UpBytes * tickRate / float64(clients*len(t.frames)))
	return r, uploads, nil
}

// time runs the server alone three times, with the same uploads, and keeps the fastest run, as the peer's script does.
func (r *report) time(t *trace, uploads [][]upload, protocol uint32) error {
	r.CPU = math.Inf(1)
	for range 3 {
		p, err := newTraceGame(t)
		if err != nil {
			return err
		}
		links := make([]*link, len(uploads))
		for i := range links {
			links[i] = &link{uploads: uploads[i], protocol: protocol}
		}
		server, err := p.start(links)
		runtime.GC()
		var start time.Duration
		for err == nil && int(server.Tick())+1 < len(t.frames)+firstTick {
			if server.Tick()+1 == firstTick+warmUpTicks {
				start = cpu.Used()
			}
			err = server.Step()
		}
		if err != nil {
			return err
		}
		snapshots := float64(len(t.frames)-warmUpTicks) / 2
		r.CPU = min(r.CPU, math.Round(float64(cpu.Used()-start)/snapshots/100)/10)
		if server.Stats().Bytes != r.sent {
			return errors.New("the timed run sent other bytes than the checked run")
		}
	}
	return nil
}
