package sessioncore

import (
	"math"
	"time"
)

// Local connects a host's own player, and returns their client. Call its Update in place of the server's: it
// steps the server, so an input applies on the tick that it is collected for, and its result is shown in that frame.
// [Server.Err] reports a panic.
func (s *Server) Local(player PlayerID, stage *Stage) *Client {
	link := &localLink{server: s}
	c := NewClient(stage, func(p []byte) { link.upload = append(link.upload[:0], p...) })
	link.client, c.host = c, link
	s.now.Mode |= ModeHost
	stage.now.Mode = s.now.Mode
	if err := s.Connect(player, link); err != nil {
		link.closed = true
	}
	return c
}

// localLink joins a server to a client in the same goroutine. The client is sent every tick and predicts nothing.
type localLink struct {
	server *Server
	client *Client
	upload []byte
	joined bool
	closed bool
}

func (l *localLink) Budget(time.Duration) int    { return math.MaxInt }
func (l *localLink) SendDatagram(p []byte) error { return l.client.Receive(p) }

func (l *localLink) Close(why *Refusal) {
	l.closed = true
	if !l.joined && why.Code == CodeResourceExhausted {
		panic(why) // the baseline is too large, and only Server.Err can say so
	}
}

func (l *localLink) PollDatagram() ([]byte, bool) {
	p := l.upload
	l.upload = l.upload[:0]
	return p, len(p) > 0
}

func (l *localLink) SendBaseline(p []byte) {
	b, err := l.server.game.OpenBaseline(p)
	if err != nil {
		panic(err) // an asset has changed on disk since the server read it
	}
	l.client.Apply(b)
	l.joined = true
}

func (l *localLink) update(elapsed time.Duration) {
	s, c := l.server, l.client
	ticks := s.accumulate(elapsed)
	for range ticks {
		if l.joined && !l.closed {
			c.tick, c.running = s.Tick()+1, true
			c.collectInput()
			c.firstInput, c.clock.inputAck = c.tick, 0
			c.upload(c.tick, 0)
		}
		if err := s.Step(); err != nil {
			break
		}
	}
	if !l.joined {
		return
	}
	c.running = false
	c.reconcile()
	c.clock.shown = float64(c.inbox.tick) - 1 + s.accumulated.Seconds()*float64(s.terms.TickRate)
	c.tick, c.time = c.inbox.tick, c.clock.shown
	now := renderTime{c.inbox.tick, c.clock.shown}
	c.counters.advance(elapsed)
	c.stage.present(elapsed, frameTimes{now, now})
}
