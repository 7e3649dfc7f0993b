package protocol_test

import (
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/net/protocol"
	"github.com/tickhall/tickhall/internal/testkit/testmem"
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

func TestAnInviteReadsAsPeoplePasteIt(t *testing.T) {
	for _, text := range []string{"Join my Tickhall: \"" + fixture + "\".", "T" + fixture[1:30] + "\r\n  " + fixture[30:]} {
		if invite, err := protocol.ParseInvite(text); invite.GetMatchId() != "match" {
			t.Errorf("%q gives %v", text, err)
		}
	}
	if _, err := protocol.ParseInvite("tickhall2:AAAA"); err == nil || !strings.Contains(err.Error(), "format 2 and this build reads format 1") {
		t.Errorf("a later format gives %v", err)
	}
}

// FuzzParseInvite tries each input as an invite, and as the message inside one whose checksum is right.
func FuzzParseInvite(f *testing.F) {
	message, _ := base64.RawURLEncoding.DecodeString(strings.TrimPrefix(fixture, "tickhall1:"))
	for _, seed := range []string{fixture, string(message[:len(message)-crc32.Size]), "tickhall1:ChQK", "tickhall1:AAAAAA", "tickhall12:é"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		sealed := binary.BigEndian.AppendUint32(slices.Clone(input), crc32.ChecksumIEEE(input))
		for _, text := range []string{string(input), "tickhall1:" + base64.RawURLEncoding.EncodeToString(sealed)} {
			var invite *tickhallv1.Invite
			testmem.Within(t, 1<<20, func() { invite, _ = protocol.ParseInvite(text) })
			if invite == nil || len(text) > 4000 { // written again, it may be just over the limit
				continue
			}
			if again, err := protocol.ParseInvite(protocol.FormatInvite(invite)); !proto.Equal(again, invite) {
				t.Errorf("%q reads as %v, and that as %v, %v", text, invite, again, err)
			}
		}
	})
}
