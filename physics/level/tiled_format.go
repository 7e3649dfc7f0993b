package level

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Tiled's XML and JSON say the same things, so these types are decoded from both.

type tiledMap struct {
	Orientation string          `xml:"orientation,attr"`
	Width       int32           `xml:"width,attr"`
	Height      int32           `xml:"height,attr"`
	TileWidth   float64         `xml:"tilewidth,attr"`
	TileHeight  float64         `xml:"tileheight,attr"`
	Properties  tiledProperties `xml:"properties"`
	Tilesets    []tiledTileset  `xml:"tileset"`
	Layers      []tiledLayer    `xml:",any"`
}

// tiledLayer is a layer of tiles, of objects, or of further layers.
type tiledLayer struct {
	XMLName    xml.Name        `json:"-"`
	Name       string          `xml:"name,attr"`
	Class      string          `xml:"class,attr"`
	Width      int32           `xml:"width,attr"`
	Height     int32           `xml:"height,attr"`
	OffsetX    float64         `xml:"offsetx,attr"`
	OffsetY    float64         `xml:"offsety,attr"`
	Properties tiledProperties `xml:"properties"`
	Objects    []tiledObject   `xml:"object"`
	Layers     []tiledLayer    `xml:",any"`
	Data       *tiledData      `xml:"data"`
	// JSON has these beside the data, and XML within it.
	Encoding    string       `xml:"-"`
	Compression string       `xml:"-"`
	Chunks      []tiledChunk `xml:"-"`
}

// isLayer is false for the other elements that XML has among layers, such as the picture of an image layer.
func (l *tiledLayer) isLayer() bool {
	return slices.Contains([]string{"", "layer", "objectgroup", "group"}, l.XMLName.Local)
}

type tiledTileset struct {
	FirstGID        uint32          `xml:"firstgid,attr"`
	Source          string          `xml:"source,attr"`
	Class           string          `xml:"class,attr"`
	TileWidth       float64         `xml:"tilewidth,attr"`
	TileHeight      float64         `xml:"tileheight,attr"`
	ObjectAlignment string          `xml:"objectalignment,attr"`
	TileRenderSize  string          `xml:"tilerendersize,attr"`
	FillMode        string          `xml:"fillmode,attr"`
	TileOffset      tiledPoint      `xml:"tileoffset"`
	Properties      tiledProperties `xml:"properties"`
	Tiles           []tiledTile     `xml:"tile"`
}

type tiledPoint struct {
	X float64 `xml:"x,attr"`
	Y float64 `xml:"y,attr"`
}

type tiledTile struct {
	ID    uint32 `xml:"id,attr"`
	Type  string `xml:"type,attr"`
	Class string `xml:"class,attr"` // Tiled 1.9's name for Type
	// A tile of a collection has the size of its image, unless it is a part of that.
	Width       float64 `xml:"width,attr"`
	Height      float64 `xml:"height,attr"`
	ImageWidth  float64 `xml:"-"`
	ImageHeight float64 `xml:"-"`
	Image       struct {
		Width  float64 `xml:"width,attr"`
		Height float64 `xml:"height,attr"`
	} `xml:"image" json:"-"`
	Properties  tiledProperties `xml:"properties"`
	ObjectGroup struct {
		Objects []tiledObject `xml:"object"`
	} `xml:"objectgroup"`
}

// tiledObject has a pointer for each field that, when left out, comes from its template.
type tiledObject struct {
	ID         int             `xml:"id,attr"`
	Template   string          `xml:"template,attr"`
	X          float64         `xml:"x,attr"`
	Y          float64         `xml:"y,attr"`
	Name       *string         `xml:"name,attr"`
	Type       *string         `xml:"type,attr"`
	Class      *string         `xml:"class,attr"`
	Width      *float64        `xml:"width,attr"`
	Height     *float64        `xml:"height,attr"`
	Rotation   *float64        `xml:"rotation,attr"`
	GID        *uint32         `xml:"gid,attr"`
	Properties tiledProperties `xml:"properties"`
	tiledKind
}

// tiledKind says what sort of shape an object is. With none of these, it is a rectangle.
type tiledKind struct {
	Polygon  *tiledPoints `xml:"polygon"`
	Polyline *tiledPoints `xml:"polyline"`
	Point    tiledFlag    `xml:"point"`
	Ellipse  tiledFlag    `xml:"ellipse"`
	Capsule  tiledFlag    `xml:"capsule"`
	Text     tiledFlag    `xml:"text"`
}

type tiledTemplate struct {
	Tileset *tiledTileset `xml:"tileset"`
	Object  *tiledObject  `xml:"object"`
}

// decodeTiled decodes a file of either syntax, which must be of a kind: "map", "tileset" or "template".
func decodeTiled(data []byte, kind string, into any) error {
	text, err := asText(data)
	if err != nil {
		return err
	}
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) {
		var head struct{ Type string }
		if err := decodeJSON(text, &head); err != nil {
			return err
		}
		if head.Type != "" && head.Type != kind {
			return fmt.Errorf("it is a %.20q, and not a Tiled %s", head.Type, kind)
		}
		return decodeJSON(text, into)
	}
	if bytes.Count(text, []byte("<")) > maxElements {
		return fmt.Errorf("it has more than %d XML tags; save its tile layers as CSV or Base64", maxElements)
	}
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // asText has converted it
	for {
		token, err := decoder.Token()
		if err != nil {
			return fmt.Errorf("it is not a Tiled %s: %w", kind, err)
		}
		root, ok := token.(xml.StartElement)
		if !ok {
			continue
		}
		if root.Name.Local != kind {
			return fmt.Errorf("it is a %.20q, and not a Tiled %s", root.Name.Local, kind)
		}
		err = decoder.DecodeElement(into, &root)
		if number, ok := err.(*strconv.NumError); ok { //nolint:errorlint // the decoder does not wrap it
			line, _ := decoder.InputPos()
			return fmt.Errorf("line %d: %.40q is not a number that can stand there", line, number.Num)
		}
		return err
	}
}

// tiledFlag is an element that is there in XML, and in JSON a field that is not false.
type tiledFlag bool

func (f *tiledFlag) UnmarshalXML(d *xml.Decoder, _ xml.StartElement) error {
	*f = true
	return d.Skip()
}

func (f *tiledFlag) UnmarshalJSON(data []byte) error {
	*f = string(data) != "false" && string(data) != "null"
	return nil
}

// tiledPoints is "x,y x,y" in XML, and a list of objects in JSON.
type tiledPoints []geom.Vec2

func (p *tiledPoints) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	var element struct {
		Points string `xml:"points,attr"`
	}
	if err := d.DecodeElement(&element, &start); err != nil {
		return err
	}
	for pair := range strings.FieldsSeq(element.Points) {
		left, right, _ := strings.Cut(pair, ",")
		x, errX := strconv.ParseFloat(left, 64)
		y, errY := strconv.ParseFloat(right, 64)
		if err := cmp.Or(errX, errY); err != nil {
			return err
		}
		*p = append(*p, geom.Vec2{X: x, Y: y})
		if len(*p) > maxCorners {
			break // which is enough to be refused, if it is used
		}
	}
	return nil
}
