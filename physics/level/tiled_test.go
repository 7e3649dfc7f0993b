package level_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"fmt"
	"io"
	"maps"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/tickhall/tickhall/physics/level"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// tmx is a map of 2 by 2 with the samples' tiles: 1 is a block, 2 a slope that rises to the right, and 3 scenery.
func tmx(body string) string {
	return `<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">` + body + `</map>`
}

const tiles = `<tileset firstgid="1" source="parts/tiles.tsx"/>`

func layer(attributes, csv string) string {
	return `<layer width="2" height="2" ` + attributes + `><data encoding="csv">` + csv + `</data></layer>`
}

func property(name, value string) string {
	return `<properties><property name="` + name + `" value="` + value + `"/></properties>`
}

func compressed(kind, data string) string {
	var out bytes.Buffer
	var w io.WriteCloser
	switch kind {
	case "gzip":
		w = gzip.NewWriter(&out)
	case "zlib":
		w = zlib.NewWriter(&out)
	case "zstd":
		w, _ = zstd.NewWriter(&out, zstd.WithEncoderConcurrency(1))
	default:
		return base64.StdEncoding.EncodeToString([]byte(data))
	}
	_, _ = io.WriteString(w, data)
	w.Close()
	return base64.StdEncoding.EncodeToString(out.Bytes())
}

// wantSolid checks that the triangles are closed and face out, and the area that they take on the map.
func wantSolid(t *testing.T, l *level.Level, area float64) {
	t.Helper()
	if _, facing, volume := measures(l); !near(facing, geom.Vec3{}) || !same(volume/2, area) {
		t.Errorf("the solids take %v m², want %v, and face %v", volume/2, area, facing)
	}
}

func TestAMapIsTheSameInTMXAndJSON(t *testing.T) {
	l := read(t, "a.tmx", sample(t, "cave.tmx"))
	if other := read(t, "a.json", sample(t, "cave.tmj")); !reflect.DeepEqual(l, other) {
		t.Errorf("TMX gives\n%v, and JSON\n%v", l, other)
	}
	wantSolid(t, l, 7+2*0.5+4*math.Sin(math.Pi/8)+1.5) // blocks, slopes, an ellipse of 16 sides, and the polygon
	spawn, _ := l.Marker("spawn")
	if !l.SideView || spawn.Position != v(4.5, -2, 0) || spawn.Properties["team"] != "2" {
		t.Errorf("the spawn is %v", spawn)
	}
	loot, _ := l.Marker("loot")
	if loot.Class != "chest" || loot.Position != v(1.5, 0.5, 0) || loot.Size != v(1, 1, 0) ||
		!maps.Equal(loot.Properties, map[string]string{"gold": "9", "locked": "true"}) {
		t.Errorf("the loot is %v", loot)
	}
}

func TestEachTypeOfPropertyIsTheSameTextInTMXAndJSON(t *testing.T) {
	inXML := tmx(`<objectgroup><object name="shop"><properties>
		<property name="sign" value="&lt;b&gt; 007"/>
		<property name="verse">one
two</property>
		<property name="price" type="float" value="1.5e+06"/>
		<property name="door" type="class" propertytype="Door"><properties>
			<property name="to" type="file" value="maps/cellar.tmx"/>
			<property name="lock" type="class" propertytype="Lock"><properties><property name="key" type="object" value="7"/></properties></property>
		</properties></property>
		<property name="plain" type="class" propertytype="Door"/>
		<property name="wares" type="list">
			<item propertytype="Ware" value="rope"/>
			<item type="list"><item type="bool" value="true"/></item>
		</property>
	</properties></object></objectgroup>`)
	const inJSON = `{"orientation":"orthogonal","tilewidth":16,"tileheight":16,"layers":[{"objects":[{"name":"shop","properties":[
		{"name":"sign","type":"string","value":"<b> 007"},
		{"name":"verse","type":"string","value":"one\ntwo"},
		{"name":"price","type":"float","value":1500000},
		{"name":"door","type":"class","propertytype":"Door","value":{"to":"maps\/cellar.tmx", "lock":{"key":7}}},
		{"name":"plain","type":"class","propertytype":"Door","value":{}},
		{"name":"wares","type":"list","value":[{"propertytype":"Ware","type":"string","value":"rope"},{"type":"list","value":[{"type":"bool","value":true}]}]}
	]}]}]}`
	want := map[string]string{
		"sign":  "<b> 007",
		"verse": "one\ntwo",
		"price": "1500000",
		"door":  `{"lock":{"key":7},"to":"maps/cellar.tmx"}`,
		"plain": "{}",
		"wares": `[{"propertytype":"Ware","type":"string","value":"rope"},{"type":"list","value":[{"type":"bool","value":true}]}]`,
	}
	for name, text := range map[string]string{"a.tmx": inXML, "a.tmj": inJSON} {
		if got := read(t, name, text).Markers[0].Properties; !maps.Equal(got, want) {
			t.Errorf("%s gives %q", name, got)
		}
	}
}

