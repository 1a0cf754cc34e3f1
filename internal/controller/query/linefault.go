package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// faultsAtLine lists the transient failures whose branch holds the line that is explained. A question about
// such a line is one about them, unless the line can fail itself.
func faultsAtLine(graph *paths.Graph) (faults []*paths.Event) {
	if !graph.Line.IsValid() {
		return nil
	}
	var reached []*paths.Event
	for _, event := range graph.Events() {
		if event.Kind == paths.Reached {
			reached = append(reached, event)
		} else if event.IsFault() && passesLine(event.Site, graph.Line) {
			return nil
		}
	}
	leadsToLine := func(check *paths.Event) bool {
		return slices.ContainsFunc(reached, func(line *paths.Event) bool { return check.Encloses(line.Site) })
	}
	cares := func(event *paths.Event) bool {
		return event.Kind == paths.Failed || event.Kind == paths.Checked && leadsToLine(event)
	}
	type lastFault struct {
		fault     *paths.Event
		isChecked bool
	}
	paths.TraceAmong(graph, func(event *paths.Event) bool { return event.Kind == paths.Reached || cares(event) }, lastFault{},
		func(last lastFault, event *paths.Event, next func(lastFault)) {
			switch {
			case event.IsFault():
				last = lastFault{fault: event}
			case event.Kind == paths.Failed:
				last = lastFault{}
			case event.Kind == paths.Reached && last.isChecked && !slices.Contains(faults, last.fault):
				faults = append(faults, last.fault)
			case cares(event):
				last.isChecked = last.fault != nil
			}
			next(last)
		})
	return faults
}

// isAskedAboutFailedWrite reports whether only failed changes lead to the line. What else the pass leaves on its way says nothing of those.
func (r *review) isAskedAboutFailedWrite() bool {
	var faults []*paths.Event
	for _, f := range r.trails.get(r.track) {
		faults = append(faults, f.lineFaults...)
	}
	return len(faults) > 0 && !slices.ContainsFunc(faults, func(fault *paths.Event) bool { return fault.Effect.Action&flow.Changes == 0 })
}

func passesLine(site flow.Site, line Position) bool {
	for call := range site.Stack() {
		if at := call.Position(); at.File == line.File && at.Line == line.Line {
			return true
		}
	}
	return false
}

// maxCitedFaults is how many of the failures that lead to a line each ending names.
const maxCitedFaults = 3

func citeFaults(faults []*paths.Event) (steps []Step) {
	for _, fault := range faults {
		if step := stepAt(fault, "%s", model.DescribeFault(fault.Effect)); len(steps) < maxCitedFaults && !slices.Contains(steps, step) {
			steps = append(steps, step)
		}
	}
	return steps
}

// excuse notes, for an explanation, why a failure at the line leaves no work.
func (f *tracker) excuse(fault *paths.Event, at located, reason string) {
	if reason != "" && f.excused == nil && slices.Contains(f.lineFaults, fault) {
		step := stepAt(at, "%s", reason)
		f.excused = &step
	}
}

const goesWithItsObject = "what was not saved goes with the object, whose finalizer is removed"

// describeHandling says how an event has made up for a failure. It is empty where that is only presumed.
func (f *tracker) describeHandling(t trail, event *paths.Event) string {
	switch {
	case event.Kind == paths.Returned && !handsBackError(event):
		return "the pass makes the failed call again"
	case event.Kind != paths.Acted:
	case f.succeedsOnRetry(t, event):
		return "a loop makes the failed call again"
	case event.SetsOwn():
		return "the failure is recorded in a state that keeps later passes away from the call"
	case f.r.findsMade(event.Effect, t.fault.Effect):
		return "a later read finds the object that the call was to make"
	case f.r.discards(t.fault.Effect, event.Effect):
		return "the pass goes on to delete the object that it failed to change"
	case resends(t.fault.Effect, event.Effect):
		return "a later write sends all that the failed one would have"
	case event.Did(flow.Writes):
		return "a later write takes the place of the failed call"
	}
	return ""
}

// describeNoLoss says why nothing is lost with a failure that ends the pass. It is empty where that is only presumed.
func (f *tracker) describeNoLoss(t trail) string {
	switch call := t.fault.Effect; {
	case t.release == nil:
	case call.Own && call.Op.IsWrite():
		return goesWithItsObject
	case call.Op == framework.Delete && f.r.leavesToCollector(call):
		return "the garbage collector deletes what the pass failed to, once the owner has gone"
	}
	return ""
}
