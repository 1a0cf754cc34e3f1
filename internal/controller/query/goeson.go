package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
)

// explainGoingOn is for a question about the return of a helper that has just written an object. It is yes if the
// helper leaves out nothing but other writes of that kind, and the pass goes on as it does when the helper finds all well.
func (r *review) explainGoingOn(graph *paths.Graph) (reason Answer) {
	for _, returned := range returnsAsked(graph) {
		write := r.writeThatEndsStep(graph, returned)
		if write == nil {
			return Answer{}
		}
		reason = answer(Yes, write, "after %s the pass goes on with all its other work", model.Describe(write.Effect))
	}
	return reason
}

func (r *review) writeThatEndsStep(graph *paths.Graph, returned flow.Site) *paths.Event {
	step := returned.Frame
	if step.Depth <= r.model.Work.Depth || r.endsPass(step) {
		return nil
	}
	for _, write := range graph.Events() {
		if write.Frame != step || !write.Did(flow.Writes) || write.Effect.Own || len(write.Effect.Kinds()) != 1 || !graph.IsFaultFree(write) || !isBoundFor(graph, write, returned) {
			continue
		}
		after := graph.After(write, nil)
		isSkipped := func(event *paths.Event) bool {
			if !event.Did(flow.Changes) && !event.EditsOwn() || after.Has(event) || !graph.IsFaultFree(event) {
				return false
			}
			call := event.Beside(write.Site)
			if _, isInStep := event.In(step); isInStep {
				isAlternative := event.ChangesOthers() && actsOn(event.Effect, write.Effect.Kinds()[0])
				return !isAlternative && !canLeadTo(call, write.Site)
			}
			first, _ := write.In(call.Frame)
			return canLeadTo(first, call)
		}
		if !after.IsDoubtful() && !slices.ContainsFunc(graph.Events(), isSkipped) {
			return write
		}
	}
	return nil
}
