package record

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// MaxResultBytes limits an encoded result, payloads included.
const MaxResultBytes = 256 << 10

// Finish gives the match its result. The caller sets Outcome, Reason and the payloads, and Player, Rank, Score and
// Payload for any of the seats; the rest comes from the record. A result over [MaxResultBytes] is kept without its
// payloads, and its Reason says so.
func (m *Match) Finish(given *tickhallv1.Result, now time.Time) {
	const maxReason = 1000
	r := &tickhallv1.Result{
		Outcome: given.Outcome, Payload: given.Payload, BackendPayload: given.BackendPayload,
		// A reason may quote a panic, and protobuf refuses a string that is not UTF-8.
		Reason:  strings.ToValidUTF8(given.Reason[:min(len(given.Reason), maxReason)], "?"),
		MatchId: m.Id, Queue: m.Queue, Game: m.Game, Version: m.Version, Settings: m.Settings,
		Private: m.Code != "", Epoch: m.Epoch, RoomId: m.Room.GetId(), MovedOn: given.MovedOn,
		CreateTime: timestamppb.New(time.UnixMilli(m.CreatedMs)), EndTime: timestamppb.New(now),
	}
	if m.Room.GetEmptied() && r.Outcome == tickhallv1.Outcome_OUTCOME_ENDED {
		r.Outcome = tickhallv1.Outcome_OUTCOME_ABANDONED
	}
	for _, seat := range m.Seats {
		p := &tickhallv1.PlayerResult{}
		if i := slices.IndexFunc(given.Players, func(p *tickhallv1.PlayerResult) bool { return p.Player == seat.Player }); i >= 0 {
			p = proto.CloneOf(given.Players[i])
		}
		p.Player, p.Account, p.Team, p.Role = seat.Player, seat.Account, seat.Team, seat.Role
		r.Players = append(r.Players, p)
		seat.Data, seat.Luggage = nil, nil
	}
	if size := proto.Size(r); size > MaxResultBytes {
		r.Reason += fmt.Sprintf(" (payloads dropped: the result took %d bytes, and the limit is %d)", size, MaxResultBytes)
		r.Payload, r.BackendPayload = nil, nil
		for _, p := range r.Players {
			p.Payload = nil
		}
	}
	m.Phase, m.Result = Phase_PHASE_FINISHED, r
}