func TestEachEncodingOfTilesGivesTheSameSolid(t *testing.T) {
	want := read(t, "a.tmx", tmx(tiles+layer("", "1,0,1,1")))
	wantSolid(t, want, 3)
	if area, _, _ := measures(want); !same(area, 2*3+2*8) {
		t.Errorf("the surface is %v m², so there are faces between the blocks", area)
	}
	inXML := func(data string) string { return tmx(tiles + `<layer width="2" height="2">` + data + `</layer>`) }
	inJSON := func(fields string) string {
		return `{"orientation":"orthogonal","tilewidth":16,"tileheight":16,"tilesets":[{"firstgid":1,"source":"parts/tiles.tsx"}],
			"layers":[{"width":2,"height":2,` + fields + `}]}`
	}
	forms := []string{
		inXML(`<data><tile gid="1"/><tile/><tile gid="1"/><tile gid="1"/></data>`),
		inXML(`<data encoding="csv"><chunk x="-1" y="0" width="2" height="2">0,1,0,1</chunk><chunk x="1" y="1" width="1" height="1">1</chunk></data>`),
		inXML(`<data><chunk x="0" y="0" width="2" height="2"><tile gid="1"/><tile/><tile gid="1"/><tile gid="1"/></chunk></data>`),
		inJSON(`"data":[1,0,1,1]`),
		inJSON(`"chunks":[{"x":0,"y":-1,"width":1,"height":2,"data":[0,1]},{"x":0,"y":1,"width":2,"height":1,"data":[1,1]}]`),
	}
	for _, kind := range []string{"", "gzip", "zlib", "zstd"} {
		data := compressed(kind, bytesOf([]uint32{1, 0, 1, 1}))
		forms = append(forms,
			inXML(fmt.Sprintf("<data encoding=\"base64\" compression=%q>\n   %s\n  </data>", kind, data)),
			inXML(fmt.Sprintf(`<data encoding="base64" compression=%q><chunk x="0" y="0" width="2" height="2">%s</chunk></data>`, kind, data)),
			inJSON(fmt.Sprintf(`"encoding":"base64","compression":%q,"data":%q`, kind, data)),
			inJSON(fmt.Sprintf(`"encoding":"base64","compression":%q,"chunks":[{"width":2,"height":2,"data":%q}]`, kind, data)))
	}
	for _, form := range forms {
		if got := read(t, "a.tmx", form); !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %v", form, got)
		}
	}
}

func TestFlipsMoveATilesShape(t *testing.T) {
	const h, vertical, d = 1 << 31, 1 << 30, 1 << 29
	set := `<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0"><objectgroup><object width="8" height="4"/></objectgroup></tile></tileset>`
	for flips, want := range map[uint32][4]float64{ // left, top, right and bottom, in pixels
		0: {0, 0, 8, 4}, h: {8, 0, 16, 4}, vertical: {0, 12, 8, 16}, h | vertical: {8, 12, 16, 16},
		d: {0, 0, 4, 8}, d | h: {12, 0, 16, 8}, d | vertical: {0, 8, 4, 16}, d | h | vertical: {12, 8, 16, 16},
	} {
		l := read(t, "a.tmx", tmx(set+layer("", fmt.Sprint(flips|1, ",0,0,0"))))
		wantSolid(t, l, 0.125)
		wantBounds(t, l, v(want[0]/16, -want[3]/16, -1), v(want[2]/16, -want[1]/16, 1))
	}
}

