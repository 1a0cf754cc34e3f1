package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// precedent is a state that a path may be in when it comes to the place of an edit.
type precedent struct {
	holdsAtStart bool
	// begins and ends pick the events that put a path in the state and take it out. Either may be nil.
	begins, ends func(*paths.Event) bool
}

// mayHoldAt reports whether some path is in a state at an instruction, in any frame that runs it.
func (r *review) mayHoldAt(site flow.Site, state precedent) bool {
	isThere := func(event *paths.Event) bool { return isSameCode(event.Site, site) }
	begins := func(event *paths.Event) bool { return state.begins != nil && state.begins(event) }
	ends := func(event *paths.Event) bool { return state.ends != nil && state.ends(event) }
	cares := func(event *paths.Event) bool { return isThere(event) || begins(event) || ends(event) }
	found := false
	for _, graph := range r.model.Graphs() {
		paths.TraceAmong(graph, cares, state.holdsAtStart, func(holds bool, event *paths.Event, next func(bool)) {
			found = found || holds && isThere(event)
			holds = begins(event) || holds && !ends(event)
			if !found && (holds || state.begins != nil) {
				next(holds)
			}
		})
	}
	return found
}

func isSameCode(a, b flow.Site) bool { return a.Reg == b.Reg && a.Frame.Func == b.Frame.Func }

// unsavedStatus holds while the status has an edit that no write has been given.
var unsavedStatus = precedent{begins: editsStatus, ends: sendsStatus}

// pollingSafety is that of asking for another pass at a return. Polling is never safe, and it
// never ends if the pass can get there without having found its object.
func (r *review) pollingSafety(exit flow.Site) Safety {
	unread := precedent{holdsAtStart: true, ends: func(event *paths.Event) bool { return event.Does(framework.Get) && event.Effect.Own }}
	if !r.model.Entry.TakesObject && r.mayHoldAt(exit, unread) {
		return Harmful
	}
	return Unsafe
}

// mayRepeatChange reports whether a pass that retries a call may first make some other change a second time.
func (r *review) mayRepeatChange(call *flow.Effect, exit flow.Site) bool {
	hasMadeUpName := func(object *flow.Object) bool {
		prefix := r.model.Run.World().MetaField(object, framework.GenerateNameField)
		return !object.IsOpen() && prefix != nil && !prefix.IsZero()
	}
	addsUp := func(event *paths.Event) bool {
		isNewEachTime := event.Did(flow.MutatesOutside|flow.CallsOutOfView) || event.Does(framework.Create) && slices.ContainsFunc(event.Effect.Objects, hasMadeUpName)
		return isNewEachTime && event.Effect != call && event.Hints()&ir.Idempotent == 0
	}
	hasAny := slices.ContainsFunc(r.model.Graphs(), func(graph *paths.Graph) bool { return slices.ContainsFunc(graph.Events(), addsUp) })
	return hasAny && r.mayHoldAt(exit, precedent{begins: addsUp})
}
