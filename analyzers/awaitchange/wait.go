package awaitchange

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// subject is what a pass may be waiting on.
type subject uint8

const (
	clock subject = iota
	external
	// field, missing and present concern another object.
	field
	missing
	present
)

// wait is a state of affairs that no event of this controller announces the end of.
type wait struct {
	subject subject
	read    *flow.Effect
	kind    framework.Kind
	path    string
	change  wiring.Change
}

// waitAt returns what a path that has just met event may be waiting on, or nil.
func waitAt(pass *model.Reconcile, graph *paths.Graph, event *paths.Event) *wait {
	switch {
	case event.Kind == paths.Branched && !event.TestsError():
		return waitAtBranch(pass, graph, event)
	case event.Effect == nil || event.Effect.Op != framework.Get || event.Effect.Own || len(event.Effect.Kinds()) != 1:
		return nil
	}
	w := &wait{read: event.Effect, kind: event.Effect.Kinds()[0]}
	switch {
	case event.Kind == paths.Failed && event.Reason == framework.NotFound && !graph.Deleting && !isOwner(event.Effect):
		w.subject, w.change = missing, wiring.Created
	case event.Kind == paths.Acted && graph.Deleting:
		w.subject, w.change = present, wiring.Deleted
	default:
		return nil
	}
	return unannounced(pass, w)
}

// isOwner reports whether a read looks up the object's owner, without which the object soon goes too.
func isOwner(read *flow.Effect) bool {
	return slices.ContainsFunc(read.KeyOrigins, func(origin *flow.Object) bool {
		return origin.Holder() != nil && flow.PartOf(origin.Path()) == flow.Owners
	})
}

func unannounced(pass *model.Reconcile, w *wait) *wait {
	wakers := pass.Wakers()
	if wakers == nil || framework.SameKind(w.kind, pass.Primary) ||
		slices.ContainsFunc(wakers, func(c *wiring.Controller) bool {
			return c.Admits(w.kind, w.change) != paths.No || hearsThroughWorkload(c, w.kind)
		}) {
		return nil
	}
	return w
}

// hearsThroughWorkload reports whether a controller owns a workload whose status follows objects of kind.
func hearsThroughWorkload(c *wiring.Controller, kind framework.Kind) bool {
	return slices.ContainsFunc(c.Watches, func(watch *wiring.Watch) bool {
		return watch.Role == wiring.Owned && kind.IsPod() && watch.Kind.Facts().Has(framework.RunsPods) && watch.Admits(wiring.Updated(flow.Status)) != paths.No
	})
}

func waitAtBranch(pass *model.Reconcile, graph *paths.Graph, event *paths.Event) *wait {
	origins := event.Condition().Origins()
	if slices.ContainsFunc(origins, func(origin *flow.Object) bool { return origin.Source == flow.Clock }) {
		// Only the side that time will leave is a wait. A time that no object tells is the controller's own pace.
		isOfObject := slices.ContainsFunc(origins, func(origin *flow.Object) bool { return origin.Holder() != nil || origin.IsOverflow() })
		if direction := model.ClockDirection(event.Frame, event.Instr().Args[0]); isOfObject && direction != 0 && (direction > 0) != event.Taken {
			return &wait{subject: clock}
		}
		return nil
	}
	if comparesTwoStates(event) || findsEnded(event) || event.Frame.Func.IsLoopTest(event.Reg) {
		return nil
	}
	var found *wait
	for _, origin := range origins {
		holder := origin.Holder()
		var w *wait
		switch {
		case origin.Source == flow.Reply && len(event.OwnFields()) > 0:
			// Comparing the object with what was recorded of the outside is no wait.
			return nil
		case origin.Source == flow.Reply:
			w = &wait{subject: external, read: origin.Made}
		case origin.Source == flow.Request || origin.Source == flow.Delay || holder != nil && holder.API.Own:
			continue
		case holder != nil && holder.API.Read != nil && framework.IsKnown(holder.API.Kind):
			if flow.PartOf(origin.Path()) == flow.Identity {
				continue
			}
			w = waitOnObject(pass, graph, event, origin)
		}
		// If any input is announced or unknown, the wait may well be for that one.
		if w == nil {
			return nil
		}
		if found == nil || flow.PartOf(w.path) == flow.Status {
			found = w
		}
	}
	return found
}

func waitOnObject(pass *model.Reconcile, graph *paths.Graph, event *paths.Event, origin *flow.Object) *wait {
	// A switch on another object, such as a pause, is awaited; the rest of its spec is configuration.
	isSwitch := event.Comparison() == nil && event.Taken
	holder := origin.Holder().API
	w := &wait{subject: field, read: holder.Read, kind: holder.Kind, path: origin.Path()}
	switch part := flow.PartOf(w.path); {
	case holder.List && graph.Deleting:
		w.subject, w.change = present, wiring.Deleted
	case part == flow.AnyPart && !holder.List && w.path == "" && event.Comparison() == nil:
		w.path, w.change = "state", wiring.Updated(flow.Status|flow.Spec|flow.Annotations)
	case part == flow.Status || (part == flow.Spec || part == flow.Annotations) && isSwitch:
		w.change = wiring.Updated(part)
	default:
		return nil
	}
	return unannounced(pass, w)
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
			if flow.PartOf(origin.Path()) == flow.Status && origin.Holder() != nil && !origin.Holder().API.Own {
				holders = append(holders, origin.Holder())
			}
		}
	}
	return len(holders) == 0
}
