//go:build upgrade && linux

package upgrade

import (
	"encoding/json"
	"strings"
	"syscall"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

func TestAnEtcdThatAReleaseFilledIsServedWhole(t *testing.T) {
	t.Parallel()
	for _, release := range releases {
		inParallel(t, release.name, func(t *testing.T) {
			f := newFleet(t)
			lobby := f.startLobby(release)
			session := f.startSession(release)
			bots := f.startBots(release, duelists)
			s := fill(f, session)
			before := s.read()

			lobby.stop(syscall.SIGTERM)
			f.startLobby(present)
			after := s.read()
			for name, want := range before {
				if !holds(asJSON(t, after[name]), asJSON(t, want)) {
					t.Errorf("%s:\nthe release served  %v\nthe present serves  %v", name, want, after[name])
				}
			}

			// From here on, no server of the release is left.
			successor := f.startSession(present)
			session.stop(syscall.SIGTERM)
			successor.awaitPlay(1)
			s.use()
			bots.stopBots()
		})
	}
}

// stored names one record of each kind. The access tokens stand for the lobby's signing key, which is one too.
type stored struct {
	*fleet
	game, version  string
	leader, banned *tickhallv1.AccessToken
	seated         *tickhallv1.AccessToken
	party          string
	finished, duel string // matches
}

func fill(f *fleet, session *process) *stored {
	duel := f.awaitDuel(session)
	process := f.status().GetProcesses()[0]
	s := &stored{fleet: f, game: process.Game, version: process.Version, duel: duel.Id}

	winner := s.signIn("winner")
	s.queue(winner, "brief")
	await(f.t, "the brief match is made", func() bool {
		s.finished = s.ticket(winner).MatchId
		return s.finished != ""
	})
	s.resultsUpTo(0, s.finished)

	s.seated = s.queueParty("seated", "teammate")
	s.queueParty("rival", "rival's teammate")
	s.awaitSeat(s.seated)

	s.leader = s.queueParty("leader", "friend")
	s.party = s.partyOf(s.leader).Code

	s.banned = s.signIn("cheat")
	ban := &tickhallv1.Ban{Account: s.banned.Account, Reason: "cheating", ExpireTime: timestamppb.New(time.Now().Add(time.Hour))}
	_, err := f.operator.BanPlayer(f.as(key), &tickhallv1.BanPlayerRequest{Ban: ban})
	must(f.t, err)
	await(f.t, "the ban is listed", func() bool { return len(s.bans().Bans) == 1 })
	return s
}

// read returns what the lobby says of each record, without the fields that change by themselves.
func (s *stored) read() map[string]proto.Message {
	waiting := s.ticket(s.leader)
	waiting.Wait = nil
	seated := s.awaitSeat(s.seated)
	seated.Assignment.JoinToken = ""
	running, err := s.operator.GetStatus(s.as(key), &tickhallv1.GetStatusRequest{MatchId: s.duel})
	must(s.t, err)
	duel := running.Matches[0]
	duel.TickTime, duel.LongestTickTime, duel.Connected = nil, nil, 0
	return map[string]proto.Message{
		"the waiting ticket": waiting,
		"the seated ticket":  seated,
		"the party":          s.partyOf(s.leader),
		"the bans":           s.bans(),
		"the running match":  duel,
		"the result":         s.resultsUpTo(0, s.finished)[0],
		"a guest's account":  &tickhallv1.Player{Account: s.signIn("leader").Account},
	}
}

// use fails unless each record still has its effect.
func (s *stored) use() {
	_, err := s.players.CreateParty(s.as(s.banned.Token), &tickhallv1.CreatePartyRequest{})
	if status.Code(err) != codes.PermissionDenied {
		s.t.Errorf("a banned player's call gives %v", err)
	}

	newcomer := s.queueParty("newcomer", "newcomer's friend")
	if waited, came := s.awaitSeat(s.leader), s.awaitSeat(newcomer); waited.MatchId != came.MatchId {
		s.t.Errorf("the stored ticket is in match %s, and the new one in %s", waited.MatchId, came.MatchId)
	}
	if party := s.partyOf(s.signIn("friend")); party.Code != s.party {
		s.t.Errorf("a member of party %s is in %v", s.party, party)
	}

	cursor := s.resultsUpTo(0, s.finished)[0].Cursor
	s.endDuel(present, s.duel)
	if results := s.resultsUpTo(cursor, s.duel); len(results) != 1 {
		s.t.Errorf("after the stored cursor come %v; want the duel's result alone", results)
	}
}

// signIn gives the same guest account for the same name.
func (s *stored) signIn(name string) *tickhallv1.AccessToken {
	secret := &tickhallv1.SignInRequest_GuestSecret{GuestSecret: name + strings.Repeat("-", 16)}
	response, err := s.players.SignIn(s.t.Context(), &tickhallv1.SignInRequest{Proof: secret, DisplayName: name})
	must(s.t, err)
	return response.Access
}

func (s *stored) queue(player *tickhallv1.AccessToken, queue string) {
	spec := &tickhallv1.TicketSpec{Queue: queue, Game: s.game, Version: s.version}
	_, err := s.players.CreateTicket(s.as(player.Token), &tickhallv1.CreateTicketRequest{Spec: spec})
	must(s.t, err)
}

// queueParty queues a party of two for "pairs", and returns its leader.
func (s *stored) queueParty(leaderName, memberName string) *tickhallv1.AccessToken {
	leader, member := s.signIn(leaderName), s.signIn(memberName)
	created, err := s.players.CreateParty(s.as(leader.Token), &tickhallv1.CreatePartyRequest{})
	must(s.t, err)
	_, err = s.players.JoinParty(s.as(member.Token), &tickhallv1.JoinPartyRequest{Code: created.Party.Code})
	must(s.t, err)
	s.queue(leader, "pairs")
	return leader
}

func (s *stored) ticket(player *tickhallv1.AccessToken) *tickhallv1.Ticket {
	response, err := s.players.GetTicket(s.as(player.Token), &tickhallv1.GetTicketRequest{})
	must(s.t, err)
	return response.Ticket
}

func (s *stored) awaitSeat(player *tickhallv1.AccessToken) (ticket *tickhallv1.Ticket) {
	await(s.t, player.Account+" has a seat", func() bool {
		ticket = s.ticket(player)
		return ticket.State == tickhallv1.TicketState_TICKET_STATE_ASSIGNED
	})
	return ticket
}

func (s *stored) partyOf(player *tickhallv1.AccessToken) *tickhallv1.Party {
	stream, err := s.players.WatchParty(s.as(player.Token), &tickhallv1.WatchPartyRequest{})
	must(s.t, err)
	first, err := stream.Recv()
	must(s.t, err)
	return first.Party
}

func (s *stored) bans() *tickhallv1.ListBansResponse {
	bans, err := s.operator.ListBans(s.as(key), &tickhallv1.ListBansRequest{})
	must(s.t, err)
	return bans
}

func asJSON(t *testing.T, message proto.Message) (value any) {
	text, err := protojson.Marshal(message)
	must(t, err)
	must(t, json.Unmarshal(text, &value))
	return value
}

// holds reports whether two JSON values are equal, but for the keys that only got has: a release may add fields.
func holds(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		object, _ := got.(map[string]any)
		for name := range want {
			if !holds(object[name], want[name]) {
				return false
			}
		}
		return true
	case []any:
		list, _ := got.([]any)
		if len(list) != len(want) {
			return false
		}
		for i := range want {
			if !holds(list[i], want[i]) {
				return false
			}
		}
		return true
	}
	return got == want
}
