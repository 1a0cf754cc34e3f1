package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// ForgetToReplace returns the Forget in the failure's own branch, if AddRateLimited in its place would mend it.
func (f *Failure) ForgetToReplace() (Position, bool) {
	if f.Fate != Forgotten || f.DroppedIn != "" || isLastingToo(f.graph, f.fault, f.forget) || isForgottenTwice(f.graph, f.forget) {
		return Position{}, false
	}
	return f.forget.Position(), true
}

// ReturnToMend returns the return in the failure's own branch and the test that leads there,
// if an error returned from there would be retried.
func (f *Failure) ReturnToMend() (returned, test Position, ok bool) {
	isOwnBranch := f.Fate != Terminal && f.Fate != Forgotten && f.DroppedIn == "" && f.unseen == nil && f.exit().isOwnReturn()
	if !isOwnBranch || !f.endings[0].r.retriesErrorOf(f.dropped.Frame) || isLastingToo(f.graph, f.fault, f.dropped) {
		return returned, test, false
	}
	return f.dropped.Position(), f.check.Position(), true
}

// isLastingToo reports whether the branch also takes a failure that no retry mends, such as a
// read of something that is gone. The author has to tell the two apart.
func isLastingToo(graph *paths.Graph, fault, inBranch *paths.Event) bool {
	found := false
	paths.Trace(graph, false, func(lasting bool, event *paths.Event, next func(bool)) {
		switch {
		case event.Kind == paths.Failed && event.Effect == fault.Effect:
			staysMissing := event.Effect.Op == framework.Get || event.Effect.Op == framework.Delete
			lasting = event.Reason == framework.AlreadyExists || event.Reason == framework.NotFound && staysMissing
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
