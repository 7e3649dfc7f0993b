// Package replay records matches, and plays them again.
//
// Each owner of a match writes one part, to MATCH.EPOCH.replay:
//
//	4 bytes   "THRP"
//	1 byte    the format's version
//	the rest  one LZ4 frame of blocks with checksums, in which a block ends about once a second
//
// The frame holds records, each a kind, a length as a uvarint, and that many bytes. A header and a checkpoint come
// first. Then there is a turn for each tick, a hash of the state about once a second, and an end. A reader
// skips a later record of a kind that it does not know.
package replay

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"time"

	"github.com/tickhall/tickhall/internal/base/limit"
)

const (
	magic         = "THRP"
	formatVersion = 1
	extension     = ".replay"
)

// The kinds of record.
const (
	kindHeader     = 'H' // JSON
	kindCheckpoint = 'C' // from Server.Checkpoint
	kindTurn       = 'T' // from Server.SetJournal
	kindHash       = '#' // Server.Hash after the turn before it, little-endian
	kindEnd        = 'E' // empty
)

// Header describes a part.
type Header struct {
	Game    string    `json:"game"`
	Version string    `json:"version"`
	Match   string    `json:"match"`
	Epoch   uint64    `json:"epoch"`
	Began   time.Time `json:"began"`
	// FirstTick is that of the part's checkpoint.
	FirstTick uint32 `json:"first_tick"`
}

func (h Header) fileName() string { return fmt.Sprint(h.filePrefix(), h.Epoch, extension) }

func (h Header) filePrefix() string { return url.QueryEscape(h.Match) + "." }

func appendRecord(p []byte, kind byte, body []byte) []byte {
	return append(binary.AppendUvarint(append(p, kind), uint64(len(body))), body...)
}

var errCut = errors.New("cut short")

// maxBytes limits the body of a kind of record. Decoded, a turn can take a hundred times its size.
func maxBytes(kind byte) int {
	if kind == kindCheckpoint {
		return limit.CheckpointBytes
	}
	return 4 << 20
}

// reader reads one part.
type reader struct {
	Header
	records *bufio.Reader
	body    bytes.Buffer
}

// withPart calls use with a file's reader. Its error names the file.
func withPart(path string, use func(*reader) error) error {
	file, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("%w; check the path and its permissions", err)
	}
	defer file.Close()
	r, err := newReader(file)
	if err == nil {
		err = use(r)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// newReader reads as far as the header.
func newReader(file io.Reader) (*reader, error) {
	var start [len(magic) + 1]byte
	if _, err := io.ReadFull(file, start[:]); err != nil || string(start[:len(magic)]) != magic {
		return nil, errors.New("this is not a Tickhall replay; give a file that a session process wrote to its --replays directory")
	}
	if version := start[len(magic)]; version != formatVersion {
		return nil, fmt.Errorf("the replay has format %d and this build reads format %d; use a newer Tickhall", version, formatVersion)
	}
	r := &reader{records: bufio.NewReader(newUnpacker(file))}
	body, err := r.expect(kindHeader)
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(body, &r.Header); err != nil {
		return nil, fmt.Errorf("the file's header is damaged (%w); copy it again", err)
	}
	return r, nil
}

func (r *reader) expect(want byte) ([]byte, error) {
	kind, body, err := r.next()
	if err == nil && kind != want {
		err = errors.New("damaged")
	}
	if err != nil {
		return nil, fmt.Errorf("the file is %w before its first tick, so there is nothing to play; if it is a copy, copy it again", err)
	}
	return body, nil
}

// next returns a record, which is valid until the next call. Its error reads well after "the file is".
func (r *reader) next() (kind byte, body []byte, err error) {
	var size uint64
	kind, err = r.records.ReadByte()
	if err == nil {
		size, err = binary.ReadUvarint(r.records)
	}
	r.body.Reset()
	if err == nil && size > uint64(maxBytes(kind)) {
		err = fmt.Errorf("a record claims %d bytes, where the limit is %d", size, maxBytes(kind))
	}
	if err == nil {
		_, err = io.CopyN(&r.body, r.records, int64(size)) // it grows with what is there, not with the claim
	}
	switch {
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return 0, nil, errCut
	case err != nil:
		return 0, nil, fmt.Errorf("damaged (%w)", err)
	}
	return kind, r.body.Bytes(), nil
}
