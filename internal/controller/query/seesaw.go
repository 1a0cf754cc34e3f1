package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// findSeesaw looks for a finalizer that a pass takes off a live object in some state, and that the next puts on again in any.
func (r *review) findSeesaw() *Stamp {
	graph := r.model.NotDeleting
	if graph == nil || r.model.Framework.SavesObject() {
		return nil
	}
	for _, add := range graph.Events() {
		if !addsOwnFinalizer(add) || !graph.IsFaultFree(add) || slices.ContainsFunc(graph.GuardsOf(add.Site), testsMoreThanFinalizers) {
			continue
		}
		at, isPlaced := r.model.PlaceWired(add.Site)
		if release := steadyRelease(graph, add); release != nil && isPlaced {
			return &Stamp{At: at, Kind: r.model.Primary, WakesItself: r.wakesItself(add.Effect), Trace: []Step{
				stepAt(release, "it is taken off here, although the object is not being deleted"),
			}}
		}
	}
	return nil
}

func testsMoreThanFinalizers(test *paths.Event) bool {
	return slices.ContainsFunc(test.Condition().Origins(), func(origin *flow.Object) bool {
		return origin.Source != flow.Request && (!isOwnField(origin) || origin.Part()&^(flow.Finalizers|flow.Deletion|flow.Identity) != 0)
	})
}

// steadyRelease returns a saved removal of the finalizer that an edit adds, which only tests of the object's status lead to.
// It is nil if the pass may then delete the object, or change what those tests look at.
func steadyRelease(graph *paths.Graph, add *paths.Event) *paths.Event {
	added, isNamed := finalizerName(add.Effect)
	for _, release := range graph.Events() {
		if !release.Does(framework.RemoveFinalizer) || !release.Effect.Own || !graph.IsFaultFree(release) {
			continue
		}
		guards := slices.DeleteFunc(slices.Clone(graph.GuardsOf(release.Site)), func(test *paths.Event) bool { return !testsMoreThanFinalizers(test) })
		removed, _ := finalizerName(release.Effect)
		isOfOthers := func(test *paths.Event) bool { return !testsParts(test, flow.Status) }
		if !isNamed || removed != added || len(guards) == 0 || slices.ContainsFunc(guards, isOfOthers) {
			continue
		}
		movesOn := func(event *paths.Event) bool {
			return event.Did(flow.Deletes) && slices.Contains(event.Effect.Objects, release.Effect.Objects[0]) ||
				event.EditsOwn() && slices.ContainsFunc(guards, func(test *paths.Event) bool { return test.TestsOwn(event.Effect.Path) })
		}
		if !slices.ContainsFunc(graph.After(guards[len(guards)-1], nil).Effects(), movesOn) &&
			slices.ContainsFunc(graph.After(release, nil).Effects(), savesFinalizers) && slices.ContainsFunc(graph.After(add, nil).Effects(), savesFinalizers) {
			return release
		}
	}
	return nil
}
