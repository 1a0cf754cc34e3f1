package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// carriesOn reports whether the failure's branch, if it has one, goes on to where success does.
func (t trail) carriesOn() bool {
	test, failed, isTested := t.test()
	// The branch may hold a further test, by which only other errors go on.
	return !isTested || rejoins(t.call.Frame.Func, test, failed) && !t.exit().isOwnReturn()
}

// isTestedAndLeft reports whether the failure has a branch, which goes on to where success does.
func (t trail) isTestedAndLeft() bool {
	_, _, isTested := t.test()
	return isTested && t.carriesOn()
}

// test returns the If that finds the error, and the side that a failure takes.
func (t trail) test() (test ir.Reg, failed, ok bool) {
	switch {
	case t.check != nil:
		return t.check.Reg, t.check.Taken, true
	case t.isReplaced:
		return errorTestAfter(t.call)
	}
	return ir.NoReg, false, false
}

// rejoins reports whether both sides of a test meet again before a loop repeats it. A return from a loop does not.
func rejoins(fn *ir.Func, test ir.Reg, failedSide bool) bool {
	here := fn.BlockOf(test)
	failed, succeeded := fn.Side(test, failedSide), fn.Side(test, !failedSide)
	afterFailure, afterSuccess := fn.Reach(failed, here), fn.Reach(succeeded, here)
	for block, isReached := range afterFailure {
		goesRound := slices.Contains(fn.Blocks[block].Succs, here)
		if isReached && (afterSuccess[block] || goesRound) {
			return true
		}
	}
	return failed == here
}

// settleLoss works out what is lost with a failure, and reports whether anything is.
func (f *tracker) settleLoss(failure *Failure) bool {
	t, call := failure.trail, failure.fault.Effect
	failure.OnlyReports = t.unseen == nil && t.dropped != nil && t.reportsOtherError()
	switch {
	case t.isReleased:
		return f.settleCleanup(failure)
	case t.release != nil && (call.Op == framework.External || call.Own && call.Has(framework.StatusOnly)):
		// An unsaved status goes with its object.
		return false
	case t.unseen == nil && t.dropped != nil && t.losesNothing():
		return false
	case call.Own && call.Op.IsWrite():
		failure.Loses = OwnWrite
	case f.fallsBack(t):
		failure.Loses = Lookup
	case t.skipsTheRest() || !f.worksOnAfter(t):
		failure.Loses = TheRest
	case call.Op == framework.Create && storesObject(call):
		failure.Loses = NewObject
	}
	return true
}

// skipsTheRest reports whether the failure's branch gives up work, beside the call itself.
func (t trail) skipsTheRest() bool { return !t.carriesOn() && t.tellsCaller() }

// tellsCaller reports whether the function that drops the error has a way to report one, or is the pass itself.
func (t trail) tellsCaller() bool {
	frame := t.call.Frame
	return len(frame.Func.Results) > 0 || !frame.Caller.IsValid()
}

// worksOnAfter reports whether the pass can change something else after the call, or make it for another item.
func (f *tracker) worksOnAfter(t trail) bool {
	succeeded := f.graph.Acted(t.fault.Effect)
	return succeeded == nil || slices.ContainsFunc(f.graph.After(succeeded, nil).Effects(), func(later *paths.Event) bool {
		call, within := later.In(t.named.Frame)
		return later.Did(flow.Changes) && (!within || call != t.named || later == succeeded)
	})
}

// takesFallback returns a write of a watched child that follows a helper which answers
// a failed read with a value. The child then differs from the last good pass's, and its event brings another.
func (f *tracker) takesFallback(t trail) *paths.Event {
	helper := t.call.Frame
	returnsOnlyValues := len(helper.Func.Results) > 0 && !slices.ContainsFunc(helper.Func.Results, func(result *ir.Type) bool { return !result.Is(ir.Plain) })
	succeeded := f.graph.Acted(t.fault.Effect)
	if !returnsOnlyValues || succeeded == nil || !helper.Caller.IsValid() || helper.Actions&flow.Changes != 0 {
		return nil
	}
	for _, later := range f.graph.After(succeeded, nil).Effects() {
		if later.Did(flow.Writes) && f.r.isWatchedChild(later.Effect) {
			return later
		}
	}
	return nil
}

