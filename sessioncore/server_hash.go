package sessioncore

import (
	"encoding/binary"
	"hash/fnv"
)

// Hash returns a digest of the match's state: the same on every machine that has run the same ticks, wherever
// the match has been. Connections and events on their way are no part of it. Replays store it, so it stays
// the same from one release to the next.
func (s *Server) Hash() uint64 {
	h, p := fnv.New64a(), s.randomState()
	put := func(numbers ...uint32) {
		for _, n := range numbers {
			p = binary.LittleEndian.AppendUint32(p, n)
		}
	}
	putBytes := func(b []byte) {
		put(uint32(len(b)))
		p = append(p, b...)
	}
	putFlag := func(set bool) {
		put(0)
		if set {
			p[len(p)-1] = 1
		}
	}
	put(s.now.Number, uint32(s.lastEntity), s.lastJob, uint32(len(s.jobs)))
	for e := range s.entities.All {
		if !e.Alive() {
			continue
		}
		put(uint32(e.ID()), uint32(e.Class()))
		for _, cell := range e.Row() {
			put(uint32(cell))
		}
		h.Write(p)
		p = p[:0]
	}
	for _, job := range s.jobs {
		put(job.Id, job.Kind, job.Tick)
		putBytes(job.Request)
	}
	for _, seat := range s.seats {
		for _, document := range seat.saved.GetDocuments() {
			putBytes(document.Body)
		}
	}
	putFlag(s.backfill)
	if s.result != nil {
		putFlag(s.result.Abandoned)
		putBytes([]byte(s.result.Reason))
		putBytes(s.result.Payload)
		for _, player := range s.result.Players {
			put(uint32(player.Player), uint32(player.Rank), uint32(player.Score), uint32(player.Score>>32))
			putBytes(player.Payload)
		}
		if s.result.Stopped || len(s.result.BackendPayload) > 0 { // neither is in the first release's hashes
			putFlag(s.result.Stopped)
			putBytes(s.result.BackendPayload)
		}
	}
	h.Write(p)
	return h.Sum64()
}
