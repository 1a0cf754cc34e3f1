package query

import (
	"slices"
	"sync"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// DeletionGate is a test ahead of the deletion branch that can end a pass for an object which has its finalizer.
type DeletionGate struct {
	At Position
	// While says in what state the gate is shut.
	While string
	Trace []Step
}

// listDeletionGates leaves out switches such as a pause, which are meant to hold a deletion too.
func (r *review) listDeletionGates() (gates []DeletionGate) {
	live, deleting := r.model.NotDeleting, r.model.Deleting
	if live == nil || deleting == nil || !r.model.HasFinalizer() || slices.ContainsFunc(live.Events(), (*paths.Event).Releases) {
		return nil
	}
	first := slices.IndexFunc(deleting.Events(), (*paths.Event).Releases)
	if first < 0 {
		return nil
	}
	release := deleting.Events()[first]
	releases := sync.OnceValue(func() *paths.Goal { return deleting.Goal((*paths.Event).Releases) })
	for _, test := range live.Events() {
		if test.Kind != paths.Branched || test.TestsError() || !deleting.IsFaultFree(test) || !live.IsFaultFree(test) {
			continue
		}
		while, open := r.shutWhile(test, release), deleting.Opposite(test)
		if while == "" || open == nil || releases().CanFollow(test) || !releases().CanFollow(open) || !isDeadEnd(deleting, test) {
			continue
		}
		if at, ok := r.model.Place(test.Site); ok {
			gates = append(gates, DeletionGate{At: at, While: while, Trace: []Step{stepAt(release, "the finalizer is removed only here")}})
		}
	}
	return gates
}

// shutWhile describes the state that a test finds, if the object can be in it with its finalizer on. Otherwise it returns "".
func (r *review) shutWhile(test, release *paths.Event) string {
	state, equal, compares := test.Equates()
	switch {
	case testsOwners(test):
		if r.addsFinalizerBefore(testsOwners) {
			return "it lacks the owner that is tested for"
		}
	case !test.OtherSide().Guards(release.Site):
	case testsOthersStatus(test):
		if findsUnready(test) && r.addsFinalizerBefore(testsOthersStatus) {
			return "another object is not ready"
		}
	case compares && equal && state != "" && slices.ContainsFunc(r.model.NotDeleting.Events(), func(edit *paths.Event) bool { return setsTo(edit, test, state) }):
		return "its status says " + state
	}
	return ""
}

func testsOwners(test *paths.Event) bool {
	return slices.ContainsFunc(test.Condition().Origins(), func(origin *flow.Object) bool {
		if holder := origin.Holder(); holder != nil && holder == origin && holder.API.Read != nil {
			return holder.API.Read.Detail == framework.OwnersField
		}
		return isOwnField(origin) && origin.Part() == flow.Owners
	})
}

// addsFinalizerBefore reports whether a pass puts the finalizer on without having come past any test of some sort.
func (r *review) addsFinalizerBefore(isOfSort func(*paths.Event) bool) bool {
	graph := r.model.NotDeleting
	isAdd := func(event *paths.Event) bool {
		return event.Kind == paths.Acted && event.Effect.Own && model.AddsFinalizer(event.Effect)
	}
	adds := graph.Goal(isAdd)
	return slices.ContainsFunc(graph.Events(), isAdd) && !slices.ContainsFunc(graph.Events(), func(test *paths.Event) bool {
		return test.Kind == paths.Branched && isOfSort(test) && adds.CanFollow(test)
	})
}

// setsTo reports whether an event stores a constant in the very field of the status that a test looks at.
func setsTo(edit, test *paths.Event, state string) bool {
	if !edit.EditsOwn() || edit.Effect.Op != framework.SetField || flow.PartOf(edit.Effect.Path) != flow.Status {
		return false
	}
	return edit.Effect.Stored != nil && slices.Contains(edit.Effect.Stored.Consts, state) && slices.Equal(test.OwnFields(), []string{edit.Effect.Path})
}
