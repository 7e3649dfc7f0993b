package sessioncore

import (
	"github.com/tickhall/tickhall/internal/base/rope"
	"github.com/tickhall/tickhall/sessioncore/internal/codec1"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

// savedCollection is a collection that a checkpoint has yet to encode. Its content never changes, so a tick only takes
// pointers to it.
type savedCollection struct {
	entity   *corev1.Entity
	index    int
	field    *schema.Collection
	versions []store.Version
}

func (p *pendingCheckpoint) copyCollections(e *store.Entity, saved *corev1.Entity, since uint32) {
	for i, field := range e.Layout().Collections {
		p.collections = append(p.collections, savedCollection{saved, i, field, e.Collection(i).Between(since, p.message.Tick)})
	}
}

// encodeCollections stores each version as a patch of the one before.
func (p *pendingCheckpoint) encodeCollections() {
	var coder codec1.Coder
	for _, c := range p.collections {
		var before *rope.Node
		for _, v := range c.versions {
			patch := &corev1.Patch{Collection: uint32(c.index), Tick: v.Tick, Edits: coder.EncodePatch(c.field, before, v.Root)}
			c.entity.Collections = append(c.entity.Collections, patch)
			before = v.Root
		}
	}
}

// restoreCollections follows the rows of an entity. It returns false unless each of those finds its content.
func (s *Server) restoreCollections(e *store.Entity, patches []*corev1.Patch) bool {
	var coder codec1.Coder
	fields := e.Layout().Collections
	// A tick has one version at most, and no more than a window of them is kept.
	if len(patches) > len(fields)*int(s.terms.Window+2) {
		return false
	}
	for _, patch := range patches {
		if patch.Collection >= uint32(len(fields)) {
			return false
		}
		collection := e.Collection(int(patch.Collection))
		before := collection.Current()
		root, ok := coder.ApplyPatch(fields[patch.Collection], before.Root, patch.Edits)
		if !ok || patch.Tick <= before.Tick || patch.Tick > s.now.Number {
			return false
		}
		collection.Restore(patch.Tick, root)
	}
	for i, field := range fields {
		for _, row := range e.History().Since(0) {
			if e.CollectionIn(row, i).Pending {
				return false
			}
		}
		if e.Collection(i).Current().Digest != e.Row()[field.Cell] {
			return false
		}
	}
	if fields != nil {
		e.Set(e.Row())
	}
	return true
}
