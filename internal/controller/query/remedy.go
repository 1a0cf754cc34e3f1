package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Remedy is an edit in a failure's own branch that would have it retried. Its places are not valid where there is none.
type Remedy struct {
	// Forget is the call that AddRateLimited should replace.
	Forget Position
	// Return should give the error that Test has found.
	Return, Test Position
	Verdict      Verdict
}

func (f *Failure) remedy() Remedy {
	switch {
	case f.DroppedIn != "" || f.Fate == Terminal || f.singledOut != nil:
	case f.Fate == Forgotten:
		if !isLastingToo(f.graph, f.fault, f.forget) && !isForgottenTwice(f.graph, f.forget) {
			return Remedy{Forget: f.forget.Position(), Verdict: Verdict{Safety: SafeIf(f.retriesCleanly(f.forget))}}
		}
	case f.unseen == nil && f.exit().isOwnReturn():
		if f.endings[0].r.retriesErrorOf(f.dropped.Frame) && !isLastingToo(f.graph, f.fault, f.dropped) {
			return Remedy{Return: f.dropped.Position(), Test: f.check.Position(), Verdict: f.judgeReturn()}
		}
	}
	return Remedy{}
}

// judgeReturn judges returning the error where it is dropped.
func (f *Failure) judgeReturn() Verdict {
	r, exit := f.endings[0].r, f.dropped.Site
	change := &ripple{Verdict: Verdict{Safety: Safe}, top: r.model.Work, hasUnsavedStatus: r.mayHoldAt(exit, unsavedStatus), timers: r.model.Run.Timers}
	if change.fromReturn(exit, exit.Frame.Func.ErrorResult()); change.Safety == Safe {
		change.limit(SafeIf(f.retriesCleanly(f.dropped)))
	}
	return change.Verdict
}

// retriesCleanly reports whether a retry from a place in the failure's branch would be for nothing but
// failures that pass, and would make no other change twice.
func (f *Failure) retriesCleanly(inBranch *paths.Event) bool {
	r, fn := f.endings[0].r, f.call.Frame.Func
	test, failed, isTested := errorTestAfter(f.call)
	if !isTested || test != f.check.Reg || fn.Side(test, failed) != fn.BlockOf(inBranch.Reg) {
		return false
	}
	givesOwnError := func(event *paths.Event) bool {
		isCallees := event.Kind == paths.Returned && event.Frame.Caller.IsValid() && isSameCode(event.Frame.Caller, f.call)
		return isCallees && event.Error != paths.No && (!event.Carries || event.Error == paths.Maybe || event.Unexplained || event.Terminal)
	}
	if slices.ContainsFunc(r.model.Graphs(), func(graph *paths.Graph) bool { return slices.ContainsFunc(graph.Events(), givesOwnError) }) {
		return false
	}
	hasMetLasting := precedent{
		begins: func(event *paths.Event) bool { return event.Kind == paths.Failed && isLasting(event) },
		ends:   func(event *paths.Event) bool { return event.Kind == paths.Failed || event.Did(flow.Changes) },
	}
	return !r.mayHoldAt(f.check.Site, hasMetLasting) && !r.mayRepeatChange(f.fault.Effect, inBranch.Site)
}

// isLasting reports whether no retry mends a failure.
func isLasting(failed *paths.Event) bool {
	staysMissing := failed.Effect.Op == framework.Get || failed.Effect.Op == framework.Delete
	return failed.Reason == framework.AlreadyExists || failed.Reason == framework.NotFound && staysMissing
}

// isLastingToo reports whether the branch also takes a failure that no retry mends, such as a
// read of something that is gone. The author has to tell the two apart.
func isLastingToo(graph *paths.Graph, fault, inBranch *paths.Event) bool {
	found := false
	paths.Trace(graph, false, func(lasting bool, event *paths.Event, next func(bool)) {
		switch {
		case event.Kind == paths.Failed && event.Effect == fault.Effect:
			lasting = isLasting(event)
		case event.Kind == paths.Failed:
			lasting = false
		}
		found = found || lasting && event.Site == inBranch.Site
		next(lasting)
	})
	return found
}

// isForgottenTwice reports whether another Forget on the same path would undo the back-off.
func isForgottenTwice(graph *paths.Graph, forget *paths.Event) bool {
	type calls struct{ this, other bool }
	ends := paths.Trace(graph, calls{}, func(seen calls, event *paths.Event, next func(calls)) {
		next(calls{seen.this || event == forget, seen.other || event != forget && event.Does(framework.QueueForget)})
	})
	return slices.ContainsFunc(ends, func(end paths.End[calls]) bool { return end.State == calls{true, true} })
}
