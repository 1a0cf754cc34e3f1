package query

import (
	"cmp"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// blockage is what a lasting NotFound keeps the pass from.
type blockage struct {
	release *paths.Event
	// needed says that a call to another system, or out of view, can follow the blocked call.
	needed bool
	// returned says that the error itself leaves the function that makes the call.
	returned bool
	// waits says that NotFound is always answered with a requeue and no error, so the author expects the object back.
	waits bool
}

// deletionTry is a deletion pass, with how the call in question has gone.
type deletionTry struct {
	// seen says that the pass has already found an object of the call's kind.
	seen                              bool
	missing, found, outside, returned bool
	release                           *paths.Event
	// moved says that the pass did something after NotFound that may let a later one through.
	moved bool
}

// blockageBy returns nil unless the call's success leads to the release, and its NotFound never does.
func (r *review) blockageBy(call *flow.Effect) *blockage {
	kind := call.Kinds()[0]
	ends := paths.Trace(r.model.Deleting, deletionTry{}, func(a deletionTry, event *paths.Event, next func(deletionTry)) {
		switch {
		case event.Effect == call && event.Kind == paths.Failed && event.Reason == framework.NotFound:
			if a.seen || a.release != nil {
				return
			}
			a = deletionTry{missing: true}
		case event.IsGone(), event.Kind == paths.Failed && event.Reason != framework.NotFound:
			return
		case a.release != nil:
		case event.Releases():
			a.release = event
		case a.missing:
			a.moved = a.moved || advances(r.model.Deleting, event)
			a.returned = a.returned || event.Kind == paths.Returned && event.Frame == call.Frame && event.Carries
		case event.Effect == call:
			a.found = true
		case a.found:
			a.outside = a.outside || event.Did(flow.MutatesOutside|flow.ReadsOutside|flow.CallsOutOfView)
		case event.Did(flow.Reads | flow.Writes):
			a.seen = a.seen || actsOn(event.Effect, kind)
		}
		next(a)
	})
	stuck, isMissing := &blockage{waits: true}, false
	for _, end := range ends {
		a := end.State
		if r.model.Framework.ReleasesOnSuccess() && end.Return.Error == paths.No {
			a.release = end.Return
		}
		switch {
		case a.missing && (a.release != nil || a.moved):
			return nil
		case a.missing:
			isMissing, stuck.returned = true, stuck.returned || a.returned
			stuck.waits = stuck.waits && end.Return.Error == paths.No && end.Return.Retry != paths.NoRetry
		case a.found:
			stuck.release, stuck.needed = cmp.Or(stuck.release, a.release), stuck.needed || a.outside
		}
	}
	if !isMissing || stuck.release == nil {
		return nil
	}
	return stuck
}
