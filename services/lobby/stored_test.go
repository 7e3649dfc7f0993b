package lobby_test

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
	"github.com/tickhall/tickhall/services/lobby"
)

// load puts a dump into etcd, with a suffix on each value, and returns the access token that it has.
func (f *fleet) load(file string, suffix []byte) string {
	var dump struct {
		AccessToken string `json:"access_token"`
		Records     []struct {
			Key   string
			Type  protoreflect.FullName
			Value []byte
			Reads json.RawMessage
		}
	}
	f.ok(json.Unmarshal(must(os.ReadFile("testdata/"+file)), &dump))
	for _, stored := range dump.Records {
		kind := must(protoregistry.GlobalTypes.FindMessageByName(stored.Type))
		got, want := kind.New().Interface(), kind.New().Interface()
		f.ok(proto.Unmarshal(stored.Value, got))
		f.ok(protojson.Unmarshal(stored.Reads, want))
		if !proto.Equal(got, want) {
			f.Errorf("%s reads as %v, and was written as %v", stored.Key, got, want)
		}
		must(f.raw.Put(f.ctx, stored.Key, string(stored.Value)+string(suffix)))
	}
	return dump.AccessToken
}

// loadVersion1 fills etcd with every kind of key and every field of the first release. It returns a replica, and Ann's
// access token under the dump's key.
func (f *fleet) loadVersion1(suffix []byte, edits ...func(*lobby.Config)) (*replica, string) {
	token := f.load("etcd-v1.json", suffix)
	const century = 100 * 365 * 24 * time.Hour
	return f.lobby(append(edits, func(c *lobby.Config) {
		c.KeepResults = century
		c.SetKeepTickets(century)
	})...), token
}

func TestALobbyServesFromRecordsOfLayout1(t *testing.T) {
	f := newFleet(t)
	r, ann := f.loadVersion1(nil)

	seat := must(r.FindMatch(f.bearing(ann), &pb.FindMatchRequest{})).Assignment
	if !proto.Equal(seat, &pb.Assignment{
		MatchId: "m1", Epoch: 3, Address: "s1.invalid:7710", CertificatePins: [][]byte{{1, 2}, {3, 4}},
		JoinToken: seat.JoinToken, Player: 1, Team: 1, Region: "eu", MatchCode: "ABCD2345",
	}) {
		t.Errorf("the seat is %v", seat)
	}
	for account, want := range map[string]pb.TicketState{"bob": finished, "cy": searching, "dee": cancelled} {
		if got := r.ticket(account); got.State != want {
			t.Errorf("%s has %v", account, got)
		}
	}
	party := must(r.JoinParty(f.as("eve"), &pb.JoinPartyRequest{Code: "wxyz-6789"})).Party
	if len(party.Members) != 2 || party.Members[0].DisplayName != "Dee" || must(r.CreateParty(f.as("dee"), &pb.CreatePartyRequest{})).Party.Code != party.Code {
		t.Errorf("the party is %v", party)
	}
	_, err := r.try("oidc:a/b", spec("solo"))
	f.refused(err, codes.PermissionDenied, "banned until 2100-01-01T00:00:00Z: cheating")
	if s := r.status(); len(s.Matches) != 1 || s.Matches[0].TickTime.AsDuration() != 100*time.Microsecond || s.Processes[0].Connected != 1 || !s.Processes[1].Draining {
		t.Errorf("the status is %v", s)
	}
	if read := r.results(0, 2); read[0].Cursor != 1 || string(read[0].Result.Players[0].Payload) != "loot" || read[1].Result.MatchId != "m2" {
		t.Errorf("the results are %v", read)
	}
}

func TestALobbyServesRoomsFromRecordsOfLayout1(t *testing.T) {
	f := newFleet(t)
	f.load("etcd-v1-rooms.json", nil)
	r, _ := f.loadVersion1(nil, func(c *lobby.Config) {
		c.Queues = []byte("queues: {town: {teams: 1, team_size: 8, room: true, spectators: true}}")
	})
	rooms := tickhallv1grpc.NewRoomServiceClient(r.conn)

	listed := must(rooms.ListRooms(f.as("eve"), &pb.ListRoomsRequest{Game: "arena", Version: "2", Queue: "town"})).Page.Rooms
	if len(listed) != 1 || listed[0].Players != 1 || listed[0].Properties["name"] != "Dock" || !listed[0].Joinable || !listed[0].Spectatable {
		t.Fatalf("the rooms are %v", listed)
	}
	// A room's id, under which its world is saved, must go on following from its code.
	byCode := &pb.SpectateRequest{Game: "arena", Version: "2", Target: &pb.SpectateRequest_Code{Code: "HALL2345"}}
	if got := must(rooms.Spectate(f.as("eve"), byCode)).Assignment; got.RoomId != listed[0].Id {
		t.Errorf("its code leads to %v", got)
	}
	if seat := r.seat("hal"); seat.Player != 7 || seat.Role != "tank" || seat.MovedFrom != "m0" || seat.Gateway != "https://eu.invalid" || seat.GatewayPass == "" {
		t.Errorf("the seat is %v", seat)
	}
	if refused := r.ticket("jo"); refused.EndReason != "the room is full" || codes.Code(refused.EndCode) != codes.ResourceExhausted {
		t.Errorf("the ticket is %v", refused)
	}
	operator := f.bearing(operatorKey)
	if m := must(r.GetStatus(operator, &pb.GetStatusRequest{MatchId: "m3"})).Matches[0]; !m.Persistent || !m.OwnerChanges[0].Recovered {
		t.Errorf("the match is %v", m)
	}
	if bans := must(r.ListBans(operator, &pb.ListBansRequest{})).Bans; bans[0].BannedBy != "lee" {
		t.Errorf("the bans are %v", bans)
	}
}

func TestFieldsOfANewerBuildSurviveARewrite(t *testing.T) {
	f := newFleet(t)
	newer := protowire.AppendString(protowire.AppendTag(nil, 1000, protowire.BytesType), "from a newer build")
	r, _ := f.loadVersion1(newer)
	must(r.CancelTicket(f.as("cy"), &pb.CancelTicketRequest{}))
	must(r.JoinParty(f.as("eve"), &pb.JoinPartyRequest{Code: "WXYZ6789"}))
	must(r.KickPlayer(f.bearing(operatorKey), &pb.KickPlayerRequest{Account: "ann"}))
	for _, key := range []string{"tickets/t3", "parties/WXYZ6789", "matches/p1/m1"} {
		if kv := must(f.raw.Get(f.ctx, "/tickhall/v1/live/"+key)).Kvs[0]; kv.Version != 2 || !bytes.Contains(kv.Value, newer) {
			t.Errorf("%s is now %v", key, kv)
		}
	}
}

func TestANewerLayoutIsRefusedAtStartAndWhileRunning(t *testing.T) {
	f := newFleet(t)
	r := f.lobby()
	must(f.raw.Put(f.ctx, "/tickhall/layout", "2"))
	const words = "have layout 2, and this build knows layout 1"
	if _, err := lobby.Start(f.ctx, f.config()); err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v", err)
	}
	_, err := r.GetTicket(f.as("ann"), &pb.GetTicketRequest{})
	f.refused(err, codes.Unavailable, words)
	f.until("the replica is not ready", func() bool { return r.Ready() != nil })
}
