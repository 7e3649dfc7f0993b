package wire

import "github.com/tickhall/tickhall/sessioncore/internal/bitio"

// Event comes before an event's record.
type Event struct {
	Kind        uint32
	Source      uint32
	Predictable bool
	Age         uint32 // in ticks; only of one that is predictable
}

// NoEvents stands in place of the events.
func (w *Writer) NoEvents() { w.Bool(false) }

// BeginEvents starts a run of events. oldest says that the server holds none before the first.
func (w *Writer) BeginEvents(first uint32, oldest bool) {
	w.Bool(true)
	w.Low(first, EventBits)
	w.Bool(oldest)
}

// EndEvents ends the run.
func (w *Writer) EndEvents() { w.Bool(false) }

// Write writes e, which is part of a run.
func (e Event) Write(w *bitio.Writer) {
	w.Bool(true)
	w.Golomb(e.Kind, 1)
	w.Golomb(e.Source, 3)
	if w.Bool(e.Predictable); e.Predictable {
		w.Golomb(e.Age, 2)
	}
}

// BeginEvents reads the start of a run of events, if there is one.
func (r *Reader) BeginEvents() (first uint32, oldest, ok bool) {
	if !r.Bool() {
		return 0, false, false
	}
	return r.Bits(EventBits), r.Bool(), true
}

// NextEvent reads the next event of the run, if there is one.
func (r *Reader) NextEvent() (Event, bool) {
	if !r.Bool() {
		return Event{}, false
	}
	e := Event{Kind: r.Golomb(1), Source: r.Golomb(3), Predictable: r.Bool()}
	if e.Predictable {
		e.Age = r.Golomb(2)
	}
	return e, !r.Failed()
}
