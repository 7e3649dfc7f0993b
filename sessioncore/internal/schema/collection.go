package schema

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"unsafe"

	"github.com/tickhall/tickhall/internal/base/rope"
)

// The limits of a collection. Its bytes are its longest length times the widths of an item's cells.
const (
	maxCollectionBytes = 64 << 10
	maxCollectionItems = 1 << 16
)

// Collection is a field that is a large list or a map. A row has only one cell for it, which holds the digest of its
// items. So two rows differ where the items do, and whoever keeps rows keeps the items beside them.
type Collection struct {
	rope.Kind
	Name     string
	Audience Audience
	// Cell is the digest's.
	Cell int
	// ItemCells and ItemZero are the cells of an item's row, and the row of the zero item.
	ItemCells []Cell
	ItemZero  Row
	// ItemBits is the sum of those cells' widths.
	ItemBits int

	offset uintptr
	fields []field // of an item
}

// In returns the collection within a value.
func (c *Collection) In(value unsafe.Pointer) *rope.Value {
	return (*rope.Value)(unsafe.Add(value, c.offset))
}

func isCollection(t reflect.Type) bool {
	_, ok := rope.TypeOf(t)
	return ok
}

func (c *compiler) collection(t reflect.Type, f *field, options tag) error {
	switch {
	case c.inList:
		return errors.New("a List or a Map cannot be inside a slice or another of them: give each its own field or entity")
	case options.interpolate || options.position:
		return errors.New("a List or a Map cannot be interpolated or be a position")
	case !(options.len >= 1 && options.len <= maxCollectionItems):
		return fmt.Errorf(`it needs a longest length from 1 to %d, such as net:"len=1000"`, maxCollectionItems)
	}
	typ, _ := rope.TypeOf(t)
	fields, err := itemFields(typ, f.name+"[]", options)
	if err != nil {
		return err
	}
	made := &Collection{Name: f.name, Audience: f.audience, ItemCells: cellsOf(fields), offset: f.offset, fields: fields}
	made.Kind = rope.Kind{
		Type: typ, Longest: int(options.len), Width: len(made.ItemCells), Admits: made.admits,
		Flatten: func(item unsafe.Pointer, row Row) { flatten(fields, item, row) },
		Store:   func(item unsafe.Pointer, row Row) { store(fields, item, row) },
	}
	for _, cell := range made.ItemCells {
		made.ItemBits += int(cell.Width)
	}
	if made.ItemBits == 0 {
		return errors.New("its items hold nothing: use a count")
	}
	if most := maxCollectionBytes * 8 / made.ItemBits; made.Longest > most {
		return fmt.Errorf("an item takes %d bits, so %d KiB hold %d of them and not %d: lower len, narrow the item's ranges, or use several entities",
			made.ItemBits, maxCollectionBytes>>10, most, made.Longest)
	}
	made.ItemZero = make(Row, made.Width)
	made.Flatten(typ.Make(1).At(0), made.ItemZero)
	f.kind, f.hi, f.element, f.collection = kindCollection, int64(made.Longest), fields, made
	return nil
}

// itemFields compiles an item. A map's options are for its values, as a key must keep its exact value.
func itemFields(typ rope.Type, name string, options tag) ([]field, error) {
	inner := compiler{inList: true}
	keyOptions := emptyTag()
	keyOptions.len, options.len = options.keylen, math.NaN()
	if !typ.Keyed {
		err := inner.walk(typ.Item, field{name: name}, options)
		return inner.fields, err
	}
	key, value := typ.Item.Field(0), typ.Item.Field(1)
	if key.Type.Kind() == reflect.String && !given(keyOptions.len) {
		return nil, errors.New(`its keys need a longest length, such as net:"len=1000,keylen=16"`)
	}
	if err := inner.walk(key.Type, field{name: name + ".Key"}, keyOptions); err != nil {
		return nil, err
	}
	err := inner.walk(value.Type, field{name: name + ".Value", offset: value.Offset}, options)
	return inner.fields, err
}

func (c *Collection) admits(item unsafe.Pointer) bool {
	key := &c.fields[0]
	return !c.Keyed || key.kind != kindString || len(*(*string)(item)) <= int(key.hi)
}

// collectionsIn returns the collections among fields that have their places in a row.
func collectionsIn(fields []field) (collections []*Collection) {
	for i := range fields {
		if f := &fields[i]; f.kind == kindCollection {
			f.collection.Cell = f.cell
			collections = append(collections, f.collection)
		}
	}
	return collections
}

// storeDigest leaves a collection that has the digest as it is. Any other is empty until its items are looked up.
func storeDigest(v *rope.Value, digest int32) {
	if digest == 0 || v.Digest != digest {
		*v = rope.Value{Digest: digest, Pending: digest != 0}
	}
}

func (c *Collection) describe() string {
	if c.Keyed {
		return fmt.Sprintf("large map of %d", c.Longest)
	}
	return fmt.Sprintf("large list of %d", c.Longest)
}

// Values returns a tree's items as people read them.
func (c *Collection) Values(n *rope.Node) []any {
	values, row := make([]any, 0, n.Len()), make(Row, c.Width)
	for item := range n.Range(0, n.Len()) {
		c.Flatten(item, row)
		values = append(values, elementValue(c.Name, c.fields, row))
	}
	return values
}

// misuse is [Layout.Misuse] for the edits of one tick.
func (c *Collection) misuse(v *rope.Value) error {
	switch {
	case v.Strayed:
		return fmt.Errorf("field %s: an edit's index was out of range, so it did nothing: check the index against Len", c.Name)
	case v.Root.Len() > c.Longest:
		return errTooLong(c.Name, v.Root.Len(), c.Longest)
	}
	for item := range c.Unsealed(v.Root) {
		if !c.admits(item) {
			return fmt.Errorf("field %s: the key %.40q is over its keylen=%d, so its entry is lost: raise keylen, or use shorter keys",
				c.Name, *(*string)(item), c.fields[0].hi)
		}
		if err := misuse(c.fields, item); err != nil {
			return err
		}
	}
	return nil
}
