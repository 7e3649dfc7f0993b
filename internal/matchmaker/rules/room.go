package rules

import (
	"time"

	"go.yaml.in/yaml/v3"
)

const (
	maxCopies     = 100_000
	maxSpectators = 1000
	// maxDelay bounds the journal that a session process keeps for spectators.
	maxDelay = 10 * time.Minute
)

// Room is how a queue keeps its rooms.
type Room struct {
	// Copies limits the rooms that tickets with the same attributes open.
	Copies int
	// Linger is how long an empty room stays.
	Linger time.Duration
	// SaveEvery is zero unless each room is a persistent world.
	SaveEvery time.Duration
}

// Spectators is how a queue's matches can be watched.
type Spectators struct {
	// Limit is for each match.
	Limit int
	// Delay is how far behind the players they are.
	Delay time.Duration
}

// option reads true, false, or a mapping of what differs from the defaults.
func option(v value, known fields, example string) (on bool, err error) {
	if v.node.Kind == yaml.MappingNode {
		return true, v.read(known)
	}
	if boolean(&on)(v) != nil {
		return false, v.errorf("must be true, false, or entries such as %s, not %.40q", example, v.node.Value)
	}
	return on, nil
}

func room(into **Room) reader {
	return func(v value) error {
		// With a third of it to spare for the saving itself, the last save is at most 30 s old.
		const usualSaveEvery = 20 * time.Second
		r := &Room{Copies: maxCopies, Linger: 10 * time.Second}
		persistent, saveEvery := false, usualSaveEvery
		on, err := option(v, fields{
			"copies": integer(&r.Copies, 1, maxCopies), "linger": duration(&r.Linger),
			"persistent": boolean(&persistent), "save_every": duration(&saveEvery),
		}, "{persistent: true}")
		switch {
		case err != nil || !on:
			return err
		case saveEvery < time.Second:
			return v.errorf("has a save_every under 1s; raise it")
		case persistent:
			r.SaveEvery = saveEvery
		case saveEvery != usualSaveEvery:
			return v.errorf(`has save_every, and is not saved; add "persistent: true"`)
		}
		*into = r
		return nil
	}
}

func spectators(into **Spectators) reader {
	return func(v value) error {
		s := &Spectators{Limit: 16}
		on, err := option(v, fields{"limit": integer(&s.Limit, 1, maxSpectators), "delay": duration(&s.Delay)}, "{delay: 30s}")
		if err == nil && s.Delay > maxDelay {
			return v.errorf("has a delay of %v; keep it to %v", s.Delay, maxDelay)
		}
		if on {
			*into = s
		}
		return err
	}
}