// settleCleanup finds the cleanup that is lost when the finalizer goes after a failure.
func (f *tracker) settleCleanup(failure *Failure) bool {
	lost := failure.fault.Effect
	if lost.Own || f.isReleasedInOtherStage(failure.trail) {
		return false
	}
	if failure.IsCleanupItself = lost.Action&flow.Changes != 0; !failure.IsCleanupItself {
		if lost = f.skipped(failure.trail); lost == nil {
			return false
		}
		failure.add(model.ExternalCall(lost), "this cleanup is then skipped")
	}
	if lost.Op != framework.External {
		failure.Loses = ClusterCleanup
		return !f.r.leavesToCollector(lost) && !f.r.isOrdinaryWork(lost)
	}
	failure.Loses = ExternalCleanup
	// A failure that can also hold the finalizer is let through only behind a deadline, a flag or a count.
	// Beside a cleanup that does hold it, one that does not is taken to be optional.
	holders := f.holdersOfFinalizer()
	holds := func(call *flow.Effect) bool { return slices.Contains(holders, call) }
	hasEssential := slices.ContainsFunc(holders, func(call *flow.Effect) bool { return call.Action&flow.MutatesOutside != 0 })
	return keepsOnlyLast(failure.named) || !holds(failure.fault.Effect) && (!hasEssential || holds(lost))
}

// holdersOfFinalizer lists, in no order, the calls whose failure can keep the finalizer on.
func (f *tracker) holdersOfFinalizer() (calls []*flow.Effect) {
	for fault := range f.handedUp {
		calls = append(calls, fault.Effect)
	}
	for _, end := range f.ends {
		if holdsFinalizer(end) {
			calls = append(calls, end.state.fault.Effect)
		}
	}
	return calls
}

// leavesToCollector reports whether a write only does early what the garbage collector would: it deletes
// an object of a kind that the controller owns, or gives one an owner.
func (r *review) leavesToCollector(write *flow.Effect) bool {
	setsOwners := func(onSame func(edit *flow.Effect) bool) bool {
		return slices.ContainsFunc(r.model.Run.Effects, func(edit *flow.Effect) bool { return adopts(edit) && onSame(edit) })
	}
	if write.Op != framework.Delete {
		return setsOwners(func(edit *flow.Effect) bool {
			return slices.ContainsFunc(edit.Objects, func(object *flow.Object) bool { return slices.Contains(write.Objects, object) })
		})
	}
	return slices.ContainsFunc(write.Kinds(), func(kind framework.Kind) bool {
		return slices.ContainsFunc(r.model.WatchesOn(kind), func(watch *wiring.Watch) bool { return watch.Role == wiring.Owned }) ||
			setsOwners(func(edit *flow.Effect) bool { return slices.ContainsFunc(edit.Kinds(), kind.Is) })
	})
}

// adopts reports whether an effect changes the owners of another object than the reconciled one.
func adopts(effect *flow.Effect) bool {
	return effect.Action == flow.Edits && !effect.Own && flow.PartOf(effect.Path) == flow.Owners
}

// holdsFinalizer reports whether a path answers its failure by keeping the finalizer and asking again.
func holdsFinalizer(end arrival[trail]) bool {
	t, returned := end.state, end.ending.returned
	isAnswered := returned.Transient || t.exit().isOwnReturn() && end.ending.Wakes(Need{}).Truth == Yes && t.dropped.Frame.Depth == 0 ||
		end.ending.signal.kind == enqueue
	return t.release == nil && isAnswered
}

// skippedBy returns a change that follows the success of a read and never its failure, before the finalizer goes.
func (f *tracker) skippedBy(t trail) *flow.Effect {
	var succeeded []*flow.Effect
	despite := map[*flow.Effect]bool{}
	ofCalls := func(event *paths.Event) bool {
		return t.standsFor(event) || event.IsFault() || event.Releases() || event.ChangesOthers()
	}
	paths.TraceAmong(f.graph, ofCalls, nil, func(outcome, event *paths.Event, next func(*paths.Event)) {
		isRead := t.standsFor(event)
		switch {
		case isRead && (outcome == nil || !outcome.IsFault()):
			outcome = event
		case event.IsFault(), event.Releases(), isRead:
			return
		case outcome == nil || !event.ChangesOthers():
		case outcome.IsFault():
			despite[event.Effect] = true
		case outcome.Kind == paths.Acted:
			succeeded = append(succeeded, event.Effect)
		}
		next(outcome)
	})
	succeeded = slices.DeleteFunc(succeeded, func(change *flow.Effect) bool { return despite[change] })
	if i := slices.IndexFunc(succeeded, func(change *flow.Effect) bool { return change.Op == framework.External }); i >= 0 {
		return succeeded[i]
	}
	if len(succeeded) == 0 {
		return nil
	}
	return succeeded[0]
}

