package main

import (
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// state is all that the codec is told: ranges and precision.
type state struct {
	Position      geom.Vec3 `net:"min=-128,max=128,step=1/256,interpolate"`
	Rotation      geom.Quat `net:"bits=10,interpolate"`
	Health, Flags uint8
}

type class = *sessioncore.Class[state, struct{}]

// traceGame is a game whose entities do what a trace says.
type traceGame struct {
	trace   *trace
	game    *sessioncore.Game
	classes []class                // by kind
	ids     []sessioncore.EntityID // by the trace's entity
}

func newTraceGame(t *trace) (p *traceGame, err error) {
	p = &traceGame{trace: t, ids: make([]sessioncore.EntityID, len(t.entities))}
	rules := sessioncore.Rules{Name: "trace", Version: "1", Tick: p.tick}
	for _, kind := range t.kinds {
		c := sessioncore.NewClass[state, struct{}](kind)
		p.classes, rules.Parts = append(p.classes, c), append(rules.Parts, c)
	}
	p.game, err = sessioncore.NewGame(rules)
	return p, err
}

// firstTick is the number of the server's tick that plays the trace's tick 0. It is one with a snapshot.
const firstTick = 2

func (p *traceGame) tick(server *sessioncore.Authority) {
	if server.Number < firstTick {
		return
	}
	frame := &p.trace.frames[server.Number-firstTick]
	for i := range frame.rows {
		row := &frame.rows[i]
		c := p.classOf(row.entity)
		if e, ok := c.Edit(server, p.ids[row.entity]); ok {
			*e.Global = row.state
		} else {
			p.ids[row.entity] = c.Spawn(server, 0, row.state, struct{}{}).ID
		}
	}
	for _, entity := range frame.ended {
		server.Destroy(p.ids[entity])
	}
}

func (p *traceGame) classOf(entity int) class { return p.classes[p.trace.entities[entity].kind] }

func (p *traceGame) start(links []*link) (*sessioncore.Server, error) {
	var cfg sessioncore.ServerConfig
	for i := range links {
		cfg.Roster = append(cfg.Roster, sessioncore.Seat{Player: sessioncore.PlayerID(i + 1)})
	}
	server, err := sessioncore.NewServer(p.game, cfg)
	for i := 0; err == nil && i < len(links); i++ {
		links[i].server = server
		err = server.Connect(sessioncore.PlayerID(i+1), links[i])
	}
	return server, err
}
