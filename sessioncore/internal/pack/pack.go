// Package pack wraps a message for storage or a stream:
//
//	4 bytes  the format's magic
//	1 byte   its version
//	4 bytes  the length of the message, little-endian
//	4 bytes  the message's CRC-32 (IEEE), little-endian
//	the rest the protobuf message, as one LZ4 block
package pack

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"

	"github.com/pierrec/lz4/v4"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

const (
	headerBytes = 13
	maxRatio    = 255 // an LZ4 block cannot grow by more
	// maxItems limits the messages and byte strings within a message. Each takes two bytes at least, and sixty
	// times that once it is decoded, so a limit on bytes alone would let a small block claim gigabytes.
	maxItems = 1 << 21
)

// Format is one kind of packed message.
type Format struct {
	Name     string
	Magic    string
	Version  byte
	MaxBytes int // unpacked
}

// Pack returns m, packed. It fails only if Unpack would refuse that for its size.
func (f Format) Pack(m proto.Message) ([]byte, error) {
	plain, err := proto.MarshalOptions{Deterministic: true}.Marshal(m)
	if err != nil {
		panic(err) // the messages hold no strings that need to be UTF-8
	}
	if len(plain) > f.MaxBytes {
		return nil, fmt.Errorf("the %s would hold %d bytes, and can hold %d", f.Name, len(plain), f.MaxBytes)
	}
	if len(plain) > 2*maxItems {
		if n := items(plain, m.ProtoReflect().Descriptor()); n > maxItems {
			return nil, fmt.Errorf("the %s would hold %d items, and can hold %d", f.Name, n, maxItems)
		}
	}
	return f.wrap(plain), nil
}

func (f Format) wrap(plain []byte) []byte {
	p := make([]byte, 0, headerBytes+lz4.CompressBlockBound(len(plain)))
	p = append(append(p, f.Magic...), f.Version)
	p = binary.LittleEndian.AppendUint32(p, uint32(len(plain)))
	p = binary.LittleEndian.AppendUint32(p, crc32.ChecksumIEEE(plain))
	n, err := lz4.CompressBlock(plain, p[headerBytes:cap(p)], nil)
	if err != nil {
		panic(err) // there is room for the worst case
	}
	return p[:headerBytes+n]
}

// Unpack reads p into m.
func (f Format) Unpack(p []byte, m proto.Message) error {
	if len(p) < headerBytes || string(p[:4]) != f.Magic {
		return fmt.Errorf("this is not a Tickhall %s", f.Name)
	}
	if p[4] != f.Version {
		return fmt.Errorf("the %s has format %d and this build reads format %d: use a newer Tickhall", f.Name, p[4], f.Version)
	}
	size, block := int64(binary.LittleEndian.Uint32(p[5:])), p[headerBytes:]
	if size > int64(f.MaxBytes) || size > maxRatio*int64(len(block)) {
		return fmt.Errorf("the %s claims to hold %d bytes, which is over what it can (at most %d)", f.Name, size, f.MaxBytes)
	}
	plain := make([]byte, size)
	n, err := lz4.UncompressBlock(block, plain)
	if err != nil || n != len(plain) || crc32.ChecksumIEEE(plain) != binary.LittleEndian.Uint32(p[9:]) {
		return fmt.Errorf("the %s is damaged or cut short", f.Name)
	}
	if n := items(plain, m.ProtoReflect().Descriptor()); n > maxItems {
		return fmt.Errorf("the %s claims to hold %d items, which is over what it can (at most %d)", f.Name, n, maxItems)
	}
	if err := proto.Unmarshal(plain, m); err != nil {
		return fmt.Errorf("the %s is damaged: %w", f.Name, err)
	}
	return nil
}

// items counts the messages and byte strings in an encoded message at any depth, as far as it can be read.
func items(p []byte, message protoreflect.MessageDescriptor) (count int) {
	for len(p) > 0 {
		number, kind, length := protowire.ConsumeField(p)
		if length < 0 {
			break
		}
		if field := message.Fields().ByNumber(number); field != nil && kind == protowire.BytesType && !field.IsPacked() {
			count++
			if field.Message() != nil {
				_, _, tag := protowire.ConsumeTag(p)
				inner, _ := protowire.ConsumeBytes(p[tag:])
				count += items(inner, field.Message())
			}
		}
		p = p[length:]
	}
	return count
}
