package codec1

import "github.com/tickhall/tickhall/sessioncore/internal/bitio"

// Event comes before an event's record.
type Event struct {
	Kind        uint32
	Source      uint32
	Predictable bool
	Age         uint32 // in ticks; only of one that is predictable
}

// NoEvents stands in place of the events.
func (w *SnapshotWriter) NoEvents() { w.Bool(false) }

// BeginEvents starts a run of events. oldest says that the server holds none before the first.
func (w *SnapshotWriter) BeginEvents(first uint32, oldest bool) {
	w.Bool(true)
	w.Low(first, EventBits)
	w.Bool(oldest)
}

// EndEvents ends the run.
func (w *SnapshotWriter) EndEvents() { w.Bool(false) }

// Event writes the next event of the run, and its record.
func (w *SnapshotWriter) Event(e Event, record *bitio.Writer) {
	w.Bool(true)
	w.Golomb(e.Kind, 1)
	w.Golomb(e.Source, 3)
	w.Bool(e.Predictable)
	if e.Predictable {
		w.Golomb(e.Age, 2)
	}
	w.Append(record)
}

// BeginEvents reads the start of a run of events, if there is one.
func (r *SnapshotReader) BeginEvents() (first uint32, oldest, ok bool) {
	if !r.Bool() {
		return 0, false, false
	}
	return r.Bits(EventBits), r.Bool(), true
}

// NextEvent reads the next event of the run, if there is one.
func (r *SnapshotReader) NextEvent() (Event, bool) {
	if !r.Bool() {
		return Event{}, false
	}
	e := Event{Kind: r.Golomb(1), Source: r.Golomb(3), Predictable: r.Bool()}
	if e.Predictable {
		e.Age = r.Golomb(2)
	}
	return e, !r.Failed()
}
