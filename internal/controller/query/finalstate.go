package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// ownProgress is what a pass has done to its own object so far.
type ownProgress struct {
	// edited is its latest change of state or finalizers, and saved the latest that reached the server.
	edited, saved *paths.Event
}

// pastReturn lists the failures that a retry would never come back to: the pass has already
// deleted its object, let it go, or saved a state in which later passes do something else.
func pastReturn(graph *paths.Graph, failures []*Failure) map[*paths.Event]bool {
	past := map[*paths.Event]bool{}
	gates := gatesOf(graph)
	if len(gates) == 0 && !slices.ContainsFunc(graph.Events(), func(event *paths.Event) bool { return event.Releases() || event.Did(flow.Deletes) && event.Effect.Own }) {
		return past
	}
	for _, failure := range failures {
		past[failure.fault] = true
	}
	cares := func(event *paths.Event) bool { return past[event] || event.Kind == paths.Acted && event.Effect.Own }
	paths.TraceAmong(graph, cares, ownProgress{}, func(p ownProgress, event *paths.Event, next func(ownProgress)) {
		closesGate := event.EditsOwn() && len(gates.closedBy(event)) > 0
		if event.Releases() || closesGate {
			p.edited = event
		}
		switch {
		case past[event]:
			past[event] = p.saved != nil && (isLetGo(p.saved) || gates.bar(p.saved, event.Site))
		case event.Did(flow.Deletes) && event.Effect.Own:
			p = ownProgress{event, event}
		case event.Did(flow.Writes) && event.Effect.Own && p.edited != nil:
			p.saved = p.edited
		}
		next(p)
	})
	return past
}

func isLetGo(saved *paths.Event) bool {
	return saved.Releases() || saved.Effect.Op == framework.Delete
}

// gates are the branches that compare a field of the reconciled object with a constant.
type gates []*paths.Event

func gatesOf(graph *paths.Graph) gates {
	var found gates
	for _, event := range graph.Events() {
		if event.Kind == paths.Branched {
			if _, _, compares := event.Equates(); compares && testsParts(event, flow.Status) && len(event.OwnFields()) == 1 {
				found = append(found, event)
			}
		}
	}
	return found
}

// closedBy lists the sides that a pass cannot take once the status holds what edit stores.
func (g gates) closedBy(edit *paths.Event) gates {
	stored, isConst := edit.Effect.Stored.Const()
	if !isConst || flow.PartOf(edit.Effect.Path) != flow.Status {
		return nil
	}
	var closed gates
	for _, gate := range g {
		if constant, equal, _ := gate.Equates(); gate.OwnFields()[0] == edit.Effect.Path && equal != (constant == stored) {
			closed = append(closed, gate)
		}
	}
	return closed
}

// bar reports whether no way leads to site once the status holds what edit stores.
func (g gates) bar(edit *paths.Event, site flow.Site) bool {
	return g.closedBy(edit).areOnlyWayTo(site)
}

// areOnlyWayTo reports whether every way to site takes one of the sides.
func (g gates) areOnlyWayTo(site flow.Site) bool {
	for outer := range site.Stack() {
		fn := outer.Frame.Func
		reached := make([]bool, len(fn.Blocks))
		var visit func(block int32)
		visit = func(block int32) {
			reached[block] = true
			for _, succ := range fn.Blocks[block].Succs {
				if !reached[succ] && !slices.ContainsFunc(g, func(gate *paths.Event) bool {
					return gate.Frame == outer.Frame && fn.BlockOf(gate.Reg) == block && fn.Side(gate.Reg, gate.Taken) == succ
				}) {
					visit(succ)
				}
			}
		}
		if visit(0); !reached[fn.BlockOf(outer.Reg)] {
			return true
		}
	}
	return false
}

// failsJob reports whether a note in the status decides that the job has failed for good,
// as a list of validation errors does.
func failsJob(graph *paths.Graph, note *paths.Event, fault flow.Site) bool {
	return slices.ContainsFunc(graph.Events(), func(verdict *paths.Event) bool {
		return verdict.EditsOwn() && verdict.RecordsFailure() &&
			slices.ContainsFunc(graph.GuardsOf(verdict.Site), func(guard *paths.Event) bool {
				return !guard.Guards(fault) && guard.TestsOwn(note.Effect.Path)
			}) && gatesOf(graph).bar(verdict, fault)
	})
}
