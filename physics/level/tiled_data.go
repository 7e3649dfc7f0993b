package level

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zstd"
)

// tiledData holds the tiles of a layer, still encoded.
type tiledData struct {
	Encoding    string       `xml:"encoding,attr"`
	Compression string       `xml:"compression,attr"`
	Chunks      []tiledChunk `xml:"chunk"`
	tiledCells
}

// tiledCells is the tiles of one rectangle: as text, or as XML elements.
type tiledCells struct {
	Text  string `xml:",chardata" json:"-"`
	Tiles []struct {
		GID uint32 `xml:"gid,attr"`
	} `xml:"tile" json:"-"`
}

// tiledChunk is a rectangle of an infinite map.
type tiledChunk struct {
	X      int32      `xml:"x,attr"`
	Y      int32      `xml:"y,attr"`
	Width  int32      `xml:"width,attr"`
	Height int32      `xml:"height,attr"`
	Data   *tiledData `xml:"-"`
	tiledCells
}

// UnmarshalJSON takes a string of Base64, or an array, which without its brackets is CSV.
func (d *tiledData) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		d.Text = string(data[1 : len(data)-1])
		return nil
	}
	return json.Unmarshal(data, &d.Text)
}

// tileGrid is the smallest rectangle that holds a layer's tiles.
type tileGrid struct {
	x, y, width, height int
	gids                []uint32
}

// tiles brings the four forms of a tile layer, XML or JSON and finite or not, to one.
func (l *tiledLayer) tiles() (chunks []tiledChunk, encoding, compression string) {
	chunks, encoding, compression = l.Chunks, l.Encoding, l.Compression
	for i, chunk := range chunks {
		if chunk.Data != nil {
			chunks[i].tiledCells = chunk.Data.tiledCells
		}
	}
	if l.Data == nil {
		return chunks, encoding, compression
	}
	if l.Data.Encoding != "" {
		encoding, compression = l.Data.Encoding, l.Data.Compression
	}
	chunks = l.Data.Chunks
	if len(l.Data.Tiles) > 0 || strings.TrimSpace(l.Data.Text) != "" {
		chunks = append(chunks, tiledChunk{Width: l.Width, Height: l.Height, tiledCells: l.Data.tiledCells})
	}
	return chunks, encoding, compression
}

func (r *tiledReader) grid(l *tiledLayer) (tileGrid, error) {
	chunks, encoding, compression := l.tiles()
	if len(chunks) == 0 {
		return tileGrid{}, nil
	}
	var left, top, right, bottom int64 = math.MaxInt32, math.MaxInt32, math.MinInt32, math.MinInt32
	var cells float64 // a float cannot overflow
	for _, c := range chunks {
		if c.Width <= 0 || c.Height <= 0 {
			return tileGrid{}, fmt.Errorf("it has tiles, and a size of %d by %d", c.Width, c.Height)
		}
		left, right = min(left, int64(c.X)), max(right, int64(c.X)+int64(c.Width))
		top, bottom = min(top, int64(c.Y)), max(bottom, int64(c.Y)+int64(c.Height))
		cells += float64(int64(c.Width) * int64(c.Height))
	}
	r.cells += max(cells, float64(right-left)*float64(bottom-top))
	if r.cells > maxTiles {
		return tileGrid{}, fmt.Errorf("the tile layers span more than %d tiles in all; split the map", maxTiles)
	}
	g := tileGrid{x: int(left), y: int(top), width: int(right - left), height: int(bottom - top)}
	g.gids = make([]uint32, g.width*g.height)
	for _, c := range chunks {
		width, count := int(c.Width), int(c.Width)*int(c.Height)
		gids, err := c.decode(encoding, compression, count)
		switch {
		case err != nil:
			return tileGrid{}, err
		case len(gids) > count:
			return tileGrid{}, fmt.Errorf("its data has more than the %d tiles of %d by %d", count, c.Width, c.Height)
		case len(gids) < count:
			return tileGrid{}, fmt.Errorf("its data has %d tiles, and %d by %d needs %d", len(gids), c.Width, c.Height, count)
		}
		for row := range int(c.Height) {
			copy(g.gids[(int(c.Y)-g.y+row)*g.width+int(c.X)-g.x:], gids[row*width:][:width])
		}
	}
	return g, nil
}

// decode stops soon after count tiles.
func (c *tiledCells) decode(encoding, compression string, count int) (gids []uint32, err error) {
	switch {
	case len(c.Tiles) > 0:
		for _, tile := range c.Tiles {
			gids = append(gids, tile.GID)
		}
	case encoding == "csv" || encoding == "":
		for field := range strings.SplitSeq(strings.TrimSuffix(strings.TrimSpace(c.Text), ","), ",") {
			gid, err := strconv.ParseUint(strings.TrimSpace(field), 10, 32)
			if err != nil {
				return nil, fmt.Errorf("%.40q is not the number of a tile", strings.TrimSpace(field))
			}
			gids = append(gids, uint32(gid))
			if len(gids) > count {
				break
			}
		}
	case encoding == "base64":
		data, err := base64.StdEncoding.DecodeString(strings.NewReplacer(" ", "", "\t", "").Replace(c.Text))
		if err != nil {
			return nil, err
		}
		data, err = decompress(data, compression, 4*(count+1))
		if err != nil {
			return nil, fmt.Errorf("its data, compressed with %.20q: %w", compression, err)
		}
		gids = make([]uint32, len(data)/4)
		for i := range gids {
			gids[i] = binary.LittleEndian.Uint32(data[4*i:])
		}
	default:
		return nil, fmt.Errorf("the encoding %.20q is not supported; save the map with CSV or Base64", encoding)
	}
	return gids, nil
}

// decompress returns at most limit bytes.
func decompress(data []byte, compression string, limit int) ([]byte, error) {
	var stream io.Reader = bytes.NewReader(data)
	var err error
	switch compression {
	case "":
	case "gzip":
		stream, err = gzip.NewReader(stream)
	case "zlib":
		stream, err = zlib.NewReader(stream)
	case "zstd":
		// A frame can ask for any window. Compressors that do not know the size ahead take up to 8 MiB.
		window := uint64(max(2*limit, 8<<20))
		decoder, err := zstd.NewReader(stream, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(window))
		if err != nil {
			return nil, err
		}
		defer decoder.Close()
		stream = decoder
	default:
		err = errors.New("that is not supported; choose gzip, zlib, zstd or none")
	}
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(stream, int64(limit)))
}
