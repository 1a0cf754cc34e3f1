package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
)

// announcedStop is for a question about an early return. If the event is a test that leads straight there, of nothing
// but API objects, and watches announce them all, it returns that wait. No work need be seen to be skipped.
func (r *review) announcedStop(graph *paths.Graph, test *paths.Event, returns []flow.Site) *Wait {
	fn := test.Frame.Func
	i := slices.IndexFunc(returns, func(returned flow.Site) bool {
		return test.Kind == paths.Branched && slices.Contains(reasonsToStop(returned), test.Site) && fn.Dominates(fn.Side(test.Reg, test.Taken), fn.BlockOf(returned.Reg))
	})
	if i < 0 || graph.Opposite(test) == nil {
		return nil
	}
	changes, _ := r.testedState(test.Site)
	if part := lackedPart(test); part != 0 {
		changes = []awaited{{r.model.Primary, wiring.Updated(part), itself}}
	}
	if len(changes) == 0 || r.announcesAll(changes).Truth != Yes {
		return nil
	}
	stop := &Wait{On: OtherStatus, Kind: changes[0].kind, Field: wholeState, event: test, work: returns[i]}
	stop.after, stop.otherwise = graph.AfterAlone(test), graph.After(graph.Opposite(test), nil)
	stop.need.changes = changes
	return stop
}

// lackedPart returns the spec or the owners of the reconciled object, if a test finds a value missing there and looks at nothing else.
// A switch that is off is no such lack.
func lackedPart(test *paths.Event) flow.Part {
	isOther := func(origin *flow.Object) bool { return !isOwnField(origin) }
	if test.Comparison() == nil || !findsUnset(test) || slices.ContainsFunc(test.Condition().Origins(), isOther) {
		return 0
	}
	if part := ownParts(test); part == flow.Spec || part == flow.Owners {
		return part
	}
	return 0
}

// returnsAsked lists the returns on the line that a question is about.
func returnsAsked(graph *paths.Graph) (returns []flow.Site) {
	if !graph.Line.IsValid() {
		return nil
	}
	for _, event := range graph.Events() {
		if event.Kind != paths.Returned || event.Error == paths.Yes || slices.Contains(returns, event.Site) {
			continue
		}
		if at := event.Position(); at.File == graph.Line.File && at.Line == graph.Line.Line {
			returns = append(returns, event.Site)
		}
	}
	return returns
}
