package store

import (
	"errors"
	"fmt"
	"math"
	"unsafe"

	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

// lostStreak is how many ticks in a row a write must vanish before it is looked into.
const lostStreak = 15

var errLostWrite = errors.New("it keeps being changed by less than half its step, which rounding undoes: " +
	"give it a finer step, or set it to its goal once it is near")

// AuditRounding has report called for each write that rounding loses: a float that keeps being changed by less than
// half its step, and what [schema.Layout.Misuse] finds. The audit disturbs the values that it watches.
func (s *Store) AuditRounding(report func(error)) {
	s.audit = &roundingAudit{report: report, suspects: map[auditKey]suspect{}}
}

// AuditValue shows a value that is about to be rounded to the audit, if there is one. kind and name say what it is.
func (s *Store) AuditValue(kind, name string, layout *schema.Layout, value unsafe.Pointer) {
	if s.audit != nil {
		s.audit.checkValue(kind, name, layout, value)
	}
}

// AuditMisuse tells the audit, if there is one, of a mistake in game code that the engine has put up with.
func (s *Store) AuditMisuse(format string, args ...any) {
	if s.audit != nil {
		s.audit.report(fmt.Errorf(format, args...))
	}
}

func (a *roundingAudit) checkValue(kind, name string, layout *schema.Layout, value unsafe.Pointer) {
	if err := layout.Misuse(value); err != nil {
		a.report(fmt.Errorf("%s %s, %w", kind, name, err))
	}
}

// roundingAudit tells a lost write from a constant that lies between two steps, which looks the same: it leaves the
// value unrounded for one tick, and sees whether the next write builds on it.
type roundingAudit struct {
	report   func(error)
	suspects map[auditKey]suspect
	written  []float64
}

type auditKey struct {
	id   ID
	cell int
}

type suspect struct {
	rounded, lost float64
	streak        int
}

func (a *roundingAudit) set(e *Entity, row schema.Row) {
	layout := e.layout
	a.written = a.written[:0]
	layout.Floats(e.value, func(_ int, v float64) float64 {
		a.written = append(a.written, v)
		return v
	})
	e.Set(row)
	next := 0
	layout.Floats(e.value, func(cell int, rounded float64) float64 {
		key, written := auditKey{e.id, cell}, a.written[next]
		s, lost := a.suspects[key], written-rounded
		next++
		if growth := (written - s.rounded) / s.lost; s.streak == lostStreak && growth > 1.4 && growth < 2.1 {
			a.report(fmt.Errorf("class %s, field %s: %w", e.table.Name, layout.FieldAt(cell), errLostWrite))
		}
		clamped := row[cell] == layout.Cells[cell].Min || row[cell] == layout.Cells[cell].Max
		switch {
		case clamped || math.Abs(lost) < 1e-9:
			delete(a.suspects, key)
		case s.streak == lostStreak || s.rounded != rounded || s.lost != lost:
			a.suspects[key] = suspect{rounded, lost, 1}
		default:
			s.streak++
			a.suspects[key] = s
			if s.streak == lostStreak {
				return written
			}
		}
		return rounded
	})
}
