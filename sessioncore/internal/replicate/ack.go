package replicate

import "github.com/tickhall/tickhall/sessioncore/internal/codec1"

// Acknowledge takes the header of an upload, and reports whether that upload is the newest so far.
func (c *Conn) Acknowledge(u codec1.Upload) (newest bool) {
	const serials = 1 << codec1.SerialBits
	newest = c.echo == 0 || (u.Serial-c.echo)%serials < serials/2
	if newest {
		c.echo = u.Serial
	}
	if u.Generation != c.generation%(1<<codec1.GenerationBits) { // its numbers are of another baseline
		return newest
	}

	r := c.replicator
	switch c.state {
	case needsBaseline:
		return newest
	case paused:
		c.state = needsBaseline
		r.stats.Resyncs++
		return newest
	case baselineSent:
		c.state, c.lastAckTick, c.chain.checked = live, r.tick, c.acks.sequence
	}
	r.acknowledgeEvents(&c.viewer.outbox, u.NextEvent)
	advanced := c.acks.acknowledge(u.Ack, u.AckMask, r.tick)
	if advanced {
		gap := float64(r.tick - c.lastAckTick)
		c.ackGap = max(gap, c.ackGap+(gap-c.ackGap)/8)
		c.lastAckTick = r.tick
	}
	if c.protocol >= 2 {
		c.noteAcknowledgement(u.Broken)
	}
	return newest
}

// ackWindow numbers a connection's datagrams, and knows which of the recent ones have arrived.
type ackWindow struct {
	sequence    uint32      // of the last datagram
	acked       uint64      // bit i: datagram sequence-i arrived
	newestAcked uint32      // a sequence
	ticks       [128]uint32 // on which the recent datagrams were sent, by sequence
	rtt         float64     // smoothed, in ticks
}

func (w *ackWindow) tickOf(sequence uint32) uint32 { return w.ticks[sequence%uint32(len(w.ticks))] }

// arrived reports whether a recent datagram was acknowledged.
func (w *ackWindow) arrived(sequence uint32) bool { return w.acked>>(w.sequence-sequence)&1 != 0 }

// lost reports whether a datagram of some tick can be acknowledged no more. A client ignores one that comes after a
// later tick's.
func (w *ackWindow) lost(sequence, tick uint32) bool {
	overtaken := w.newestAcked > sequence && w.tickOf(w.newestAcked) > tick
	return !w.arrived(sequence) && (overtaken || w.sequence-sequence >= 64)
}

func (w *ackWindow) sentDatagram(tick uint32) {
	w.sequence++
	w.acked <<= 1
	w.ticks[w.sequence%uint32(len(w.ticks))] = tick
}

// sentBaseline counts a baseline as a datagram that is acknowledged already, and the only one: it is sure to arrive,
// and the client ignores what follows until it has.
func (w *ackWindow) sentBaseline(tick uint32) {
	w.sentDatagram(tick)
	w.acked, w.newestAcked = 1, w.sequence
}

// acknowledge takes the low bits of a sequence and a mask of the datagrams before it. It reports whether that
// sequence is newer than any acknowledged before.
func (w *ackWindow) acknowledge(ack, mask, now uint32) (advanced bool) {
	behind := (w.sequence - ack) % (1 << codec1.SequenceBits)
	if behind >= uint32(len(w.ticks)) || behind >= w.sequence {
		return false
	}
	w.acked |= (uint64(mask)<<1 | 1) << behind
	sequence := w.sequence - behind
	if sequence <= w.newestAcked {
		return false
	}
	w.newestAcked = sequence
	sample := float64(now - w.tickOf(sequence))
	if w.rtt == 0 {
		w.rtt = sample
	}
	w.rtt += (sample - w.rtt) / 8
	return true
}
