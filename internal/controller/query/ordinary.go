package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// isOrdinaryWork reports whether a live object's pass makes the very same call and keeps its finalizer afterwards.
// A deletion only passes through such work on the way to its cleanup.
func (r *review) isOrdinaryWork(call *flow.Effect) bool {
	live := r.model.NotDeleting
	isMade := slices.ContainsFunc(live.Events(), func(event *paths.Event) bool { return event.Effect == call })
	if !isMade || call.Op == framework.Delete && followsLookAtDeletion(call.Site) {
		return false
	}
	later := live.Events()
	if succeeded := live.Acted(call); succeeded != nil {
		later = live.After(succeeded, nil).Effects()
	}
	// A live pass that goes on to release has a test for deletion which was not understood.
	return !slices.ContainsFunc(later, (*paths.Event).Releases)
}

// followsLookAtDeletion reports whether the pass reads its object's deletion timestamp before a site,
// so that a deletion may be what brings it there.
func followsLookAtDeletion(site flow.Site) bool {
	for _, op := range []ir.Op{ir.Load, ir.Invoke} {
		for look := range site.Root().Sites(op) {
			if flow.IsOwnDeletion(look.Frame.Value(look.Reg)) && look.Beside(site).Reg < site.Beside(look).Reg {
				return true
			}
		}
	}
	return false
}
