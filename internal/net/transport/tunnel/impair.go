package tunnel

import (
	"context"
	"io"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/internal/net/transport"
)

const (
	// maxDelayed bounds the writes on their way in one direction. Another waits.
	maxDelayed = 1024
	// minResend is the least that a loss costs.
	minResend = 20 * time.Millisecond
)

// Impair puts a bad network under a tunnel. As on TCP, a write that is lost comes a round trip late, and holds up
// those behind it. A page may change the link at any time.
func Impair(pipe io.ReadWriteCloser, link *transport.Impairment) io.ReadWriteCloser {
	near, far := io.Pipe()
	p := &impaired{Reader: near, near: near, pipe: pipe}
	var life context.Context
	life, p.end = context.WithCancel(context.Background())
	p.up = delayLine{life, link, make(chan chunk, maxDelayed)}
	down := delayLine{life, link, make(chan chunk, maxDelayed)}
	go p.up.deliver(pipe)
	go func() {
		down.deliver(far)
		far.Close()
	}()
	go func() {
		_, _ = io.CopyBuffer(down, pipe, make([]byte, readBuffer)) // the tunnel takes any end for a loss
		close(down.chunks)
	}()
	return p
}

type impaired struct {
	io.Reader
	near, pipe io.Closer
	up         delayLine
	end        context.CancelFunc
}

func (p *impaired) Write(data []byte) (int, error) { return p.up.Write(data) }

func (p *impaired) Close() error {
	p.end()
	p.near.Close()
	return p.pipe.Close()
}

type chunk struct {
	data []byte
	due  time.Time
}

// delayLine is one direction.
type delayLine struct {
	life   context.Context
	link   *transport.Impairment
	chunks chan chunk
}

func (d delayLine) Write(data []byte) (int, error) {
	select {
	case d.chunks <- chunk{slices.Clone(data), time.Now().Add(d.link.Delay())}:
		return len(data), nil
	case <-d.life.Done():
		return 0, io.ErrClosedPipe
	}
}

func (d delayLine) deliver(to io.Writer) {
	for {
		select {
		case c, open := <-d.chunks:
			if !open || !d.await(c.due) {
				return
			}
			if _, err := to.Write(c.data); err != nil {
				return
			}
		case <-d.life.Done():
			return
		}
	}
}

// await waits for a chunk's first copy that is not lost.
func (d delayLine) await(due time.Time) bool {
	for ; ; due = due.Add(max(d.link.RTT, minResend)) {
		if left := time.Until(due); left > 0 && !wait.Sleep(d.life, left) {
			return false
		}
		if rand.Float64() >= d.link.Loss {
			return true
		}
	}
}
