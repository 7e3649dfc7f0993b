package replay

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/pierrec/lz4/v4"
)

const (
	// frameHeader is LZ4's magic, then: independent blocks with checksums, of at most 64 KiB, and the header's checksum.
	frameHeader   = "\x04\x22\x4d\x18\x70\x40\xad"
	maxBlockBytes = 64 << 10
)

func newPacker(w io.Writer) (*lz4.Writer, error) {
	packer := lz4.NewWriter(w)
	return packer, packer.Apply(lz4.BlockSizeOption(maxBlockBytes), lz4.BlockChecksumOption(true), lz4.ChecksumOption(false))
}

func newUnpacker(file io.Reader) io.Reader {
	return lz4.NewReader(&oneFrame{file: bufio.NewReader(file)})
}

// oneFrame passes on a frame like those that newPacker writes, and nothing after it. Left to itself, package lz4
// allocates the block size that any header claims, up to 16 MB, reads on into further frames, and recurses for
// each of the legacy kind.
type oneFrame struct {
	file         *bufio.Reader
	begun, ended bool
	left         int // of the header or block that is being passed on
}

func (f *oneFrame) Read(p []byte) (int, error) {
	if f.left == 0 {
		if err := f.check(); err != nil {
			return 0, err
		}
	}
	n, err := f.file.Read(p[:min(len(p), f.left)])
	f.left -= n
	return n, err
}

// check looks at what comes next.
func (f *oneFrame) check() error {
	const sizeBytes, checksumBytes, uncompressed = 4, 4, 1 << 31
	if f.ended {
		return io.EOF
	}
	if !f.begun {
		header, err := f.file.Peek(len(frameHeader))
		if err != nil {
			return err
		}
		if string(header) != frameHeader {
			return errors.New("its LZ4 frame is not of the kind that Tickhall writes")
		}
		f.begun, f.left = true, len(header)
		return nil
	}
	next, err := f.file.Peek(sizeBytes)
	if err != nil {
		return err
	}
	switch size := binary.LittleEndian.Uint32(next); {
	case size == 0:
		f.ended, f.left = true, sizeBytes
	case size&^uncompressed > maxBlockBytes:
		return fmt.Errorf("an LZ4 block claims %d bytes, where the limit is %d", size&^uncompressed, maxBlockBytes)
	default:
		f.left = sizeBytes + int(size&^uncompressed) + checksumBytes
	}
	return nil
}
