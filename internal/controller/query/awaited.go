package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// waitAt returns what a path that has just met event may be waiting on, or nil.
func (r *review) waitAt(graph *paths.Graph, event *paths.Event) *Wait {
	read := event.Effect
	switch {
	case event.Kind == paths.Branched && !event.TestsError():
		return r.waitAtBranch(graph, event)
	case read == nil || read.Op != framework.Get || read.Own || len(read.Kinds()) != 1:
		return nil
	case event.Kind == paths.Failed && event.Reason == framework.NotFound && !graph.Deleting && !goesWithObject(read):
		return r.waitOnObject(event, Arrival, read, read.Kinds()[0], wiring.Created)
	case event.Kind == paths.Acted && graph.Deleting:
		return r.waitOnObject(event, Removal, read, read.Kinds()[0], wiring.Deleted)
	}
	return nil
}

func (r *review) waitOnObject(event *paths.Event, on Subject, read *flow.Effect, kind framework.Kind, change wiring.Change) *Wait {
	w := &Wait{On: on, Kind: kind, read: read, event: event}
	w.need.changes = []awaited{{kind, change, r.whoseIs(read)}}
	return w
}

// goesWithObject reports whether a read looks up the object's owner or its namespace, without which the object soon goes too.
func goesWithObject(read *flow.Effect) bool {
	isOwner := func(origin *flow.Object) bool {
		return origin.Holder() != nil && origin.Part() == flow.Owners
	}
	isOtherName := func(origin *flow.Object) bool {
		return origin.Source != flow.Request && (origin.Holder() == nil || origin.Part() != flow.Identity && origin.Path() != "")
	}
	isNamespace := read.Kinds()[0].IsNamespace() && len(read.KeyOrigins) > 0 && !slices.ContainsFunc(read.KeyOrigins, isOtherName)
	return isNamespace || slices.ContainsFunc(read.KeyOrigins, isOwner)
}

func (r *review) waitAtBranch(graph *paths.Graph, event *paths.Event) *Wait {
	if event.Condition().ReadsClock() {
		return waitOnClock(event)
	}
	if comparesTwoStates(event) || findsEnded(event) || event.Frame.Func.IsLoopTest(event.Reg) {
		return nil
	}
	var found *Wait
	var need Need
	for _, origin := range event.Condition().Origins() {
		holder := origin.Holder()
		var w *Wait
		switch {
		case origin.Source == flow.Reply && len(event.OwnFields()) > 0:
			// Comparing the object with what was recorded of the outside is no wait.
			return nil
		case origin.Source == flow.Reply:
			w = &Wait{On: ExternalState, Call: model.CallName(model.ExternalCall(origin.Made)), read: origin.Made, event: event}
			need.isOutside = true
		case origin.Source == flow.Request || origin.Source == flow.Delay || isOwnField(origin):
			continue
		case holder != nil && holder.API.Read != nil && framework.IsKnown(holder.API.Kind):
			if origin.Part() == flow.Identity {
				continue
			}
			w = r.waitOnField(graph, event, origin)
		}
		// If any input is unknown, the wait may well be for that one.
		if w == nil {
			return nil
		}
		if found == nil || w.On == OtherStatus {
			found, need.changes = w, append(w.need.changes, need.changes...)
		} else {
			need.changes = append(need.changes, w.need.changes...)
		}
	}
	if found != nil {
		found.need = need
	}
	return found
}

// waitOnClock finds a wait only on the side that time will leave. A time that no object tells is the controller's own pace.
func waitOnClock(event *paths.Event) *Wait {
	isOfObject := slices.ContainsFunc(event.Condition().Origins(), func(origin *flow.Object) bool { return origin.Holder() != nil || origin.IsOverflow() })
	direction := clockDirection(event.Frame, event.Instr().Args[0])
	if !isOfObject || direction == 0 || (direction > 0) == event.Taken {
		return nil
	}
	w := &Wait{On: Deadline, event: event}
	w.need.isOutside = true
	return w
}

func (r *review) waitOnField(graph *paths.Graph, event *paths.Event, origin *flow.Object) (w *Wait) {
	holder, field := origin.Holder().API, origin.Path()
	// A switch on another object, such as a pause, is awaited; the rest of its spec is configuration.
	isFlag := event.Comparison() == nil
	switch part := flow.PartOf(field); {
	case holder.List && graph.Deleting:
		return r.waitOnObject(event, Removal, holder.Read, holder.Kind, wiring.Deleted)
	case field == "" && !holder.List && isFlag:
		w, field = r.waitOnObject(event, OtherStatus, holder.Read, holder.Kind, wiring.Updated(flow.Status|flow.Spec|flow.Annotations)), "state"
	case part == flow.Status:
		w = r.waitOnObject(event, OtherStatus, holder.Read, holder.Kind, wiring.Updated(part))
	case (part == flow.Spec || part == flow.Annotations) && isFlag && event.Taken:
		w = r.waitOnObject(event, OtherSwitch, holder.Read, holder.Kind, wiring.Updated(part))
	default:
		return nil
	}
	w.Field = field
	return w
}

// findsEnded recognises the side on which something is in a state that it will not leave.
func findsEnded(event *paths.Event) bool {
	state, equal, compares := event.Equates()
	return compares && equal && framework.IsFinalState(state)
}

// comparesTwoStates recognises a test of whether something is already as wanted, which is no wait.
// Comparing two fields of one object, as ready with wanted replicas, can be.
func comparesTwoStates(event *paths.Event) bool {
	condition := flow.Site{Frame: event.Frame, Reg: event.Instr().Args[0]}
	comparison := event.Comparison()
	if effect := condition.Step().Effect; effect != nil && effect.Op == framework.Equal {
		return true
	}
	if comparison == nil {
		return false
	}
	var holders []*flow.Object
	for _, arg := range comparison.Args {
		value := event.Frame.Value(arg)
		if _, isConst := value.Const(); isConst || value.IsZero() {
			return false
		}
		for _, origin := range value.Origins() {
			if origin.Part() == flow.Status && origin.Holder() != nil && !origin.Holder().API.Own {
				holders = append(holders, origin.Holder())
			}
		}
	}
	return len(holders) == 0
}
