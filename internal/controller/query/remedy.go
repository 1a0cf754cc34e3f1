package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Remedy is an edit in a failure's own branch that would have it retried. Its places are not valid where there is none.
type Remedy struct {
	// Forget is the call that AddRateLimited should replace.
	Forget Position
	// Return should give the error that Test has found.
	Return, Test Position
}

func (f *Failure) remedy() Remedy {
	switch {
	case f.DroppedIn != "" || f.Fate == Terminal || f.singledOut != nil:
	case f.Fate == Forgotten:
		if !isLastingToo(f.graph, f.fault, f.forget) && !isForgottenTwice(f.graph, f.forget) {
			return Remedy{Forget: f.forget.Position()}
		}
	case f.unseen == nil && f.exit().isOwnReturn():
		if f.endings[0].r.retriesErrorOf(f.dropped.Frame) && !isLastingToo(f.graph, f.fault, f.dropped) {
			return Remedy{Return: f.dropped.Position(), Test: f.check.Position()}
		}
	}
	return Remedy{}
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
