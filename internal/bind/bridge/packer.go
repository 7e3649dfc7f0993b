package bridge

import (
	"reflect"
	"slices"

	"github.com/tickhall/tickhall/internal/base/untyped"
	"github.com/tickhall/tickhall/internal/bind/layout"
	"github.com/tickhall/tickhall/sessioncore"
)

// Packer is a client for an engine that polls, and reads each frame as the records of package layout.
type Packer struct {
	*Client
	// Input is the record that each tick takes. The engine writes it.
	Input []byte

	// What the last Update left to be read.
	Head     Head
	Entities [][]byte // by class, and by ascending id
	Events   []byte
	Despawns []Despawn
	Contents layout.Contents
	Messages []Message

	layout  *layout.Game
	mailbox Mailbox
	// serials are those of this frame and of the one before, in the order of the records.
	serials, earlier []uint64
}

// Head is what a packed frame starts with.
type Head struct {
	Frame
	Ticks      uint32 `doc:"How many ticks took the input in this frame. Hold a press until one has."`
	Rearranged bool   `doc:"An entity has come, gone or changed its place among the records since the frame before."`

	RTTSeconds  float64 `doc:"The round trip, as the game feels it."`
	Loss        float64 `doc:"The share of the server's recent datagrams that did not arrive in order."`
	Corrections uint64  `doc:"Rollbacks after a wrong prediction, in this match so far."`
}

// Despawn says why an entity is in this frame no more. One that has none is gone with its match.
type Despawn struct {
	Serial uint64
	Reason sessioncore.DespawnReason
}

// NewPacker returns a client that is [Idle].
func NewPacker(game *sessioncore.Game, records *layout.Game) *Packer {
	p := &Packer{layout: records, Input: make([]byte, records.Input.Size), Entities: make([][]byte, len(records.Classes))}
	p.Client = New(game, Hooks{Deliver: p.mailbox.Put, Prepare: p.prepare})
	return p
}

func (p *Packer) prepare(typed *sessioncore.Stage) {
	stage := untyped.StageOf(typed)
	stage.Collect(func(input reflect.Value) {
		p.Head.Ticks++
		p.layout.Input.Read(p.Input, input.Addr().UnsafePointer())
	})
	stage.OnEvent(func(name string, source uint32, value reflect.Value) {
		p.Events = p.layout.AppendEvent(p.Events, name, source, value)
	})
	stage.OnDespawn(func(serial uint64, why uint8) {
		p.Despawns = append(p.Despawns, Despawn{p.unique(serial), sessioncore.DespawnReason(why)})
	})
}

// unique keeps the serials of one match apart from those of the next, so that an engine needs no other sign of that change.
func (p *Packer) unique(serial uint64) uint64 { return uint64(p.visits)<<32 | serial }

// moves counts those of the present visit.
func (p *Packer) moves() int {
	if p.visit == nil {
		return 0
	}
	return p.visit.moves
}

// Update runs a frame and packs it, even if it fails.
func (p *Packer) Update(seconds float64) (err error) {
	p.arriving.Lock()
	defer p.arriving.Unlock()
	p.Head, p.Events, p.Despawns = Head{}, p.Events[:0], p.Despawns[:0]
	moves := p.moves()
	p.Head.Frame, err = p.Client.Update(seconds)
	if p.moves() != moves {
		// The stage has despawned the former match's entities, but they are gone with their match.
		p.Despawns = p.Despawns[:0]
	}
	p.earlier, p.serials = p.serials, p.earlier[:0]
	for class := range p.Entities {
		p.Entities[class] = p.Entities[class][:0]
	}
	p.Contents.Begin()
	if stage := p.Stage(); stage != nil {
		stats := stage.Stats()
		p.Head.RTTSeconds, p.Head.Loss, p.Head.Corrections = stats.RTT.Seconds(), stats.Loss, stats.Corrections
		for e := range untyped.StageOf(stage).Shown() {
			e.Serial = p.unique(e.Serial)
			p.serials = append(p.serials, e.Serial)
			p.layout.AppendEntity(p.Entities, e)
			p.Contents.Add(p.layout, p.Entities, e)
		}
	}
	p.Contents.End()
	p.Head.Rearranged = !slices.Equal(p.serials, p.earlier)
	p.Messages = p.mailbox.Take()
	return err
}
