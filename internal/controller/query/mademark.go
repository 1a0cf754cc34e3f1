package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// isRemadeByMark reports whether a field of the status keeps a Create from running twice, and a pass that misses the child clears that field.
func (r *review) isRemadeByMark(c child) bool {
	graph := r.model.NotDeleting
	if c.write.Op != framework.Create || !r.mayMiss(c.kind) {
		return false
	}
	guards := graph.GuardsOf(c.write.Site)
	return slices.ContainsFunc(graph.Events(), func(edit *paths.Event) bool {
		resetsMark := setsOwnStatus(edit) && slices.ContainsFunc(guards, func(guard *paths.Event) bool { return guard.TestsOwn(edit.Effect.Path) })
		return resetsMark && isEmptied(edit) && r.followsOnlyMiss(edit, c.kind)
	})
}

func isEmptied(edit *paths.Event) bool {
	return edit.Effect.Stored.IsZero() || edit.Frame.Func.StoresBlank(edit.Reg)
}

// followsOnlyMiss reports whether an edit comes after a Get has missed an object of a kind, and not after it has found one.
func (r *review) followsOnlyMiss(edit *paths.Event, kind framework.Kind) bool {
	graph := r.model.NotDeleting
	return slices.ContainsFunc(graph.Events(), func(miss *paths.Event) bool {
		if miss.Kind != paths.Failed || !slices.Contains(r.kindsMissedAt(miss), kind) {
			return false
		}
		found := graph.Acted(miss.Effect)
		return found != nil && graph.After(miss, nil).Has(edit) && !graph.After(found, nil).Has(edit)
	})
}
