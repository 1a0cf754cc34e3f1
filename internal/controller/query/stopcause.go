package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// announcedStop is for a question about a return. If an event binds the pass to take it, however many flags and
// helpers lie between, and watches report any change to what the event has found, it returns that wait.
func (r *review) announcedStop(graph *paths.Graph, cause *paths.Event, returns []flow.Site) *Wait {
	for _, returned := range returns {
		exit := exitSeenFrom(cause, returned)
		if !exit.IsValid() {
			continue
		}
		changes := r.changesThatEnd(graph, cause)
		other := graph.Opposite(cause)
		if len(changes) == 0 || other == nil || r.announcesAll(changes).Truth != Yes || !isBoundFor(graph, cause, exit) || isBoundFor(graph, other, exit) {
			continue
		}
		stop := &Wait{On: OtherStatus, Kind: changes[0].kind, Field: wholeState, event: cause, work: exit}
		stop.after, stop.otherwise, stop.need.changes = graph.AfterAlone(cause), graph.After(other, nil), changes
		if r.isAllThatStops(stop) {
			for _, test := range decidersOf(returned) {
				stop.add(test, "this test leads to the return")
			}
			return stop
		}
	}
	return nil
}

// exitSeenFrom returns a return itself if its function is running at an event. If that function only turns
// an error into a result, its caller's return stands for it. Otherwise the site is not valid.
func exitSeenFrom(event *paths.Event, returned flow.Site) flow.Site {
	if _, isWithin := event.In(returned.Frame); isWithin {
		return returned
	}
	call := returned.Frame.Caller
	if !call.IsValid() || len(reasonsFor(returned)) > 0 {
		return flow.Site{}
	}
	fn := call.Frame.Func
	last := flow.Site{Frame: call.Frame, Reg: fn.Blocks[fn.BlockOf(call.Reg)].End - 1}
	if last.Instr().Op != ir.Return {
		return flow.Site{}
	}
	return exitSeenFrom(event, last)
}

// isBoundFor reports whether a return can follow an event, and every pass that avoids it then fails.
func isBoundFor(graph *paths.Graph, event *paths.Event, exit flow.Site) bool {
	isExit := func(later *paths.Event) bool { return later.Kind == paths.Returned && later.Site == exit }
	if !slices.ContainsFunc(graph.After(event, nil).Returns, isExit) {
		return false
	}
	avoiding := graph.After(event, func(later *paths.Event) bool { return !isExit(later) && !later.Crowded })
	return !slices.ContainsFunc(avoiding.Ends, func(end *paths.Event) bool { return end.Error != paths.Yes })
}

// changesThatEnd lists the changes to API objects by which an event may go the other way. It is empty if more than those decides it.
func (r *review) changesThatEnd(graph *paths.Graph, event *paths.Event) []awaited {
	if read := event.Effect; read != nil {
		if read.Op != framework.Get || read.Own || len(read.Kinds()) != 1 {
			return nil
		}
		change := wiring.Created
		if event.Kind == paths.Acted {
			change = wiring.Deleted
		}
		return []awaited{{kind: read.Kinds()[0], change: change, whose: r.whoseIs(read, change)}}
	}
	// To find all as wanted is no reason to wait.
	if event.Kind != paths.Branched || event.TestsError() || event.OtherSide().FindsDifference() {
		return nil
	}
	// In the branch of an error, that error is a reason too.
	if event.InFailureBranch() || missedBefore(event) != nil {
		return nil
	}
	changes, isPlain := r.testedState(event.Site)
	if !isPlain {
		return nil
	}
	for _, origin := range event.Condition().Origins() {
		if part := origin.Part(); isOwnField(origin) && origin.API == nil && part != flow.Identity {
			changes = append(changes, awaited{kind: r.model.Primary, change: updateIn(graph, part), whose: itself})
		}
	}
	return changes
}

// isAllThatStops reports whether the state that a stop has found is the whole reason for it, so that no timer is missed.
func (r *review) isAllThatStops(stop *Wait) bool {
	looksFurther := slices.ContainsFunc(stop.effectsOfItsOwn(), func(event *paths.Event) bool {
		return event.Did(flow.ReadsOutside|flow.MutatesOutside|flow.CallsOutOfView) || event.Did(flow.Reads) && !event.Effect.Own
	})
	if looksFurther || stop.event.IsBranch() && slices.ContainsFunc(stop.event.Condition().Origins(), func(field *flow.Object) bool { return r.hidesReason(field, stop) }) {
		return false
	}
	skipsWork := slices.ContainsFunc(stop.otherwise.Effects(), func(event *paths.Event) bool {
		return !stop.after.Has(event) && (event.Did(flow.Changes) || event.EditsOwn())
	})
	// A test of the object alone that skips nothing may only pick the delay.
	isOfOthers := slices.ContainsFunc(stop.need.changes, func(change awaited) bool { return change.whose != itself })
	if isLastReturn(stop.work) {
		return skipsWork && isOfOthers
	}
	return skipsWork || isOfOthers
}

// effectsOfItsOwn lists those that can follow a wait, and not the other side of its test.
func (w *Wait) effectsOfItsOwn() []*paths.Event {
	return slices.DeleteFunc(w.after.Effects(), w.otherwise.Has)
}

// hidesReason reports whether the pass itself decides a field of its object, other than by setting it on the way to the stop.
func (r *review) hidesReason(field *flow.Object, stop *Wait) bool {
	if !isOwnField(field) || field.API != nil || field.Part()&(flow.Spec|flow.Identity) != 0 {
		return false
	}
	movesOn := slices.ContainsFunc(stop.effectsOfItsOwn(), func(edit *paths.Event) bool {
		return edit.SetsOwn() && flow.Overlap(edit.Effect.Path, field.Path())
	})
	isSaved := slices.ContainsFunc(stop.after.Effects(), func(write *paths.Event) bool { return write.Did(flow.Writes) && write.Effect.Own })
	return r.maySet(field) && (!movesOn || !isSaved)
}

// returnsAsked lists the returns on the line that a question is about.
func returnsAsked(graph *paths.Graph) (returns []flow.Site) {
	if !graph.Line.IsValid() {
		return nil
	}
	for _, event := range graph.Events() {
		if event.Kind != paths.Returned || event.Error == paths.Yes || slices.Contains(returns, event.Site) {
			continue
		}
		if at := event.Position(); at.File == graph.Line.File && at.Line == graph.Line.Line {
			returns = append(returns, event.Site)
		}
	}
	return returns
}
