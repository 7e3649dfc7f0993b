package protocol_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/net/protocol"
	"github.com/tickhall/tickhall/internal/testkit/testmem"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

func TestLimitThePastedTextOfAnInvite(t *testing.T) {
	text := fixture + strings.Repeat(" ", 4096-len(fixture))
	if _, err := protocol.ParseInvite(text); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	if _, err := protocol.ParseInvite(text + " "); err == nil || !strings.Contains(err.Error(), "too long") {
		t.Errorf("past the limit: %v", err)
	}
}

func TestLimitTheClaimedSizeOfAServersFrameCostsNothing(t *testing.T) {
	read := func(size uint32) (err error) {
		testmem.Within(t, 2<<20, func() {
			err = protocol.Read(bytes.NewReader(binary.BigEndian.AppendUint32(nil, size)), protocol.MaxServerFrame, &tickhallv1.ServerMessage{})
		})
		return err
	}
	if err := read(protocol.MaxServerFrame); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("at the limit: %v", err)
	}
	if err := read(protocol.MaxServerFrame + 1); !protocol.Refused(err, sessioncore.CodeInvalidArgument) {
		t.Errorf("past the limit: %v", err)
	}
}
