package protocol

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"strings"
	"unicode"

	"google.golang.org/protobuf/proto"

	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

const (
	// An invite is "tickhall", its version and a colon, then an Invite and its CRC-32 in URL-safe base64.
	inviteVersion  = "1"
	maxInviteBytes = 4096

	// MaxAddresses limits the addresses of a route.
	MaxAddresses = 8
)

// FormatInvite returns the string that players pass around.
func FormatInvite(invite *tickhallv1.Invite) string {
	p, _ := proto.Marshal(invite) // it fails only on a string that is not UTF-8, and the checksum then refuses it
	return "tickhall" + inviteVersion + ":" + base64.RawURLEncoding.EncodeToString(binary.BigEndian.AppendUint32(p, crc32.ChecksumIEEE(p)))
}

// ParseInvite reads an invite as people paste it: in quotes, with a full stop, or broken over lines.
func ParseInvite(text string) (*tickhallv1.Invite, error) {
	if len(text) > maxInviteBytes {
		return nil, errors.New("this is too long to be an invite; paste only the text that begins with tickhall1")
	}
	version, text := cutVersion(text)
	if version == "" {
		return nil, errors.New("this is no invite; ask the host for the text that begins with tickhall1")
	}
	if version != inviteVersion {
		return nil, fmt.Errorf("the invite has format %.8s and this build reads format %s; update the game", version, inviteVersion)
	}
	text = strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text)
	p, err := base64.RawURLEncoding.DecodeString(text)
	body := p[:max(0, len(p)-crc32.Size)]
	intact := err == nil && len(body) > 0 && crc32.ChecksumIEEE(body) == binary.BigEndian.Uint32(p[len(body):])
	var invite tickhallv1.Invite
	if intact {
		err = proto.Unmarshal(body, &invite)
	}
	if !intact || err != nil || len(invite.Route.GetAddresses()) == 0 {
		return nil, errors.New("the invite is cut short or mistyped; copy all of it again, and nothing after it")
	}
	return &invite, nil
}

// cutVersion returns the version of the first invite in text, or "", and what follows its colon.
func cutVersion(text string) (version, rest string) {
	for found := true; found; {
		_, text, found = strings.Cut(text, "ickhall") // a phone may have made the first letter a capital
		digits := len(text) - len(strings.TrimLeft(text, "0123456789"))
		if rest, ok := strings.CutPrefix(text[digits:], ":"); ok && digits > 0 {
			return text[:digits], rest
		}
	}
	return "", ""
}
