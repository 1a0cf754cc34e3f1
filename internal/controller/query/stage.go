package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
)

// stage is a field of the reconciled object's status, with a constant that a branch finds in it.
type stage struct{ field, value string }

// stagesAt lists the stages that the object must be in for a site to run.
func stagesAt(graph *paths.Graph, site flow.Site) (stages []stage) {
	for _, guard := range graph.GuardsOf(site) {
		if field, value := guard.OwnState(); field != "" && flow.PartOf(field) == flow.Status && guard.Encloses(site) {
			stages = append(stages, stage{field, value})
		}
	}
	return stages
}

// isReleasedInOtherStage reports whether a call fails in one stage, the finalizer goes in another, and nothing after
// the failure moves the object there. The paths do not follow the status, and so join the two.
func (f *tracker) isReleasedInOtherStage(t trail) bool {
	return slices.ContainsFunc(stagesAt(f.graph, t.release.Site), func(last stage) bool {
		isEarlier := func(s stage) bool { return s.field == last.field && s.value != last.value }
		return slices.ContainsFunc(stagesAt(f.graph, t.fault.Site), isEarlier) && !f.mayEnter(last, t.fault)
	})
}

// mayEnter reports whether the pass may put its object in a stage after a failure.
func (f *tracker) mayEnter(s stage, fault *paths.Event) (enters bool) {
	sets := func(event *paths.Event) bool {
		if !event.EditsOwn() || !flow.Overlap(event.Effect.Path, s.field) {
			return false
		}
		stored := event.Effect.Stored
		return stored == nil || stored.Open || len(stored.Refs) > 0 || slices.Contains(stored.Consts, s.value)
	}
	cares := func(event *paths.Event) bool { return event == fault || sets(event) }
	paths.TraceAmong(f.graph, cares, false, func(hasFailed bool, event *paths.Event, next func(bool)) {
		enters = enters || hasFailed && sets(event)
		next(hasFailed || event == fault)
	})
	return enters
}
