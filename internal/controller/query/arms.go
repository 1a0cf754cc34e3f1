package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
)

// readings lists the ways to take a wait, the plainest first.
func (w *Wait) readings(graph *paths.Graph) []*Wait {
	readings := []*Wait{w}
	if later := w.asLaterArm(graph); later != nil {
		readings = append(readings, later)
	}
	return append(readings, w.armsOfDeletion(graph)...)
}

// armsOfDeletion returns the wait as each side of a further test of the object that it has found still to exist.
// Every one of them keeps the finalizer, so a timer on one does not excuse the other.
func (w *Wait) armsOfDeletion(graph *paths.Graph) (arms []*Wait) {
	if w.On != Removal || !w.isDeleting || w.hasActed || w.event.IsBranch() || slices.ContainsFunc(graph.After(w.event, nil).Effects(), (*paths.Event).Releases) {
		return nil
	}
	isOfOthers := func(origin *flow.Object) bool { return origin.Holder() == nil || origin.Holder().API.Read != w.read }
	for _, test := range graph.Events() {
		if test.Kind != paths.Branched || test.Frame != w.event.Frame || test.TestsError() || !graph.IsFaultFree(test) || slices.ContainsFunc(test.Condition().Origins(), isOfOthers) {
			continue
		}
		arm := *w
		arm.goal, arm.event = w.event, test
		arms = append(arms, &arm)
	}
	return arms
}

// waitBeforeSwitch is for a test of the reconciled object that only says whether to stop for the state which the test before its && has found.
func (r *review) waitBeforeSwitch(graph *paths.Graph, test *paths.Event) *Wait {
	movesOn := func(edit *flow.Effect) bool {
		return edit.Action == flow.Edits && edit.Own && test.TestsOwn(edit.Path) && test.Encloses(edit.Site)
	}
	if ownParts(test) == 0 || ownParts(test)&^(flow.Spec|flow.Status) != 0 || slices.ContainsFunc(r.model.Run.Effects, movesOn) {
		return nil
	}
	fn := test.Frame.Func
	for _, first := range graph.GuardsOf(test.Site) {
		isJoined := first.Frame == test.Frame && fn.Side(first.Reg, first.Taken) == fn.BlockOf(test.Reg) && fn.Side(first.Reg, !first.Taken) == fn.Side(test.Reg, !test.Taken)
		if !isJoined || first.TestsError() || graph.Opposite(first) == nil {
			continue
		}
		if w := r.waitAtBranch(graph, first); w != nil && (w.On == OtherStatus || w.On == ExternalState) && w.isNotYet() {
			w.goal, w.event, w.isSaidToBePending = first, test, true
			return w
		}
	}
	return nil
}
