package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// explainAllWatched is for a question about a return that a test of objects leads to. It is yes if a pass that gets there
// has looked at nothing but objects whose every change a watch reports, so that a timer could only repeat it.
func (r *review) explainAllWatched(graph *paths.Graph) Answer {
	returns := returnsAsked(graph)
	if len(returns) == 0 || slices.ContainsFunc(returns, isForOtherThanObjects) || r.sharesMemory() {
		return Answer{}
	}
	step := func(isUnheard bool, event *paths.Event, next func(bool)) {
		if event.Kind != paths.Failed || event.Reason == framework.NotFound {
			next(isUnheard || r.looksAtUnwatched(graph, event))
		}
	}
	ends := follow(r, graph, search[bool]{hasBegun: func(bool) bool { return true }, step: step})
	ends = slices.DeleteFunc(ends, func(end arrival[bool]) bool { return end.ending.returned.Error == paths.Yes })
	if len(ends) == 0 || slices.ContainsFunc(ends, func(end arrival[bool]) bool { return end.state }) {
		return Answer{}
	}
	return answer(Yes, reasonsFor(returns[0])[0], "watches report every change to what the pass has looked at")
}

// isForOtherThanObjects reports whether a return may be taken for something that is no content of an object.
func isForOtherThanObjects(returned flow.Site) bool {
	isContent := func(origin *flow.Object) bool { return origin.Holder() != nil && origin.Part() != flow.Identity }
	reasons := reasonsFor(returned)
	return len(reasons) == 0 || slices.ContainsFunc(reasons, func(test flow.Site) bool {
		return !slices.ContainsFunc(test.Operand(0).Origins(), isContent) && !comparesConstants(test)
	})
}

// comparesConstants reports whether a test is of a verdict that earlier branches have picked.
func comparesConstants(test flow.Site) bool {
	comparison := test.Input(0)
	isPicked := func(operand int) bool { return comparison.Operand(operand) != nil && !comparison.Operand(operand).Open }
	return comparison.Reg != ir.NoReg && comparison.Instr().Op == ir.Binary && isPicked(0) && isPicked(1)
}

// sharesMemory reports whether the pass takes a lock, as one does that reads what other goroutines keep.
func (r *review) sharesMemory() bool {
	for call := range r.model.Run.Root.Sites(ir.Invoke) {
		if framework.GuardsMemory(call.Instr().Call.Func) {
			return true
		}
	}
	return false
}

// looksAtUnwatched reports whether what an event finds can change with no watch to report it.
func (r *review) looksAtUnwatched(graph *paths.Graph, event *paths.Event) bool {
	switch call := event.Effect; {
	case event.Kind == paths.Unfollowed, event.Kind == paths.Guessed:
		return true
	case event.Kind == paths.Branched:
		return !event.TestsError() && slices.ContainsFunc(event.Condition().Origins(), func(origin *flow.Object) bool { return !r.isHeardOf(graph, origin) })
	case call == nil || event.Kind != paths.Acted && event.Kind != paths.Failed:
		return false
	case call.Action&(flow.ReadsOutside|flow.MutatesOutside|flow.CallsOutOfView) != 0:
		return true
	default:
		return call.Action&flow.Reads != 0 && !call.Own && !r.hearsAllOf(call)
	}
}

func (r *review) isHeardOf(graph *paths.Graph, origin *flow.Object) bool {
	switch holder := origin.Holder(); {
	case holder == nil:
		return origin.Source == flow.Request || origin.Source == flow.Failure
	case !holder.API.Own:
		return holder.API.Read == nil || origin.Part() == flow.Identity || r.hearsAllOf(holder.API.Read)
	}
	parts := origin.Part() &^ flow.Identity
	return !slices.ContainsFunc([]flow.Part{flow.Spec, flow.Status, flow.Labels, flow.Annotations, flow.Finalizers, flow.Owners}, func(part flow.Part) bool {
		return parts&part != 0 && r.admitsOwn(updateIn(graph, part)) != Yes
	})
}

// hearsAllOf reports whether watches announce the arrival, the removal and any change of what a read names.
func (r *review) hearsAllOf(read *flow.Effect) bool {
	if len(read.Kinds()) != 1 {
		return false
	}
	var changes []awaited
	for _, change := range []wiring.Change{wiring.Created, wiring.Deleted, wiring.Updated(flow.Spec), wiring.Updated(flow.Status)} {
		changes = append(changes, awaited{kind: read.Kinds()[0], change: change, whose: r.whoseIs(read, change), name: r.fixedName(read)})
	}
	return r.announcesAll(changes).Truth == Yes
}