func TestShapesAreWhereTiledDrawsThem(t *testing.T) {
	objects := func(body string) string { return `<objectgroup name="Collision">` + body + `</objectgroup>` }
	tall := func(attributes, body string) string {
		return `<tileset firstgid="1" tilewidth="16" tileheight="32" ` + attributes + `>` + body + `</tileset>`
	}
	for name, c := range map[string]struct {
		body string
		want [4]float64 // left, top, right and bottom, in tiles
	}{
		"a rectangle turns about its top left": {objects(`<object x="16" width="32" height="16" rotation="90"/>`), [4]float64{0, 0, 1, 2}},
		"a tile stands on its position":        {tiles + objects(`<object gid="3" x="16" y="48" width="32" height="16"/>`), [4]float64{1, 2, 3, 3}},
		"and turns about that":                 {tiles + objects(`<object gid="2" x="16" y="48" width="32" height="16" rotation="90"/>`), [4]float64{1, 3, 2, 5}},
		"unless it is aligned otherwise":       {tall(`objectalignment="top"`, "") + objects(`<object gid="1"/>`), [4]float64{-0.5, 0, 0.5, 2}},
		"a tall tile reaches up":               {tall("", `<tileoffset x="8" y="4"/>`) + layer(`name="walls"`, "0,0,0,1"), [4]float64{1.5, 0.25, 2.5, 2.25}},
		"unless it is fitted to the grid":      {tall(`tilerendersize="grid"`, "") + layer(`name="walls"`, "0,0,0,1"), [4]float64{1, 1, 2, 2}},
		"a tile has the size of its image":     {tall("", `<tile id="0"><image width="48" height="16"/></tile>`) + objects(`<object gid="1"/>`), [4]float64{0, -1, 3, 0}},
		"a line":                               {objects(`<object x="16"><polyline points="0,0 16,16 32,0"/></object>`), [4]float64{1, 0, 3, 1}},
		"a capsule":                            {objects(`<object width="16" height="48"><capsule/></object>`), [4]float64{0, 0, 1, 3}},
		"a scale of the map's own":             {property("pixelsPerMetre", "8") + tiles + layer("", "1,0,0,0"), [4]float64{0, 0, 2, 2}},
	} {
		t.Run(name, func(t *testing.T) {
			wantBounds(t, read(t, "a.tmx", tmx(c.body)), v(c.want[0], -c.want[3], -1), v(c.want[2], -c.want[1], 1))
		})
	}
}

func TestWhatIsSolidInAMap(t *testing.T) {
	box := func(attributes, body string) string {
		return `<objectgroup><object width="32" height="32" ` + attributes + `>` + body + `</object></objectgroup>`
	}
	block := layer("", "1,0,0,0")
	for name, c := range map[string]struct {
		body string
		area float64
	}{
		"tiles that say so, or have shapes": {layer("", "1,2,3,0"), 1.5},
		"all tiles, if none does":           {layer("", "3,3,3,0"), 3},
		"a layer, by its name":              {block + layer(`name="Collisions"`, "0,3,3,0"), 3},
		"a group, by a property":            {block + `<group>` + property("solid", "true") + layer("", "0,3,0,0") + `</group>`, 2},
		"not a layer that says no":          {block + `<group>` + property("solid", "false") + layer("", "0,1,2,0") + `</group>`, 1},
		"a bare shape":                      {box("", ""), 4},
		"not a named one":                   {block + box(`name="exit"`, ""), 1},
		"unless its class says so":          {box(`name="gate" class="wall"`, ""), 4},
		"not a text":                        {block + box("", "<text>Hello</text>"), 1},
		"not a point, whatever its size":    {block + box("", "<point/>"), 1},
		"a tileset, by its class":           {block + `<tileset firstgid="9" class="Walls" tilewidth="16" tileheight="16"/>` + layer("", "0,9,9,0"), 3},
		"not the bytes of an image":         {block + `<imagelayer><image format="png"><data encoding="base64">AAAA</data></image></imagelayer>`, 1},
		"not a picture":                     {block + box(`gid="3"`, ""), 1},
		"a static body":                     {box(`gid="3"`, property("bodyType", "static")), 4},
		"not a dynamic one":                 {block + box(`gid="1"`, property("bodyType", "dynamic")), 1},
	} {
		t.Run(name, func(t *testing.T) { wantSolid(t, read(t, "a.tmx", tmx(tiles+c.body)), c.area) })
	}
}

