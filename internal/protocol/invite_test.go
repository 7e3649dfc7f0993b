package protocol_test

import (
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/protocol"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// An invite that one release gives out must open in the next.
const fixture = "tickhall1:ChQKDjE5Mi4wLjIuMTo3NzEwEgIBAhIFbWF0Y2gaAQMtmfoW"

func TestAnInviteKeepsItsFormat(t *testing.T) {
	want := &tickhallv1.Invite{
		Route:   &tickhallv1.Route{Addresses: []string{"192.0.2.1:7710"}, CertificatePins: [][]byte{{1, 2}}},
		MatchId: "match", Secret: []byte{3},
	}
	if got, err := protocol.ParseInvite(fixture); !proto.Equal(got, want) {
		t.Errorf("got %v, %v; it is now written as %s", got, err, protocol.FormatInvite(want))
	}
}

func FuzzParseInvite(f *testing.F) {
	for _, seed := range []string{fixture, "tickhall1:ChQK", "tickhall1:AAAAAA", "tickhall1:é"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		invite, err := protocol.ParseInvite(text)
		if err != nil {
			return
		}
		if again, err := protocol.ParseInvite(protocol.FormatInvite(invite)); !proto.Equal(again, invite) {
			t.Errorf("%q reads as %v, and that as %v, %v", text, invite, again, err)
		}
	})
}
