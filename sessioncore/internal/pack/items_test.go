package pack

import (
	"bytes"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/tickhall/tickhall/internal/testmem"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
)

func TestLimitItemsInAPackedMessage(t *testing.T) {
	format := Format{Name: "checkpoint", Magic: "TEST", Version: 1, MaxBytes: 32 << 20}
	// withReplies returns one seat that holds n empty replies, which is n+1 items.
	withReplies := func(n int) []byte {
		seat := bytes.Repeat(protowire.AppendBytes(protowire.AppendTag(nil, 4, protowire.BytesType), nil), n)
		var c corev1.Checkpoint
		c.ProtoReflect().SetUnknown(protowire.AppendBytes(protowire.AppendTag(nil, 10, protowire.BytesType), seat))
		return format.Pack(&c)
	}
	var c corev1.Checkpoint
	if err := format.Unpack(withReplies(maxItems-1), &c); err != nil || len(c.Seats[0].Replies) != maxItems-1 {
		t.Errorf("at the limit: %v", err)
	}
	past := withReplies(maxItems)
	testmem.Within(t, 8<<20, func() {
		if err := format.Unpack(past, &c); err == nil || !strings.Contains(err.Error(), "items") {
			t.Errorf("past the limit: %v", err)
		}
	})
}