// standsFor reports whether an event is the outcome of the trail's call, or of another of its class.
func (t trail) standsFor(event *paths.Event) bool {
	if event.Effect == nil || event.Effect.Action != t.fault.Effect.Action {
		return false
	}
	call, within := event.In(t.named.Frame)
	return within && call == t.named
}

// losesNothing recognises the calls that a pass can do without.
func (t trail) losesNothing() bool { return t.isProbe() || t.isDeferredRelease() }

// isProbe recognises a lookup that the pass can go on without.
func (t trail) isProbe() bool {
	frame, call := t.call.Frame, t.named.Instr().Call
	returnsOnlyText := !slices.ContainsFunc(frame.Func.Results, func(t *ir.Type) bool { return t.Class != ir.Plain || t.IsReference() })
	onlyDiagnoses := frame.Actions&(flow.Changes|flow.Edits) == 0 && frame.Caller.IsValid() && returnsOnlyText
	isStepOfPass := len(call.Results) > 0 && call.Results[0].Is(ir.Result)
	if onlyDiagnoses || isStepOfPass || t.named.Actions()&flow.Changes != 0 {
		return onlyDiagnoses
	}
	asksOnlyWhetherItExists := len(call.Results) == 2 && call.Blank == 1 && t.check == nil && !t.testsReachability()
	// A bare Get whose error goes unspoken is taken for "not found", which is no choice.
	isTakenForAbsence := t.fault.Effect.Op == framework.Get && t.named == t.fault.Site && !t.fault.Effect.Own && t.mention == nil
	return asksOnlyWhetherItExists || t.isTestedAndLeft() && !isTakenForAbsence || t.triesShortWay()
}

// testsReachability recognises a helper that only says whether another system has answered, for a caller that stops if it has not.
func (t trail) testsReachability() bool {
	helper := t.call.Frame
	isPredicate := len(helper.Func.Results) == 1 && helper.Func.Results[0].Is(ir.Bool) && helper.Actions&flow.Changes == 0
	if t.fault.Effect.Op != framework.External || !isPredicate || !helper.Caller.IsValid() {
		return false
	}
	caller := helper.Caller.Frame.Func
	return slices.ContainsFunc(caller.Users(helper.Caller.Reg), func(test ir.Reg) bool {
		if caller.Instrs[test].Op != ir.If {
			return false
		}
		unanswered := caller.Blocks[caller.Side(test, false)]
		return len(unanswered.Preds) == 1 && caller.Instrs[unanswered.End-1].Op == ir.Return
	})
}

func (t trail) reportsOtherError() bool {
	return t.fault.Effect.Has(framework.StatusOnly) && t.isTestedAndLeft() && t.named.InFailureBranch()
}

// isDeferredRelease recognises an external resource being let go in a deferred call.
func (t trail) isDeferredRelease() bool {
	caller := t.named.Frame.Caller
	return t.fault.Effect.Op == framework.External && t.fault.Effect.Role != framework.Commit && (t.call.Instr().Op == ir.Defer || caller.IsValid() && caller.Instr().Op == ir.Defer)
}

// isPruning recognises side work that only deletes: it yields no value and the pass carries on.
// Noting the outcome in the object's own status does not make it more than that.
func (f *tracker) isPruning(t trail) bool {
	if t.returnsShadowed() {
		return false
	}
	if t.carriesOn() && t.named.Actions()&flow.Changes == flow.Deletes {
		return true
	}
	frame := t.call.Frame
	return !t.tellsCaller() && frame.Actions&flow.Deletes != 0 && !t.fault.Effect.Own &&
		!slices.ContainsFunc(f.r.model.Run.Effects, func(effect *flow.Effect) bool {
			_, inside := effect.In(frame)
			return inside && effect.Action&(flow.Writes|flow.MutatesOutside) != 0 && !effect.Has(framework.StatusOnly)
		})
}
