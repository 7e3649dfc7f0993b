// Package rules reads the queue file, which says how each queue turns tickets into matches.
package rules

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"
)

const (
	// MaxPlayers is the size of the largest match.
	MaxPlayers = 1000
	// MaxValueBytes limits the value of an attribute, and of a setting that a player chooses.
	MaxValueBytes = 64
	// MaxSkill bounds skill on both sides of zero.
	MaxSkill = 1e9
)

// Queues is a queue file's queues, by name.
type Queues map[string]*Queue

// Queue is one queue's rules.
type Queue struct {
	Name string
	Shape
	// Roles is empty if any player may take any seat.
	Roles Roles
	// Smallest is the least that a ticket accepts once it has waited SmallerAfter.
	Smallest     Shape
	SmallerAfter time.Duration
	// Skill limits the spread of skill, and Ping the round trip in milliseconds. Nil means no rule.
	Skill, Ping  *Widening
	DefaultSkill float64
	// Attributes must be equal within a match. Each has a list of allowed values; an empty list allows any.
	Attributes map[string][]string
	// Accept is how long players have to accept a match. Zero means that they are not asked.
	Accept time.Duration
	// Timeout is how long a ticket waits. Zero means the lobby's default.
	Timeout  time.Duration
	Settings map[string]string
	// Private allows private matches, whose creator may choose the PrivateSettings.
	Private         bool
	PrivateSettings map[string][]string
	Recovery        bool
	// Rating is nil unless the queue is rated.
	Rating *Rating
	// Room is nil unless the queue's matches are rooms, and Spectators unless they can be watched.
	Room       *Room
	Spectators *Spectators
}

// Shape is a number of teams of equal size.
type Shape struct{ Teams, TeamSize int }

// Players is how many players fill the shape.
func (s Shape) Players() int { return s.Teams * s.TeamSize }

// Widening is a limit that grows as a ticket waits.
type Widening struct{ Start, PerSecond, Max float64 }

// At returns the limit at an age. That of no rule is infinite.
func (w *Widening) At(age time.Duration) float64 {
	if w == nil {
		return math.Inf(1)
	}
	return min(w.Start+w.PerSecond*max(age.Seconds(), 0), w.Max)
}

// Reaches returns the age at which the limit reaches a value, if it does within a year.
func (w *Widening) Reaches(value float64) (age time.Duration, ok bool) {
	if w == nil || value <= w.Start {
		return 0, true
	}
	seconds := (value - w.Start) / w.PerSecond
	if value > w.Max || seconds > 365*24*3600 {
		return 0, false
	}
	return time.Duration(math.Ceil(seconds * float64(time.Second))), true
}

// Find returns a queue, or an error that lists those that exist.
func (qs Queues) Find(name string) (*Queue, error) {
	if q := qs[name]; q != nil {
		return q, nil
	}
	return nil, fmt.Errorf("there is no queue %.40q; %s", name, Suggest(name, slices.Sorted(maps.Keys(qs))))
}

// CheckChoices checks what a player chose against the names and values that are allowed.
func CheckChoices(kind string, chosen map[string]string, allowed map[string][]string) error {
	for _, name := range slices.Sorted(maps.Keys(chosen)) {
		values, known := allowed[name]
		switch value := chosen[name]; {
		case !known:
			return fmt.Errorf("the queue has no %s %.40q; %s", kind, name, Suggest(name, slices.Sorted(maps.Keys(allowed))))
		case len(value) > MaxValueBytes:
			return fmt.Errorf("%s %s is %d bytes long; keep it to %d", kind, name, len(value), MaxValueBytes)
		case len(values) > 0 && !slices.Contains(values, value):
			return fmt.Errorf("%s %s cannot be %q; %s", kind, name, value, Suggest(value, values))
		}
	}
	return nil
}

// Suggest returns the remedy for a wrong word: the nearest right one if any is near, or else all of them.
func Suggest(wrong string, right []string) string {
	if len(right) == 0 {
		return "leave it out"
	}
	if nearest, ok := Nearest(wrong, right); ok {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return "use one of: " + strings.Join(right, ", ")
}

// Nearest returns the word that wrong is most likely a misspelling of, if there is one.
func Nearest(wrong string, right []string) (nearest string, ok bool) {
	wrong = strings.ToLower(wrong[:min(len(wrong), MaxValueBytes)])
	best := math.MaxInt
	for _, word := range right {
		d := distance(wrong, strings.ToLower(word))
		if d < best && (d <= max(len(wrong), len(word))/2 || len(wrong) > 3 && strings.HasPrefix(word, wrong)) {
			nearest, best, ok = word, d, true
		}
	}
	return nearest, ok
}

// distance counts the insertions, deletions and substitutions that turn a into b.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
