package saving

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// isMadeForStatus reports whether the test that leads to a write shows it to be for the object's status, whatever else has changed.
func (s *Scope) isMadeForStatus(write *flow.Effect, object *flow.Object) bool {
	return slices.ContainsFunc(s.graphs, func(graph *paths.Graph) bool {
		return slices.ContainsFunc(graph.GuardsOf(write.Site), func(guard *paths.Event) bool {
			return guard.Encloses(write.Site) && s.findsStatusChanged(guard, object)
		})
	})
}

// findsStatusChanged recognises a comparison of the status that fails, a test of it whose branch sets it, and the yes of a helper that sets it.
func (s *Scope) findsStatusChanged(guard *paths.Event, object *flow.Object) bool {
	if guard.FindsDifference() && comparesWholeStatus(guard, object) {
		return true
	}
	if testsOnlyStatus(guard, object) && (guard.FindsDifference() || s.editsOnlyStatus(object, guard.Encloses)) {
		return true
	}
	return guard.Taken && s.editsOnlyStatus(object, func(edit flow.Site) bool {
		call, isWithin := edit.In(guard.Frame)
		return isWithin && call.Reg == guard.Instr().Args[0]
	})
}

func comparesWholeStatus(guard *paths.Event, object *flow.Object) bool {
	return slices.ContainsFunc(guard.Condition().Origins(), func(origin *flow.Object) bool {
		return origin.Holder() == object && origin.Path() == framework.StatusField
	})
}

func testsOnlyStatus(guard *paths.Event, object *flow.Object) bool {
	origins := guard.Condition().Origins()
	return len(origins) > 0 && !slices.ContainsFunc(origins, func(origin *flow.Object) bool {
		return origin.Holder() == nil || origin.Holder().Original() != object.Original() || origin.Part() != flow.Status
	})
}

// editsOnlyStatus reports whether some code edits the object's status, and nothing else of it.
func (s *Scope) editsOnlyStatus(object *flow.Object, holds func(flow.Site) bool) (editsStatus bool) {
	for _, edit := range s.Run.Effects {
		if edit.Action != flow.Edits || !slices.Contains(edit.Objects, object) || !holds(edit.Site) {
			continue
		}
		if editsStatus = isStatus(edit); !editsStatus {
			return false
		}
	}
	return editsStatus
}
