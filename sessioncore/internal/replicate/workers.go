package replicate

import (
	"sync/atomic"

	"github.com/tickhall/tickhall/sessioncore/internal/codec2"
)

const (
	// minSharedConns is the smallest match whose snapshots are worth waking another core for.
	minSharedConns = 100
	// sharesPerWorker lets a worker that starts late, or draws costly items, take less.
	sharesPerWorker = 16
)

// worker has the memory for one core's part of a snapshot. A job that runs on workers reads what is shared, and writes
// only what belongs to its own items. So the bytes are the same however many there are.
type worker struct {
	replicator *Replicator
	coder      codec2.Coder
	block      codec2.Encoder
	young      codec2.Record

	surveys uint32
	views   []placeInView // by slot
	kept    []bool

	_ [64]byte // keeps the next worker off this one's cache lines
}

// crew is the workers, and the job that they have now.
type crew struct {
	workers []worker
	run     func(work func(worker int))

	work         func(worker int) // made once, as a method value would be allocated for each job
	job          func(w *worker, from, to int)
	items, batch int
	taken        atomic.Int64
}

// Lend gives the replicator so many workers. run must call work with each number below that, and return when all have.
func (r *Replicator) Lend(workers int, run func(work func(worker int))) {
	c := &r.crew
	c.workers, c.run, c.work = make([]worker, max(workers, 1)), run, c.takeItems
	for i := range c.workers {
		c.workers[i].replicator = r
	}
}

// share runs a job on the items from 0 up to a number, in any order and perhaps on several cores.
func (r *Replicator) share(items int, job func(w *worker, from, to int)) {
	c := &r.crew
	if len(c.workers) == 1 || len(r.conns) < minSharedConns {
		job(&c.workers[0], 0, items)
		return
	}
	c.job, c.items, c.batch = job, items, items/(sharesPerWorker*len(c.workers))+1
	c.taken.Store(0)
	c.run(c.work)
}

func (c *crew) takeItems(worker int) {
	for {
		from := int(c.taken.Add(int64(c.batch))) - c.batch
		if from >= c.items {
			return
		}
		c.job(&c.workers[worker], from, min(from+c.batch, c.items))
	}
}
