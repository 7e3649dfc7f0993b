package session

import (
	"context"
	"errors"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/internal/match/hall"
	"github.com/tickhall/tickhall/services/session/internal/lifecycle"
	"github.com/tickhall/tickhall/services/session/internal/peerv1"
)

const (
	// maxBatchBytes is the size past which a batch takes no further match. The others are first in the next.
	maxBatchBytes = 16 << 20
	// batchTimeout gives up a connection that has gone silent. The machines have acted on that long before.
	batchTimeout = 5 * time.Second
)

// journalStream sends one peer the journals of all the matches that it follows, in one batch at a time. So the cost
// in packets does not grow with the number of matches.
type journalStream struct {
	*Server
	peer *peer
	due  chan struct{}
	// feeds is guarded by the process's mutex.
	feeds []*feed

	// Only run touches these. call is nil while none is open.
	call   peerv1.PeerService_JournalClient
	hangUp context.CancelFunc
}

// sent is a feed's part in a batch.
type sent struct {
	feed *feed
	// tail is nil if the peer has yet to get a checkpoint, and the batch has no update from it.
	tail  *hall.Tail
	index uint32
	tick  uint32
}

// streamTo returns the stream to a peer, which lasts until it has no feed. Call it with the mutex held.
func (srv *Server) streamTo(p *peer) *journalStream {
	s := srv.streams[p.id]
	if s == nil {
		s = &journalStream{Server: srv, peer: p, due: make(chan struct{}, 1)}
		srv.streams[p.id] = s
		srv.tasks.Go(s.run)
	}
	return s
}

func (s *journalStream) run() {
	defer s.close()
	for {
		select {
		case <-s.due:
		case <-s.life.Done():
			return
		}
		batch, parts := s.collect()
		if len(parts) == 0 {
			return
		}
		wasOpen := s.call != nil
		response, err := s.exchange(batch)
		if err != nil && wasOpen { // gRPC ends every connection in time, which says nothing about the peer
			response, err = s.exchange(batch)
		}
		s.settle(parts, response, err)
	}
}

// collect makes the next batch. If no feed is left, it retires the stream.
func (s *journalStream) collect() (batch *peerv1.Batch, parts []sent) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.feeds = slices.DeleteFunc(s.feeds, func(f *feed) bool { return f.ctx.Err() != nil })
	if len(s.feeds) == 0 {
		delete(s.streams, s.peer.id)
	}
	batch = &peerv1.Batch{}
	size := 0
	for i, f := range s.feeds {
		if size > maxBatchBytes {
			s.feeds = slices.Concat(s.feeds[i:], s.feeds[:i])
			wait.Signal(s.due)
			break
		}
		part := sent{feed: f}
		if update := f.take(); update != nil {
			part.tail, part.index, part.tick = f.tail, uint32(len(batch.Updates)), update.Head.Tick
			batch.Updates, size = append(batch.Updates, update), size+journalBytes(update)
		}
		parts = append(parts, part)
	}
	return batch, parts
}

// take returns what the match has added to its journal, or nil while the peer has no checkpoint to add it to.
func (f *feed) take() *peerv1.Update {
	if f.tail == nil {
		return nil
	}
	head, turns, err := f.tail.Take()
	if err != nil {
		f.fail(err)
		return nil
	}
	update := &peerv1.Update{Head: head, Turns: turns}
	f.sinceBytes += journalBytes(update)
	if f.sinceBytes > checkpointAfterBytes {
		f.sinceBytes = 0
		wait.Signal(f.due)
	}
	return update
}

// fail has the feed start again from a fresh checkpoint.
func (f *feed) fail(err error) {
	f.tail = nil
	f.restart(err)
}

func journalBytes(update *peerv1.Update) (size int) {
	for _, turn := range update.Turns {
		size += len(turn)
	}
	return size
}

// settle tells each match what became of its part.
func (s *journalStream) settle(parts []sent, response *peerv1.JournalResponse, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, part := range parts {
		f := part.feed
		reason, refused := response.GetRefused()[part.index]
		switch {
		case f.ctx.Err() != nil || f.tail != part.tail:
		case part.tail != nil && err != nil:
			f.fail(err)
		case part.tail != nil && refused:
			f.fail(errors.New(reason))
		case err == nil:
			f.match.handle(lifecycle.Acked{Peer: s.peer.id, Holds: part.tail != nil, Tick: part.tick, Leaving: response.Draining})
		}
	}
}

// exchange sends a batch, and waits for its answer.
func (s *journalStream) exchange(batch *peerv1.Batch) (response *peerv1.JournalResponse, err error) {
	encoded, err := proto.Marshal(batch)
	if err != nil {
		return nil, err
	}
	var ctx context.Context
	if s.call == nil {
		ctx, s.hangUp = context.WithCancel(s.life)
	}
	defer time.AfterFunc(batchTimeout, s.hangUp).Stop()
	if s.call == nil {
		s.call, err = peerv1.NewPeerServiceClient(s.peer.conn).Journal(ctx)
	}
	for last := false; err == nil && !last; {
		size := min(len(encoded), chunkBytes)
		last = size == len(encoded)
		err = s.call.Send(&peerv1.JournalRequest{Chunk: encoded[:size], Last: last})
		encoded = encoded[size:]
		s.peer.sent.Add(float64(size))
	}
	if err == nil {
		response, err = s.call.Recv()
	}
	if err != nil {
		s.hangUp()
		s.call = nil
	}
	return response, err
}

// close ends the call in a way that the peer cannot take for a crash.
func (s *journalStream) close() {
	if s.call == nil {
		return
	}
	defer s.hangUp()
	defer time.AfterFunc(batchTimeout, s.hangUp).Stop()
	if s.call.CloseSend() == nil {
		_, _ = s.call.Recv() // the end of the call
	}
}