func TestAMapSeenFromAboveHasAFloorAndWalls(t *testing.T) {
	arrow := `<objectgroup><object name="arrow" x="8" y="24" rotation="90"><point/></object></objectgroup>`
	l := read(t, "a.tmx", tmx(property("view", "top")+tiles+layer("", "3,1,3,3")+arrow))
	_, facing, volume := measures(l)
	if l.SideView || !near(facing, v(0, 4, 0)) || !same(volume, 3) || !slices.Contains(l.Vertices, v(2, 3, 1)) {
		t.Errorf("it faces %v, with a volume of %v", facing, volume)
	}
	if m := l.Markers[0]; m.Position != v(0.5, 0, 1.5) || !near(m.Rotation.Rotate(v(1, 0, 0)), v(0, 0, 1)) {
		t.Errorf("the marker is %v", m)
	}
}

func TestABrokenMapNamesTheCause(t *testing.T) {
	data := func(attributes, text string) string {
		return tmx(tiles + `<layer width="2" height="2"><data ` + attributes + `>` + text + `</data></layer>`)
	}
	for want, text := range map[string]string{
		`orientation is "isometric"`:           `<map orientation="isometric"/>`,
		"need a size":                          `<map orientation="orthogonal"/>`,
		"syntax error on line 7":               sample(t, "cave.tmx")[:290],
		`line 1: "1,5" is not a number`:        tmx(`<objectgroup><object x="1,5"/></objectgroup>`),
		`layer "a": its data has 3 tiles`:      tmx(tiles + layer(`name="a"`, "1,1,1")),
		"more than the 4 tiles":                data(`encoding="base64" compression="zlib"`, compressed("zlib", string(make([]byte, 1<<20)))),
		`"x" is not the number of a tile`:      data(`encoding="csv"`, "1,x,1,1"),
		`"lzma": that is not supported`:        data(`encoding="base64" compression="lzma"`, "AAAA"),
		`compressed with "gzip": `:             data(`encoding="base64" compression="gzip"`, "AAAA"),
		"tile 1 is in no tileset":              tmx(layer("", "1,0,0,0")),
		`object 7: template "gone.tx": file`:   tmx(`<objectgroup><object id="7" template="gone.tx"/></objectgroup>`),
		`"parts/chest.tx": it is a "template"`: tmx(`<tileset source="parts/chest.tx"/>`),
		`view is "above"`:                      tmx(property("view", "above")),
		`pixelsPerMetre is "0"`:                tmx(property("pixelsPerMetre", "0")),
		"save the map with Tiled 1.2 or later": `{"properties":{"a":1}}`,
		"a vertex is not finite":               tmx(`<objectgroup><object x="NaN" width="1" height="1"/></objectgroup>`),
	} {
		refused(t, withParts(t, "a.tmx", text), "a.tmx", want)
	}
	loop := `<tileset><tile><objectgroup><object template="a.tx"/></objectgroup></tile></tileset>`
	refused(t, filesOf("a.tmx", tmx(`<tileset source="a.tsx"/>`), "a.tsx", loop, "a.tx", `<template><tileset source="a.tsx"/><object/></template>`),
		"a.tmx", "it needs itself")
	refused(t, filesOf("a.tmx", tmx(`<objectgroup><object template="a.tx"/></objectgroup>`), "a.tx", `<template>`+loop+`<object/></template>`),
		"a.tmx", "it needs itself")
}
