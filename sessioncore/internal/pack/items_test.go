package pack

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/tickhall/tickhall/internal/testkit/testmem"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
)

func TestLimitItemsInAPackedMessage(t *testing.T) {
	format := Format{Name: "checkpoint", Magic: "TEST", Version: 1, MaxBytes: 32 << 20}
	// withReplies returns one seat that holds n empty replies, which is n+1 items.
	withReplies := func(n int) *corev1.Checkpoint {
		seat := bytes.Repeat(protowire.AppendBytes(protowire.AppendTag(nil, 4, protowire.BytesType), nil), n)
		var c corev1.Checkpoint
		c.ProtoReflect().SetUnknown(protowire.AppendBytes(protowire.AppendTag(nil, 10, protowire.BytesType), seat))
		return &c
	}
	var c corev1.Checkpoint
	at, err := format.Pack(withReplies(maxItems - 1))
	if err := errors.Join(err, format.Unpack(at, &c)); err != nil || len(c.Seats[0].Replies) != maxItems-1 {
		t.Errorf("at the limit: %v", err)
	}
	if _, err := format.Pack(withReplies(maxItems)); err == nil || !strings.Contains(err.Error(), "items") {
		t.Errorf("packing past the limit: %v", err)
	}
	past := format.wrap(withReplies(maxItems).ProtoReflect().GetUnknown())
	testmem.Within(t, 8<<20, func() {
		if err := format.Unpack(past, &c); err == nil || !strings.Contains(err.Error(), "items") {
			t.Errorf("past the limit: %v", err)
		}
	})
}
