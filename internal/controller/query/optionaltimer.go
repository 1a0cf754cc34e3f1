package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// findOptionalTimer returns a timer of the pass's last returns, if those can also set none, and the object has a say in which.
func (r *review) findOptionalTimer() flow.Site {
	if r.model.Framework != framework.ControllerRuntime || r.model.NotDeleting == nil || r.model.NotDeleting.Exhausted || !r.forwardsResult(r.model.Work) {
		return flow.Site{}
	}
	isKnown := func(period digest.Period) bool { return period.Basis != digest.RunTime }
	if slices.ContainsFunc(r.standingRequeues(), isKnown) {
		return flow.Site{}
	}
	finishes := r.finishes()
	setsTimer := func(returned *paths.Event) bool {
		return returned.Retry == paths.MaybeRetry || returned.Retry == paths.Delayed
	}
	var optional flow.Site
	for _, timer := range r.model.Run.Timers {
		_, isFixed := timer.Delay.Const()
		if isFixed || !slices.ContainsFunc(finishes, func(returned *paths.Event) bool { return setsTimer(returned) && canReach(timer.Site, returned.Site) }) {
			continue
		}
		// A period that only the operator's own settings can turn off is taken to be on.
		if !r.variesByObject(timer) || !mayBeUnset(timer) {
			return flow.Site{}
		}
		optional = timer.Site
	}
	if !optional.IsValid() || !r.restsWhateverTheTime(finishes) {
		return flow.Site{}
	}
	return optional
}

// restsWhateverTheTime reports whether a pass can come to one of its last returns with no timer, other than by a delay that has run out.
func (r *review) restsWhateverTheTime(finishes []*paths.Event) bool {
	ends := paths.Trace(r.model.NotDeleting, false, func(rests bool, event *paths.Event, next func(bool)) {
		results := event.Frame.Func.Results
		timesDelay := event.Kind == paths.Branched && len(results) == 1 && results[0].Is(ir.Duration) && event.Condition().ReadsClock()
		if !event.IsUnexpectedFailure() && !timesDelay {
			next(rests || event.Retry == paths.NoRetry && !event.Spent && slices.Contains(finishes, event))
		}
	})
	return slices.ContainsFunc(ends, func(end paths.End[bool]) bool { return end.State && end.Return.Error == paths.No })
}

// canReach reports whether a place lies in the frame of a return or under it, on the way there.
func canReach(place, returned flow.Site) bool {
	call, isWithin := place.In(returned.Frame)
	return isWithin && canLeadTo(call, returned) && !call.InFailureBranch()
}

// variesByObject reports whether a timer's delay comes from an object or a reply, and has no default.
func (r *review) variesByObject(timer flow.Timer) bool {
	isOfObject := func(origin *flow.Object) bool { return origin.Holder() != nil || origin.Source == flow.Reply }
	hasDefault := timer.Instr().Op == ir.Store && r.usualValue(timer.Input(1), maxDelaySteps) > 0
	return !hasDefault && slices.ContainsFunc(withOriginsOfDelays(timer.Delay.Origins()), isOfObject)
}

// mayBeUnset reports whether a timer's delay can be zero, or a test of what it is made of stands before it.
// One that only some outcomes of the pass go without is a period.
func mayBeUnset(timer flow.Timer) bool {
	if timer.Delay.Zero || slices.Contains(timer.Delay.Consts, "0") {
		return true
	}
	isOfDelay := func(tested *flow.Object) bool {
		return slices.ContainsFunc(withOriginsOfDelays(timer.Delay.Origins()), func(origin *flow.Object) bool {
			return origin.Within(tested) && (tested.Holder() == nil || tested.Path() != "")
		})
	}
	return timer.IsBehind(func(test flow.Site, _ bool) bool {
		return test.Reg != ir.NoReg && slices.ContainsFunc(test.Value().Origins(), isOfDelay)
	})
}

// finishes lists the successes that come after all the remote calls of the function in which the pass has its last return.
func (r *review) finishes() []*paths.Event { return r.lastSuccesses.get(r.findFinishes) }

func (r *review) findFinishes() (finishes []*paths.Event) {
	last := r.lastReturns(r.model.Work)
	if len(last) == 0 {
		return nil
	}
	end := last[0].Site
	skipsCall := func(returned flow.Site) bool {
		for reg := range ir.Reg(len(end.Frame.Func.Instrs)) {
			call := flow.Site{Frame: end.Frame, Reg: reg}
			if call.Actions()&flow.Remote != 0 && canLeadTo(call, end) && !canLeadTo(call, returned) {
				return true
			}
		}
		return false
	}
	for _, event := range r.model.NotDeleting.Events() {
		isSuccess := event.Kind == paths.Returned && event.Frame == end.Frame && event.Error != paths.Yes && !event.InFailureBranch()
		// A helper that does more work has endings of its own.
		if isSuccess && (event.Site == end || !actsBefore(event.Site) && !skipsCall(event.Site)) {
			finishes = append(finishes, event)
		}
	}
	return finishes
}
