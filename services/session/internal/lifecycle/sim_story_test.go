//go:build !race

package lifecycle_test

import (
	"bytes"
	"encoding/binary"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// story is one match as seen from outside: by its players, by what its jobs call, and by the studio's backend.
type story struct {
	*sim
	id       string
	recovery bool
	// The game ends at lastTick. If fatalTick is set, that tick kills the process.
	lastTick, fatalTick uint32
	felled              int
	// persistent is nil unless the match is one waking of a persistent world.
	persistent *persistentWorld
	lastSave   []uint16

	players     []*player
	lastRequest uint16
	// shown holds the request that an answer or a job has shown to be at each place in the history.
	shown   map[int]uint16
	jobsRun map[int]bool
	// inherited holds the history with which each later epoch began.
	inherited map[uint64][]uint16
	// standby is the one that etcd last named, which may since have become the owner.
	standby       string
	resultHolders []string
	told          []telling
	recorded      *pb.Result
	// admitted is the last player whose move the record confirms.
	admitted uint32
}

// telling is a result that players were given.
type telling struct {
	*pb.Result
	// onStandby means that etcd named a standby that had it.
	onStandby bool
}

func (s *sim) story(id string) *story {
	return s.stories[slices.IndexFunc(s.stories, func(story *story) bool { return story.id == id })]
}

func (s *story) begin() {
	s.shown, s.jobsRun, s.inherited = map[int]uint16{}, map[int]bool{}, map[uint64][]uint16{}
	s.etcd.swap(nil, &record.Match{Id: s.id, Phase: record.Phase_PHASE_UNPLACED, Recovery: s.recovery})
	for range s.rand.IntN(4) {
		p := &player{story: s}
		s.players = append(s.players, p)
		every(s.after, 50*ms, p.play)
	}
	every(s.after, 300*ms, s.moveIn)
}

// observe checks each write to the record.
func (s *story) observe(was, next *record.Match) {
	if was.GetPhase() == record.Phase_PHASE_RUNNING && was.Owner != next.Owner && (next.Owner != was.Standby || next.Epoch != was.Epoch+1) {
		s.fail("%s has a second owner: %v became %v", s.id, was, next)
	}
	if s.recorded != nil {
		s.fail("%s has the result %v, and is written again as %v", s.id, s.recorded, next)
	}
	s.recorded, s.admitted = next.Result, next.Admitted
	if next.Owner == was.GetOwner() {
		s.standby = next.Standby
	}
}

// see notes what the world outside has been shown of a game.
func (g *game) see(place int, request uint16, how string) {
	g.seen[how]++
	if earlier, known := g.shown[place]; known && earlier != request {
		g.fail("%s: %s has request %d at place %d, where %d was shown", g.id, how, request, place, earlier)
	}
	g.shown[place] = request
	if history, succeeded := g.inherited[g.epoch+1]; succeeded && (place >= len(history) || history[place] != request) {
		g.fail("%s: a former owner has released %s that its successor lacks", g.id, how)
	}
}

// resumed checks that a new owner has all that was shown.
func (s *story) resumed(w world, epoch uint64) {
	if _, twice := s.inherited[epoch]; twice {
		s.fail("%s has two owners in epoch %d", s.id, epoch)
	}
	s.inherited[epoch] = w.history
	s.checkHistory(w.history, "a recovery")
}

func (s *story) checkHistory(history []uint16, of string) {
	for place, request := range s.shown {
		if place >= len(history) || history[place] != request {
			s.fail("%s: %s undoes request %d, which was shown at place %d", s.id, of, request, place)
		}
	}
}

func (s *story) tell(result *pb.Result) {
	s.seen["a result"]++
	onStandby := slices.Contains(s.resultHolders, s.standby)
	s.told = append(s.told, telling{result, onStandby})
}

// checkTold holds what players were told to the record.
func (s *story) checkTold() {
	for _, told := range s.told {
		if told.Outcome == s.recorded.Outcome && bytes.Equal(told.Payload, s.recorded.Payload) {
			continue
		}
		// The promise stops where both copies of a result are gone or out of reach for so long that a lobby steps in.
		if !told.onStandby || s.recorded.Reason != byLobby {
			s.fail("%s: players were told %v, and the record has %v: %s", s.id, told.Outcome, s.recorded.Outcome, s.recorded.Reason)
		}
		s.seen["a result lost with both its copies"]++
	}
}

// judge compares the recorded result with all that was seen.
func (s *story) judge() {
	s.seen[s.recorded.Outcome.String()]++
	s.checkTold()
	if s.recorded.Payload == nil {
		return
	}
	history := make([]uint16, len(s.recorded.Payload)/2)
	_, _ = binary.Decode(s.recorded.Payload, binary.BigEndian, history)
	s.checkHistory(history, "the result")
	s.checkArrivals(history)
	s.checkSleep(history)
	for place, request := range history {
		if startsJob(request) && !s.jobsRun[place] {
			s.fail("%s: the durable job of request %d never ran", s.id, request)
		}
	}
}

// deserted reports whether most players wait in a standby's room.
func (s *story) deserted(r *room) bool {
	waiting := 0
	for _, p := range s.players {
		if p.parked == r {
			waiting++
		}
	}
	return 2*waiting > len(s.players)
}

// player follows the match as the SDK does, and makes one request after another.
type player struct {
	*story
	at      *game
	heardAt time.Duration
	// standby is where the player was told to look, and parked the room in which they wait.
	standby *process
	parked  *room
	// pending is the request that has no answer, and askedAt the game that it was last sent to.
	pending uint16
	askedAt *game
}

func (p *player) reaches(to *process) bool {
	return to != nil && !to.dead && to.pauses == 0 && p.open("players", to.Name) && p.open(to.Name, "players")
}

func (p *player) roomAt(to *process) *room {
	if !p.reaches(to) || to.matches[p.id] == nil {
		return nil
	}
	return to.matches[p.id].room
}

func (p *player) join(r *room) {
	if r != nil && r.game != nil && (p.at == nil || r.game.epoch >= p.at.epoch) {
		p.at = r.game
	}
}

func (p *player) play() bool {
	connected := p.at != nil && !p.at.room.dropped && p.reaches(p.at.room.process)
	if connected {
		p.heardAt, p.standby = p.now, p.everyone[p.at.directions.Peer]
		p.ask()
	}
	p.parked = nil
	if silence := p.now - p.heardAt; silence > 250*ms || connected && p.at.directions.Gather {
		p.parked = p.roomAt(p.standby)
		p.join(p.parked)
	}
	if r := p.etcd.matches[p.id]; r.GetPhase() == record.Phase_PHASE_RUNNING && (p.at == nil || p.now-p.heardAt > 3*time.Second) {
		p.join(p.roomAt(p.everyone[r.Owner]))
	}
	return p.recorded == nil
}

func (p *player) ask() {
	if p.pending == 0 && p.chance(0.5) {
		p.lastRequest++
		p.pending, p.askedAt = p.lastRequest, nil
	}
	if p.pending == 0 || p.askedAt == p.at {
		return
	}
	g, request := p.at, p.pending
	p.askedAt = g
	g.request(request, func(place int) {
		g.see(place, request, "an answer")
		if p.pending == request {
			p.pending = 0
		}
	})
}
