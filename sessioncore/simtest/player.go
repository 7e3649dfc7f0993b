package simtest

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/base/engine"
	"github.com/tickhall/tickhall/sessioncore"
)

// Player is one client. Its fields may be changed between runs.
type Player struct {
	ID    sessioncore.PlayerID
	Stage *sessioncore.Stage
	Link  Link
	// FrameRate is frames a second, 60 at first.
	FrameRate float64
	// ClockRate is how fast the client's clock runs against the server's, 1 at first.
	ClockRate float64
	// AfterFrame, if set, runs after each frame.
	AfterFrame func()
	// Tap, if set, is shown every datagram and baseline that the server sends to this player.
	Tap func(payload []byte)
	// Closed says why the server dropped the connection, if it did.
	Closed *sessioncore.Refusal

	match                *Match
	spectator            *sessioncore.Spectator // or nil
	client               *sessioncore.Client
	conn                 *conn
	rand                 *rand.Rand
	lastFrame, nextFrame time.Duration
}

// Join connects a player, and admits their seat if the roster lacks it. A seat without a Player gets the next id.
// Set the stage up before the match runs again.
func (m *Match) Join(seat sessioncore.Seat, link Link) *Player {
	m.t.Helper()
	if seat.Player == 0 {
		seat.Player = 1
		for _, p := range m.Players {
			seat.Player = max(seat.Player, p.ID+1)
		}
	}
	if !slices.ContainsFunc(m.Server.Seats(), func(s sessioncore.Seat) bool { return s.Player == seat.Player }) {
		m.must(m.Server.Admit(seat))
	}
	return m.add(seat.Player, nil, link)
}

// Spectate connects a spectator, whose ID is 0. The delay is passed on to the game, and is not kept.
func (m *Match) Spectate(spectator sessioncore.Spectator, link Link) *Player {
	return m.add(0, &spectator, link)
}

func (m *Match) add(id sessioncore.PlayerID, spectator *sessioncore.Spectator, link Link) *Player {
	p := &Player{
		ID: id, spectator: spectator, Stage: sessioncore.NewStage(m.game), Link: link, FrameRate: 60, ClockRate: 1,
		match: m, rand: rand.New(rand.NewPCG(m.cfg.Seed, uint64(id)+1)), lastFrame: m.now,
	}
	p.nextFrame = m.now + time.Duration(p.rand.Int64N(int64(m.period())))
	p.client = sessioncore.NewClient(p.Stage, func(datagram []byte) {
		if p.conn != nil && p.conn.begun {
			p.conn.up.send(m.now, datagram)
		}
	})
	m.Players = append(m.Players, p)
	p.Reconnect()
	return p
}

// Reconnect gives the player a new connection. The server is not told that the old one has ended.
func (p *Player) Reconnect() {
	p.conn = &conn{player: p, up: pipe{link: &p.Link, rand: p.rand}, down: pipe{link: &p.Link, rand: p.rand}}
	p.Closed = nil
	var err error
	if p.spectator != nil {
		_, err = engine.ServerOf(p.match.Server).Observe(*p.spectator, p.conn)
	} else {
		err = p.match.Server.Connect(p.ID, p.conn)
	}
	if err != nil {
		p.conn = nil
		errors.As(err, &p.Closed)
	}
}

// Disconnect cuts the player's connection. Their client goes on running.
func (p *Player) Disconnect() {
	if p.conn != nil {
		p.match.Server.Disconnect(p.conn)
		p.conn = nil
	}
}

// Connected reports whether the player has a connection.
func (p *Player) Connected() bool { return p.conn != nil }

// Freeze stops the player's frames for d, as a hidden browser tab does.
func (p *Player) Freeze(d time.Duration) { p.nextFrame = p.match.now + d }

func (p *Player) frame() {
	m := p.match
	m.t.Helper()
	for p.conn != nil {
		arrived, ok := p.conn.down.receive(m.now)
		if !ok {
			break
		}
		if arrived.baseline {
			baseline, err := m.game.OpenBaseline(arrived.data)
			m.must(err)
			p.client.Apply(baseline)
			p.conn.begun = true
		} else if p.conn.begun {
			m.must(p.client.Receive(arrived.data))
		}
	}
	elapsed := m.now - p.lastFrame
	p.lastFrame, p.nextFrame = m.now, m.now+time.Duration(float64(time.Second)/p.FrameRate)
	p.client.Update(time.Duration(float64(elapsed) * p.ClockRate))
	if p.AfterFrame != nil {
		p.AfterFrame()
	}
}

// Call makes a request as a player, and runs the match until the answer is back.
func Call[Req, Resp proto.Message](p *Player, method *sessioncore.Method[Req, Resp], request Req) (response Resp, err error) {
	m := p.match
	m.t.Helper()
	body, err := proto.Marshal(request)
	m.must(err)
	m.requests++
	call, answered := sessioncore.Request{Player: p.ID, ID: m.requests, Method: method.Name(), Body: body}, false
	m.after(p.Link.RTT/2, func() {
		m.Server.Request(call, func(answer []byte, refusal error) {
			body, err = answer, refusal
			m.after(p.Link.RTT/2, func() { answered = true })
		})
	})
	m.RunUntil(p.Link.RTT+2*time.Second, func() bool { return answered })
	if err != nil {
		return response, err
	}
	response = response.ProtoReflect().New().Interface().(Resp)
	return response, proto.Unmarshal(body, response)
}

// conn is the server's link to a player.
type conn struct {
	player   *Player
	up, down pipe
	begun    bool // the client has applied its first baseline
}

func (c *conn) Budget(interval time.Duration) int { return c.down.budget(c.player.match.now, interval) }

func (c *conn) Protocol() uint32 { return cmp.Or(c.player.Link.Protocol, engine.Protocol) }

func (c *conn) SendDatagram(p []byte) error {
	c.tap(p)
	c.down.send(c.player.match.now, p)
	return nil
}

func (c *conn) SendBaseline(p []byte) {
	c.tap(p)
	c.down.sendReliably(c.player.match.now, p)
}

func (c *conn) tap(p []byte) {
	if c.player.Tap != nil {
		c.player.Tap(p)
	}
}

func (c *conn) PollDatagram() ([]byte, bool) {
	p, ok := c.up.receive(c.player.match.now)
	return p.data, ok
}

func (c *conn) Close(why *sessioncore.Refusal) {
	if c.player.conn == c {
		c.player.conn, c.player.Closed = nil, why
	}
}
