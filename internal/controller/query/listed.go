package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// waitOnCount is for a test of how many names or referrers the pass has picked from a list of objects: some on deletion, or else too few.
func (r *review) waitOnCount(graph *paths.Graph, event *paths.Event, origin *flow.Object) *Wait {
	listed := origin.Holder()
	if listed.API.Read.Op != framework.List {
		return nil
	}
	kind := r.pkg.KindOf(listed)
	switch {
	case graph.Deleting && origin.Part() == flow.Spec && event.TestsOwn(framework.NameField) && event.Comparison() != nil && findsZero(event.OtherSide()):
		return r.waitOnObject(event, Removal, listed.API.Read, kind, wiring.Deleted)
	case origin.Part() != flow.Identity:
	case graph.Deleting && findsEmpty(event.OtherSide()):
		return r.waitOnObject(event, Removal, listed.API.Read, kind, wiring.Deleted)
	case !graph.Deleting && fallsShort(event):
		w := r.waitOnObject(event, Arrival, listed.API.Read, kind, wiring.Created)
		w.IsForAnyMember, w.IsForMore = true, true
		return w
	}
	return nil
}

// picksAmongListed recognises a field, of the members of a list, that only says which of them count towards a test of their status.
func picksAmongListed(test *paths.Event, origin *flow.Object) bool {
	list := origin.Holder().API.Read
	return list.Op == framework.List && origin.Part() != flow.Status && test.Comparison() != nil && slices.ContainsFunc(test.Condition().Origins(), func(other *flow.Object) bool {
		return isOthersStatus(other) && other.Holder().API.Read == list && other.Path() != ""
	})
}

// findsReferrer recognises the side on which the spec of a listed object names the reconciled one.
func findsReferrer(event *paths.Event) bool {
	comparison := event.Comparison()
	if comparison != nil && comparison.Name != "==" && comparison.Name != "!=" || event.Taken != (comparison == nil || comparison.Name == "==") {
		return false
	}
	return event.TestsOwn(framework.NameField) && slices.ContainsFunc(event.Condition().Origins(), func(origin *flow.Object) bool {
		holder := origin.Holder()
		return holder != nil && !holder.API.Own && holder.API.Read != nil && holder.API.Read.Op == framework.List && origin.Part() == flow.Spec
	})
}

// findsOthersLeft recognises the side on which a list has members, of a kind that the pass does not make.
func (r *review) findsOthersLeft(test *paths.Event, list *flow.Object) bool {
	return list.API.List && findsEmpty(test.OtherSide()) && !test.Frame.Func.IsLoopTest(test.Reg) && !r.creates(list.API.Kind)
}
