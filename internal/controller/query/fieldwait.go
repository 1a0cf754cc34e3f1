package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// wholeState stands for the field where a test is given the whole object.
const wholeState = "state"

func (r *review) waitOnField(graph *paths.Graph, event *paths.Event, origin *flow.Object) (w *Wait) {
	holder, kind, field := origin.Holder().API, r.pkg.KindOf(origin.Holder()), origin.Path()
	// A switch on another object, such as a pause, is awaited; the rest of its spec is configuration.
	isFlag := event.Comparison() == nil
	isListed := holder.Read.Op == framework.List && field == ""
	findsNoMatch := isListed && testsForNil(event) && findsUnset(event)
	// A mark that is missing from an object of no watched kind mostly says that it is none of the controller's business.
	isWatchedOne := holder.Read.Op == framework.Get && len(r.model.WatchesOn(kind)) > 0
	switch part := flow.PartOf(field); {
	case holder.Kind == framework.Dynamic && part != flow.Status:
		// The rest of an unstructured object's content is not told apart.
		return nil
	case holder.Read.Detail == framework.OwnersField && field == "" && testsForNil(event):
		return r.waitOnAdoption(graph, event, holder)
	case graph.Deleting && (holder.List || findsReferrer(event) || field == "" && !isFlag && findsUnset(event.OtherSide())):
		w = r.waitOnObject(event, Removal, holder.Read, kind, wiring.Deleted)
		if framework.SameKind(kind, r.model.Primary) && (findsReferrer(event) || r.isOfPeer(graph, event, origin)) {
			w.need.changes[0].whose = anothers
		}
		return w
	case (holder.List && field == framework.ItemsField || isListed) && (findsEmpty(event) || findsTooFew(event)), findsNoMatch:
		w = r.waitOnObject(event, Arrival, holder.Read, kind, wiring.Created)
		w.IsForAnyMember, w.IsForMore = true, findsTooFew(event)
	case field == framework.ItemsField && r.findsOthersLeft(event, origin.Holder()):
		w = r.waitOnObject(event, Removal, holder.Read, kind, wiring.Deleted)
		w.IsForAnyMember = true
	case part == flow.Deletion && findsTerminating(event) && (graph.Deleting || r.creates(kind)):
		return r.waitOnObject(event, Removal, holder.Read, kind, wiring.Deleted)
	case field == "" && !holder.List && isFlag:
		w, field = r.waitOnObject(event, OtherStatus, holder.Read, kind, wiring.Updated(flow.Status|flow.Spec|flow.Annotations)), wholeState
	case part == flow.Status:
		w = r.waitOnObject(event, OtherStatus, holder.Read, kind, wiring.Updated(part))
		if w.IsForPeer = r.isOfPeer(graph, event, origin); w.IsForPeer {
			w.need.changes[0].whose = anothers
		}
	case (part == flow.Spec || part == flow.Annotations) && isFlag && event.Taken, isWatchedOne && missesMark(event, field):
		w = r.waitOnObject(event, OtherSwitch, holder.Read, kind, wiring.Updated(part))
	case part == flow.Spec && framework.IsFilledInLater(kind, field) && findsUnset(event):
		w = r.waitOnObject(event, OtherStatus, holder.Read, kind, wiring.Updated(part))
	default:
		return nil
	}
	w.Field = field
	return w
}

// missesMark recognises the side on which one label or annotation is not there, or has another value than the wanted one.
func missesMark(test *paths.Event, field string) bool {
	if flow.PartOf(field)&(flow.Labels|flow.Annotations) == 0 || wholeList(field) == field {
		return false
	}
	if wanted, isEqual, compares := test.Equates(); compares && wanted != "" {
		return !isEqual
	}
	return findsUnset(test)
}

// waitOnAdoption is for a test of whether a helper has found an owner. Whoever adds the reference goes on to update the owner too.
func (r *review) waitOnAdoption(graph *paths.Graph, event *paths.Event, owner *flow.APIObject) *Wait {
	if graph.Deleting || !findsUnset(event) || !framework.IsKnown(r.model.Primary) {
		return nil
	}
	w := r.waitOnObject(event, Adoption, owner.Read, owner.Kind, wiring.Updated(flow.Status))
	w.need.changes = append(w.need.changes, awaited{kind: r.model.Primary, change: wiring.Updated(flow.Owners), whose: itself})
	return w
}

// onlyQualifies reports whether a field of another object only says where a test looks, or what it expects there.
func onlyQualifies(graph *paths.Graph, test *paths.Event, origin *flow.Object) bool {
	if origin.Part() == flow.Identity || holdsTestedMark(test, origin) {
		return true
	}
	if graph.Deleting {
		return origin.Part() != flow.Deletion && qualifiesStatus(test, origin)
	}
	return qualifiesStatus(test, origin) || picksAmongListed(test, origin)
}

// holdsTestedMark recognises the labels or the annotations as a whole, where a test looks one of them up.
func holdsTestedMark(test *paths.Event, marks *flow.Object) bool {
	return marks.Part()&(flow.Labels|flow.Annotations) != 0 && wholeList(marks.Path()) == marks.Path() &&
		slices.ContainsFunc(test.Condition().Origins(), func(other *flow.Object) bool {
			return other.Holder() == marks.Holder() && other.Part() == marks.Part() && other.Path() != marks.Path()
		})
}

// qualifiesStatus recognises another field of an object whose status the test reads too, such as the spec that it is held against.
func qualifiesStatus(test *paths.Event, origin *flow.Object) bool {
	return origin.Part()&flow.Status == 0 && slices.ContainsFunc(test.Condition().Origins(), func(other *flow.Object) bool {
		return other.Holder() == origin.Holder() && other.Part() == flow.Status
	})
}
