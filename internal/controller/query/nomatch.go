package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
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
