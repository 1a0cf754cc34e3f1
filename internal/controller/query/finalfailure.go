package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// FinalFailure is a transient failure that the pass records as a state which no later pass leaves.
type FinalFailure struct {
	// At is where the state is set, or the call that leads there.
	At          Position
	Call, State string
	Trace       []Step
}

// condemning is a path from a failure to the write that saves a final state.
type condemning struct{ fault, edit, save *paths.Event }

// listFinalFailures lists one for each place that sets such a state.
func (r *review) listFinalFailures() (failures []FinalFailure) {
	graph := r.model.NotDeleting
	if graph == nil || !slices.ContainsFunc(graph.Events(), (*paths.Event).RecordsFailure) {
		return nil
	}
	gates, isFinal := gatesOf(graph), map[*paths.Event]bool{}
	for _, edit := range graph.Events() {
		if edit.RecordsFailure() && failsWhole(edit) && len(gates.closedBy(edit)) > 0 && gates.areShutForGood(graph, edit) {
			isFinal[edit] = true
		}
	}
	if len(isFinal) == 0 {
		return nil
	}
	cares := func(event *paths.Event) bool {
		return isFinal[event] || event.Kind == paths.Failed || event.Kind == paths.Classified || event.Kind == paths.Unfollowed || event.Did(flow.Remote)
	}
	step := func(p condemning, event *paths.Event, next func(condemning)) {
		switch {
		case !cares(event), p.save != nil:
		case p.fault == nil:
			if event.IsFault() && plainlyCanFail(event.Effect) && !event.Effect.Own && event.Hints()&ir.BestEffort == 0 {
				p.fault = event
			}
		case isFinal[event] && p.edit == nil:
			p.edit = event
		case p.edit != nil && event.Did(flow.Writes) && event.Effect.Own:
			p.save = event
		case p.edit == nil && !mayPrepareVerdict(event):
			// The pass has picked this error out, or gone on to other work.
			return
		}
		next(p)
	}
	for _, end := range paths.TraceAmong(graph, cares, condemning{}, step) {
		p := end.State
		if p.save == nil || !gates.bar(p.edit, p.fault.Site) {
			continue
		}
		verdict := p.edit.Beside(p.fault.Site)
		at, isPlaced := r.model.Place(verdict)
		if !isPlaced || !isForEveryError(graph, verdict) || slices.ContainsFunc(failures, func(other FinalFailure) bool { return other.At == at }) {
			continue
		}
		state, _ := p.edit.Effect.Stored.Const()
		failures = append(failures, FinalFailure{At: at, Call: model.CallName(p.fault.Beside(p.edit.Site)), State: state, Trace: []Step{
			stepAt(p.fault, "%s", model.DescribeFault(p.fault.Effect)), stepAt(p.save, "the state is saved here"),
			stepAt(gates.closedBy(p.edit)[0], "later passes test it here, and none sets another"),
		}})
	}
	slices.SortFunc(failures, func(a, b FinalFailure) int { return a.At.Compare(b.At) })
	return failures
}

// plainlyCanFail leaves out the reads that a cache may serve.
func plainlyCanFail(call *flow.Effect) bool {
	return call.Action != flow.Reads || call.Source == flow.APIServer
}

// mayPrepareVerdict recognises the calls that lie on the way to recording a state.
func mayPrepareVerdict(event *paths.Event) bool {
	return event.Kind == paths.Acted && event.Effect.Own || event.Does(framework.Get)
}

// areShutForGood reports whether no pass that finds the state which an edit stores comes to set another.
func (g gates) areShutForGood(graph *paths.Graph, edit *paths.Event) bool {
	state, _ := edit.Effect.Stored.Const()
	return !slices.ContainsFunc(graph.Events(), func(other *paths.Event) bool {
		if !other.EditsOwn() || !flow.Overlap(other.Effect.Path, edit.Effect.Path) {
			return false
		}
		stored, _ := other.Effect.Stored.Const()
		return stored != state && !g.bar(edit, other.Site)
	})
}

// isForEveryError reports whether the test of an error alone leads to a site, and no count of tries or deadline.
func isForEveryError(graph *paths.Graph, site flow.Site) bool {
	return slices.ContainsFunc(graph.Events(), func(check *paths.Event) bool {
		return check.Kind == paths.Checked && check.Frame == site.Frame && check.LeadsStraightTo(site)
	})
}
