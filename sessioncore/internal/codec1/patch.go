package codec1

import (
	"github.com/tickhall/tickhall/internal/base/rope"
	"github.com/tickhall/tickhall/sessioncore/internal/bitio"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

const keptOrder = 4

// EncodePatch returns what turns one sealed content of a collection into another. It is never empty.
//
//	for each edit: 1, the items kept since the last, the items removed, the items inserted, a record for each of those
//	0
//
// An inserted item is coded against the one that it replaces, so a changed field costs only itself. Where it replaces
// none, it is coded against the item that was inserted before it.
func (c *Coder) EncodePatch(field *schema.Collection, older, newer *rope.Node) []byte {
	var w bitio.Writer
	width, passed, previous := field.Width, 0, field.ItemZero
	for _, edit := range field.Diff(older, newer) {
		w.Bool(true)
		w.Golomb(uint32(edit.At-passed), keptOrder)
		w.Golomb(uint32(len(edit.Old)/width), 0)
		w.Golomb(uint32(len(edit.New)/width), 0)
		for at := 0; at < len(edit.New); at += width {
			if at < len(edit.Old) {
				previous = edit.Old[at : at+width]
			}
			row := edit.New[at : at+width]
			c.Encode(&w, field.ItemCells, row, itemBase(previous))
			previous = row
		}
		passed = edit.At + len(edit.Old)/width
	}
	w.Bool(false)
	return w.AppendTo(nil)
}

func itemBase(row schema.Row) *Bases { return &Bases{Rows: [MaxBases]schema.Row{row}, Ages: 1} }

// ApplyPatch returns the sealed content that a patch makes of another, or false if the patch is malformed.
func (c *Coder) ApplyPatch(field *schema.Collection, older *rope.Node, patch []byte) (*rope.Node, bool) {
	r := bitio.NewReader(patch)
	newer, passed, written := older, 0, 0
	previous, row := append(schema.Row{}, field.ItemZero...), make(schema.Row, field.Width)
	count := func(order uint) int { return int(min(r.Golomb(order), uint32(field.Longest)+1)) }
	for r.Bool() {
		kept, removed, inserted := count(keptOrder), count(0), count(0)
		passed += kept
		written += kept
		if removed+inserted == 0 || passed+removed > older.Len() || written+inserted > field.Longest {
			return nil, false
		}
		items := field.Make(inserted)
		for i := range inserted {
			if i < removed {
				field.Flatten(older.At(passed+i), previous)
			}
			c.Decode(&r, field.ItemCells, row, itemBase(previous), nil)
			if r.Failed() {
				return nil, false
			}
			field.Store(items.At(i), row)
			previous, row = row, previous
		}
		newer = newer.Splice(written, written+removed, items)
		passed += removed
		written += inserted
	}
	if !r.Done() || newer.Len() > field.Longest {
		return nil, false
	}
	return field.Seal(newer), true
}
