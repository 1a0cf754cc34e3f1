package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// waitAfterSearch is for a loop that looks through a list in another object's status, or in a reply, and comes to its end with no match.
func (r *review) waitAfterSearch(graph *paths.Graph, event *paths.Event) *Wait {
	origins := event.Condition().Origins()
	if graph.Deleting || len(origins) != 1 || !findsNoMember(event) {
		return nil
	}
	// A search for trouble ends so when all is well.
	if slices.ContainsFunc(graph.Events(), func(edit *paths.Event) bool {
		return setsOwnStatus(edit) && setsReadyState(edit) && event.Guards(edit.Site)
	}) {
		return nil
	}
	switch list := origins[0]; {
	case isOthersStatus(list) && !list.Holder().API.List:
		w := r.waitOnObject(event, OtherStatus, list.Holder().API.Read, list.Holder().API.Kind, wiring.Updated(flow.Status))
		w.Field = list.Path()
		r.narrowToField(w, w.Field)
		return w
	case list.Source == flow.Reply && list.Made.Action == flow.ReadsOutside:
		w := &Wait{On: ExternalState, Call: model.CallName(model.ExternalCall(list.Made)), IsForAnyMember: true, read: list.Made, event: event}
		w.need.isOutside = true
		return w
	}
	return nil
}

// findsNoMember recognises the end of a loop that a match leaves early.
func findsNoMember(test *paths.Event) bool {
	fn := test.Frame.Func
	if !test.IsBranch() || test.Taken || !fn.IsLoopTest(test.Reg) {
		return false
	}
	loop := fn.LoopOf(fn.BlockOf(test.Reg))
	leavesForMatch := func(block int32) bool { return !loop.Has(block) && !fn.InFailureBranch(fn.Blocks[block].Start) }
	for i, block := range fn.Blocks {
		if int32(i) != loop.Head && loop.Has(int32(i)) && slices.ContainsFunc(block.Succs, leavesForMatch) {
			return true
		}
	}
	return false
}

// missesSuccess reports whether the state that is worth waiting for goes into the status only once the wait is over.
func (w *Wait) missesSuccess() bool {
	looksAtState := w.On == OtherStatus || w.On == ExternalState && (w.read.Action == flow.ReadsOutside || w.isPending())
	if !w.event.IsBranch() || !looksAtState || w.isDeleting || !w.isNotYet() {
		return false
	}
	return slices.ContainsFunc(w.otherwise.Effects(), func(edit *paths.Event) bool {
		// What the test itself encloses is a mirror.
		return setsOwnStatus(edit) && setsReadyState(edit) && !w.event.OtherSide().Encloses(edit.Site) && !slices.ContainsFunc(w.after.Effects(), func(twin *paths.Event) bool {
			return twin.EditsOwn() && flow.Overlap(twin.Effect.Path, edit.Effect.Path) && (!twin.Does(framework.SetField) || twin.Effect.Stored.Open || setsReadyState(twin))
		})
	})
}

// deniesWhatOtherSideAffirms reports whether the two sides of a test of some state set one condition to false and to true.
func (r *review) deniesWhatOtherSideAffirms(w *Wait) bool {
	if !w.event.IsBranch() || w.On != OtherStatus && w.On != ExternalState || w.isDeleting || !w.isNotYet() {
		return false
	}
	setsCondition := func(edit, side *paths.Event) bool {
		return setsOwnStatus(edit) && edit.Does(framework.SetCondition) && side.Encloses(edit.Site)
	}
	return slices.ContainsFunc(w.after.Effects(), func(denial *paths.Event) bool {
		return setsCondition(denial, w.event) && !r.reportsSuccess(denial) && slices.ContainsFunc(w.otherwise.Effects(), func(success *paths.Event) bool {
			return setsCondition(success, w.event.OtherSide()) && success.Effect.Path == denial.Effect.Path && r.reportsSuccess(success)
		})
	})
}
