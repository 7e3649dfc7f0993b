package transport_test

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/tickhall/tickhall/internal/net/transport"
)

func TestFramesReadBackInOrder(t *testing.T) {
	var stream bytes.Buffer
	messages := []string{"join", "", strings.Repeat("x", 100_000)}
	for _, m := range messages {
		if err := transport.WriteFrame(&stream, []byte(m)); err != nil {
			t.Fatal(err)
		}
	}
	for i, want := range messages {
		if got, err := transport.ReadFrame(&stream, 100_000); err != nil || string(got) != want {
			t.Fatalf("frame %d has %d bytes and error %v, want %d bytes", i, len(got), err, len(want))
		}
	}
	if _, err := transport.ReadFrame(&stream, 1); !errors.Is(err, io.EOF) {
		t.Errorf("after the last frame: %v, want io.EOF", err)
	}
}

func TestBadFramesAreRefused(t *testing.T) {
	for stream, want := range map[string]error{
		"\x00\x00":           io.ErrUnexpectedEOF,
		"\x00\x00\x00\x05":   io.ErrUnexpectedEOF,
		"\x00\x00\x00\x05ab": io.ErrUnexpectedEOF,
		"\x00\x00\x00\x09":   transport.ErrTooLarge,
		"\xff\xff\xff\xff":   transport.ErrTooLarge,
	} {
		if _, err := transport.ReadFrame(strings.NewReader(stream), 8); !errors.Is(err, want) {
			t.Errorf("ReadFrame(%q): %v, want %v", stream, err, want)
		}
	}
}

func TestReasonsBecomeOneShortLine(t *testing.T) {
	if got := transport.CleanReason("kicked\n\x1b[2Jé"); got != "kicked  [2Jé" {
		t.Errorf("got %q", got)
	}
	if got := transport.CleanReason(strings.Repeat("€", 1000)); len(got) != 510 || !utf8.ValidString(got) {
		t.Errorf("a long reason became %d bytes: %q", len(got), got)
	}
}

func TestPinsSurviveAMessage(t *testing.T) {
	pins := []transport.Pin{{1}, {2}}
	if got, err := transport.ParsePins(transport.PinBytes(pins)); err != nil || !slices.Equal(got, pins) {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := transport.ParsePins([][]byte{{1, 2, 3}}); err == nil {
		t.Error("a pin of three bytes was accepted")
	}
}
