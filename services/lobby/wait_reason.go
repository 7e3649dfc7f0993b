package lobby

import (
	"fmt"
	"math"
	"strings"
	"sync"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/matchmaker"
	"github.com/tickhall/tickhall/internal/matchmaker/rules"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// explanationReuse is how long a queue's index is reused, as a multiple of the time that it took to build.
// A short queue is thus explained as it stands, and a long one costs a replica a fiftieth of a core.
const explanationReuse = 50

// explanation is a recent index of one queue. Each replica explains its own watchers' tickets, so that reasons
// are never written to etcd.
type explanation struct {
	mu        sync.Mutex
	explainer *matchmaker.Explainer
	index     map[string]int // by ticket id
	staleAt   time.Time
}

var waits = map[matchmaker.Reason]*tickhallv1.Wait{
	matchmaker.None:          {Message: "looking for a match"},
	matchmaker.TooFewPlayers: {Reason: tickhallv1.WaitReason_WAIT_REASON_TOO_FEW_PLAYERS, Message: "waiting for more players"},
	matchmaker.Skill:         {Reason: tickhallv1.WaitReason_WAIT_REASON_SKILL, Message: "waiting for players of similar skill"},
	matchmaker.Ping:          {Reason: tickhallv1.WaitReason_WAIT_REASON_PING, Message: "waiting for players near a region that you are near"},
	matchmaker.Role:          {Reason: tickhallv1.WaitReason_WAIT_REASON_ROLE, Message: "waiting for players to fill a role"},
	matchmaker.NoCapacity: {
		Reason:  tickhallv1.WaitReason_WAIT_REASON_NO_CAPACITY,
		Message: "no session process has room for the match; wait for one to end, or start another process",
	},
}

// explain says why a ticket is still in its queue.
func (s *Server) explain(t *record.Ticket) *tickhallv1.Wait {
	q := (*s.queues.Load())[t.Spec.Queue]
	if q == nil {
		return &tickhallv1.Wait{
			Reason:  tickhallv1.WaitReason_WAIT_REASON_QUEUE_REMOVED,
			Message: fmt.Sprintf("queue %s has been removed; cancel the ticket, and choose another", t.Spec.Queue),
		}
	}
	if q.Room != nil {
		return s.explainRoom(t, q)
	}
	found := s.search(q, t.Id)
	wait := proto.CloneOf(waits[found.Reason])
	wait.ShortRoles = q.Roles.Names(found.Short)
	if found.Short != 0 && found.Short != q.Roles.All() {
		wait.Message += ": " + strings.Join(wait.ShortRoles, ", ")
	}
	age := time.Since(time.UnixMilli(t.CreatedMs))
	s.view.Read(func(state *registry.State) {
		if found.Reason == matchmaker.NoCapacity {
			if err := checkServed(state, t.Spec.Game, t.Spec.Version); err != nil {
				wait.Reason, wait.Message = tickhallv1.WaitReason_WAIT_REASON_UPDATE_REQUIRED, err.Error()
			}
		} else if found.Until <= 0 {
			found.Until = state.UsualWait[q.Name] - age
		}
	})
	if found.Until > 0 {
		wait.Estimate = durationpb.New(found.Until)
	}
	if q.Skill != nil {
		wait.SkillWindow = proto.Float64(math.Floor(q.Skill.At(age)*100) / 100)
	}
	if q.Ping != nil {
		wait.PingLimitMs = proto.Uint32(uint32(min(q.Ping.At(age), math.MaxUint32)))
	}
	return wait
}

func (s *Server) search(q *rules.Queue, ticket string) matchmaker.Wait {
	shared, _ := s.explanations.LoadOrStore(q.Name, &explanation{})
	e := shared.(*explanation)
	e.mu.Lock()
	defer e.mu.Unlock()
	if now := time.Now(); now.After(e.staleAt) {
		var waiting []*record.Ticket
		var pl *placer
		s.view.Read(func(state *registry.State) {
			waiting, pl = waitingIn(state, q, now), newPlacer(state, s.cfg.Placement, nil)
		})
		pl.reserve(nil)
		e.explainer, e.index = matchmaker.NewExplainer(q, forMatchmaker(waiting, q, now), pl.room(q.Players())), make(map[string]int, len(waiting))
		for i, t := range waiting {
			e.index[t.Id] = i
		}
		e.staleAt = now.Add(explanationReuse * time.Since(now))
	}
	if i, indexed := e.index[ticket]; indexed {
		return e.explainer.Explain(i)
	}
	return matchmaker.Wait{}
}

// explainUnplaced returns nil unless a match waits for room.
func (s *Server) explainUnplaced(m *record.Match) (wait *tickhallv1.Wait) {
	if m.Phase == record.Phase_PHASE_UNPLACED {
		s.view.Read(func(state *registry.State) {
			host := newPlacer(state, s.cfg.Placement, nil).take(m)
			if host == nil {
				wait = waits[matchmaker.NoCapacity]
			}
		})
	}
	return wait
}

// explainRoom says why a ticket has no seat in a room yet.
func (s *Server) explainRoom(t *record.Ticket, q *rules.Queue) *tickhallv1.Wait {
	wait := &tickhallv1.Wait{Reason: tickhallv1.WaitReason_WAIT_REASON_ROOM, Message: "waiting for a seat in a room"}
	s.view.Read(func(state *registry.State) {
		needed := &record.Match{Game: t.Spec.Game, Version: t.Spec.Version, Teams: uint32(q.Teams), TeamSize: uint32(q.TeamSize)}
		if state.Rooms.ByID[t.Room.GetId()] == nil && newPlacer(state, s.cfg.Placement, nil).take(needed) == nil {
			wait = proto.CloneOf(waits[matchmaker.NoCapacity])
		}
	})
	return wait
}
