package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// mayBeLost returns a test for the failures that are worth following. After most, every path hands a transient
// error to a framework that retries it, and keeps the finalizer.
func (f *tracker) mayBeLost() func(fault *paths.Event) bool {
	if f.r.explains || f.r.model.Framework != framework.ControllerRuntime {
		return func(*paths.Event) bool { return true }
	}
	faults := f.graph.FaultsBefore(func(event *paths.Event) bool {
		if event.Kind != paths.Returned {
			return f.releases && event.Releases()
		}
		isRetried := event.Error == paths.Yes && event.Transient && !event.Terminal
		return !isRetried && !event.Frame.Caller.IsValid()
	})
	return func(fault *paths.Event) bool { return faults[fault] }
}

// isRetriedSomewhere reports whether some path of the pass retries a failure of the call that a failure names.
// Another remote call beneath it that is always retried does not count: its error is marked, and this one's is not.
func (r *review) isRetriedSomewhere(failure *Failure) bool {
	return slices.ContainsFunc(r.trails.get(r.track), func(f *tracker) bool {
		for fault := range f.handedUp {
			if fault.Position() != failure.fault.Position() {
				continue
			}
			for site := range fault.Stack() {
				if site.Position() == failure.Cause {
					return true
				}
			}
		}
		return f.passedOn[failure.Cause]
	})
}
