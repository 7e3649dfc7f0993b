package hall

import (
	"errors"
	"time"

	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/sessioncore"
)

// maxDelayedBytes bounds the journal that a delay holds back. Players decide its size, since it has their requests.
const maxDelayedBytes = 256 << 20

var errDelayFull = errors.New("the journal of the spectators' delay takes over 256 MiB; shorten the queue's delay")

// delayed is a stretch of the journal, and when spectators may see it.
type delayed struct {
	due   time.Time
	turns [][]byte
}

// replay runs the match a second time, its delay behind. No spectator's connection touches the real one, so none can be
// sent anything newer. It goes on after the match has ended or moved, until spectators have seen all that happened here.
func (g *gallery) replay() error {
	m := g.match
	checkpoint, tail, err := m.Follow(m.ctx)
	if err != nil {
		return err
	}
	delay := m.slot.extras.Delay
	queue := []delayed{{due: time.Now().Add(delay)}}
	g.server, err = m.hall.restore(NewCopy(checkpoint), sessioncore.RestoreConfig{Epoch: m.epoch, Mode: sessioncore.ModeServer})
	if err != nil {
		return err
	}
	opens, held := queue[0].due, 0
	for interval := time.Second / time.Duration(g.server.TickRate()); wait.Sleep(g.ctx, interval); {
		over := m.ctx.Err() != nil
		_, turns, err := tail.Take()
		if err != nil {
			return err
		}
		for _, turn := range turns {
			held += len(turn)
		}
		if held > maxDelayedBytes {
			return errDelayFull
		}
		now := time.Now()
		if len(turns) > 0 {
			queue = append(queue, delayed{now.Add(delay), turns})
		}
		if over && (len(queue) == 0 || g.count.Load() == 0) {
			return nil
		}
		if now.Before(opens) {
			continue
		}
		g.tend()
		for ; len(queue) > 0 && !now.Before(queue[0].due); queue = queue[1:] {
			for _, turn := range queue[0].turns {
				if err := g.server.Replay(turn); err != nil {
					return err
				}
				held -= len(turn)
			}
			queue[0].turns = nil // or the queue's array would keep them
		}
	}
	return nil
}
