package session

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"
)

const (
	// maxQueuedLogs bounds the records that wait for the log's reader. Past it, new ones are dropped and counted.
	maxQueuedLogs = 4096
	// logFlushTimeout is how long a process that is stopping waits for that reader.
	logFlushTimeout = time.Second
)

// logQueue writes records from a goroutine of its own, so that a pipe which nobody reads holds no match up.
type logQueue struct {
	records chan func()
	dropped atomic.Int64
	closing chan struct{}
	closed  chan struct{}
}

// queueLogs returns a logger that never waits for the given one.
func queueLogs(logger *slog.Logger) (*slog.Logger, *logQueue) {
	q := &logQueue{records: make(chan func(), maxQueuedLogs), closing: make(chan struct{}), closed: make(chan struct{})}
	go q.run(logger)
	return slog.New(queuedHandler{logger.Handler(), q}), q
}

func (q *logQueue) run(logger *slog.Logger) {
	defer close(q.closed)
	for {
		select {
		case write := <-q.records:
			write()
		case <-q.closing:
			if len(q.records) == 0 {
				return
			}
		}
		if len(q.records) == 0 && q.dropped.Load() > 0 {
			logger.Warn("log lines were dropped, as the log's reader did not keep up", "lines", q.dropped.Swap(0))
		}
	}
}

func (q *logQueue) close() {
	close(q.closing)
	select {
	case <-q.closed:
	case <-time.After(logFlushTimeout):
	}
}

type queuedHandler struct {
	slog.Handler
	queue *logQueue
}

func (h queuedHandler) Handle(ctx context.Context, record slog.Record) error {
	record = record.Clone()
	select {
	case h.queue.records <- func() { _ = h.Handler.Handle(ctx, record) }: // slog itself ignores a handler's error
	default:
		h.queue.dropped.Add(1)
	}
	return nil
}

func (h queuedHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return queuedHandler{h.Handler.WithAttrs(attrs), h.queue}
}

func (h queuedHandler) WithGroup(name string) slog.Handler {
	return queuedHandler{h.Handler.WithGroup(name), h.queue}
}
