package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// listChildConflicts lists the conflicts on writes of other objects that the pass picks out and takes for success.
func (r *review) listChildConflicts() (handoffs []*Handoff) {
	graph, needs := r.model.NotDeleting, map[*paths.Event]Need{}
	if graph == nil || r.model.Framework == framework.PolicyMachinery {
		return nil
	}
	var tests memo[[]flow.Site]
	for _, event := range graph.Events() {
		if event.Kind != paths.Failed || event.Reason != framework.Conflict || event.Effect.Own || event.Effect.Op == framework.Delete || len(event.Effect.Kinds()) != 1 {
			continue
		}
		// The conflict of an apply is over who owns a field, and stays.
		if event.Effect.Has(framework.Upserts) {
			continue
		}
		need := otherWritersChange(event.Effect.Kinds()[0])
		if isTestedBeside(event.Site, tests.get(r.findConflictTests)) && (r.explains || r.wakesAnyway(need).Truth == No) {
			needs[event] = need
		}
	}
	if len(needs) == 0 {
		return nil
	}
	step := func(st stop, event *paths.Event, next func(stop)) {
		_, isConflict := needs[event]
		switch {
		case isConflict && st.write == nil:
			st.write = event
		case event.IsUnexpectedFailure(), event.Releases():
			return
		case st.write == nil:
		case event.Did(flow.CallsOutOfView), event.Did(flow.Changes) && !event.Effect.Own && mayActOn(event.Effect, st.write.Effect.Kinds()[0]):
			// This may make up for the write.
			return
		case event.Kind == paths.Returned && st.last == nil && event.Error == paths.No:
			if _, onStack := st.write.In(event.Frame); onStack {
				st.last = event
			}
		}
		next(st)
	}
	byWrite := map[*paths.Event]*Handoff{}
	for _, end := range follow(r, graph, search[stop]{hasBegun: func(st stop) bool { return st.write != nil }, step: step}) {
		write := end.state.write
		if end.state.last == nil || end.ending.returned.Error != paths.No || end.state.last.Retry != paths.NoRetry {
			continue
		}
		if byWrite[write] == nil {
			byWrite[write] = r.childConflict(end.state, needs[write])
			handoffs = append(handoffs, byWrite[write])
		}
		byWrite[write].endings = append(byWrite[write].endings, end.ending)
	}
	return slices.DeleteFunc(handoffs, func(h *Handoff) bool {
		h.doubtIf(Ending.polls)
		return !r.explains && (!h.At.IsValid() || r.dropsEveryError(h.write.Effect))
	})
}

func (r *review) childConflict(st stop, need Need) *Handoff {
	h := &Handoff{MetConflict: true, Child: need.changes[0].kind, stop: st}
	h.At, _ = r.model.PlaceWired(st.write.Site)
	h.need = need
	h.describeConflict()
	h.add(st.last, "this returns no error for it")
	return h
}

// otherWritersChange is the likeliest cause of a conflict: the object's own controller has written its status.
func otherWritersChange(kind framework.Kind) Need {
	part := flow.Status
	if kind.Facts().HasStatusSubresource == No {
		part = flow.Spec
	}
	return Need{changes: []awaited{{kind: kind, change: wiring.Updated(part), whose: anybodys}}}
}

func (r *review) findConflictTests() (tests []flow.Site) {
	for site := range r.model.Run.Root.Sites(ir.Invoke) {
		if meaning := site.Instr().Call.Meaning; meaning.Op == framework.HasReason && meaning.Detail == framework.Conflict {
			tests = append(tests, site)
		}
	}
	return tests
}

// isTestedBeside reports whether one of the tests lies in a function that leads to a call.
func isTestedBeside(call flow.Site, tests []flow.Site) bool {
	return slices.ContainsFunc(tests, func(test flow.Site) bool {
		_, isWithin := call.In(test.Frame)
		return isWithin
	})
}

// dropsEveryError reports whether a transient failure of a write is lost too, which is the cause to mend.
func (r *review) dropsEveryError(write *flow.Effect) bool {
	return slices.ContainsFunc(r.trails.get(r.track), func(f *tracker) bool {
		return slices.ContainsFunc(f.ends, func(end arrival[trail]) bool {
			return end.state.fault.Effect == write && end.ending.asks(Need{}).Truth == No
		})
	})
}
