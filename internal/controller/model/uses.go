package model

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// FirstUse returns the first branch or edit of a live object's pass that depends on one of the parts
// of an object of kind, with the field that it reads. The event is nil if there is none.
func (p *Reconcile) FirstUse(kind framework.Kind, parts flow.Part) (use *paths.Event, field string) {
	for _, event := range p.NotDeleting.Events() {
		var value *flow.Value
		if event.Kind == paths.Branched {
			value = event.Condition()
		} else if event.Did(flow.Edits) {
			value = event.Effect.Stored
		}
		for _, origin := range value.Origins() {
			holder := origin.Holder()
			if holder == nil || !framework.SameKind(holder.API.Kind, kind) {
				continue
			}
			if part := flow.PartOf(origin.Path()); part != flow.AnyPart && part&parts != 0 {
				return event, origin.Path()
			}
		}
	}
	return nil, ""
}

// IsPeriodic reports whether a pass that has finished its work may ask for another. A fixed delay
// returned before the end of a function is taken for a wait, which stops once all is well.
func (p *Reconcile) IsPeriodic() bool {
	if p.Periodic || p.Framework.Polls() || p.NotDeleting == nil || p.NotDeleting.Exhausted {
		return true
	}
	for _, timer := range p.Run.Timers {
		_, isFixed := timer.Delay.Const()
		if p.Framework != framework.ControllerRuntime || !isFixed && !timer.Delay.IsZero() && isConfigured(timer.Delay) {
			return true
		}
	}
	step := func(waits bool, event *paths.Event, next func(bool)) {
		if event.Kind == paths.Returned && returnsResult(event) {
			if asksAgain(event) {
				waits = waits || !isLastReturn(event.Site)
			} else {
				// A caller may turn the error into a delay.
				waits = event.Error != paths.No
			}
		}
		if !IsUnexpectedFailure(event) {
			next(waits)
		}
	}
	for _, end := range paths.Trace(p.NotDeleting, false, step) {
		if !end.State && (end.Return.Requeues || end.Return.Error != paths.Yes && asksAgain(end.Return)) {
			return true
		}
	}
	return false
}

// IsUnexpectedFailure reports whether an event is a failure that a pass does not meet when all is well, as it
// may meet an object that is absent, or there already.
func IsUnexpectedFailure(event *paths.Event) bool {
	return event.IsGone() || event.Kind == paths.Failed && event.Reason != framework.NotFound && event.Reason != framework.AlreadyExists
}

// isConfigured reports whether a delay comes from a setting or from the spec, and not from a deadline.
func isConfigured(delay *flow.Value) bool {
	return delay.Open && !slices.ContainsFunc(delay.Origins(), func(origin *flow.Object) bool {
		return origin.Source != flow.Delay && (origin.Holder() == nil || flow.PartOf(origin.Path()) == flow.Status)
	})
}

func returnsResult(returned *paths.Event) bool {
	results := returned.Frame.Func.Results
	return len(results) > 0 && results[0].Is(ir.Result)
}

func asksAgain(returned *paths.Event) bool { return returned.Retry != paths.NoRetry }

// isLastReturn overlooks the returns of failures, which an else may put after the end of the work.
func isLastReturn(site flow.Site) bool {
	for reg, instr := range site.Frame.Func.Instrs {
		if instr.Op == ir.Return && instr.Line > site.Instr().Line && !site.Frame.Func.InFailureBranch(ir.Reg(reg)) {
			return false
		}
	}
	return true
}
