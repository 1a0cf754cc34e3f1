package tombstones

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// lacksObject reports whether a typed handler is to get a deletion of which the informer has no copy.
func (w *walk) lacksObject() bool { return w.argument.class == tombstone && w.delivery == nil }

// typedField returns what a load gets from such a deletion, unless the handler also sets that field.
func (w *walk) typedField(load flow.Site) (value, bool) {
	read, ok := fieldAt(load.Frame.Func, load.Instr().Args[0])
	if !ok || !w.lacksObject() || framework.RoleOf(read.owner) != framework.TypedDeletion {
		return value{}, false
	}
	switch {
	case w.sets(read):
	case read.name == framework.OptionalObjectField:
		return value{class: absent}, true
	case read.name == framework.FinalStateField:
		return value{class: failure}, true
	}
	return value{}, true
}

func (w *walk) sets(wanted field) bool {
	for store := range w.root.Sites(ir.Store) {
		if written, _ := fieldAt(store.Frame.Func, store.Instr().Args[0]); written == wanted {
			return true
		}
	}
	return false
}

func isTypedDeletion(t *ir.Type) bool { return framework.RoleOf(t.Name) == framework.TypedDeletion }

// readsMetadata recognises the library calls that panic on a nil object.
func readsMetadata(meaning framework.Meaning) bool {
	return meaning.Op == framework.GetField || meaning.Role == framework.KeyFunc || meaning.Role == framework.TombstoneKeyFunc
}
