package query

import (
	"slices"
	"strconv"

	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// waitOnLimit is for the side of a test on which a count of listed objects, which all the reconciled ones share, has reached a limit.
func (r *review) waitOnLimit(test *paths.Event) *Wait {
	count, limit := greaterAndLesser(test)
	i := slices.IndexFunc(count.Origins(), func(origin *flow.Object) bool {
		holder := origin.Holder()
		if holder == nil || holder.API.Read == nil || holder.API.Read.Op != framework.List || !framework.IsKnown(holder.API.Kind) {
			return false
		}
		// A counter starts at zero, and has the origins of the tests that pick what it counts.
		return origin.Path() == framework.ItemsField || slices.Contains(count.Consts, "0")
	})
	if i < 0 || test.Frame.Func.IsLoopTest(test.Reg) {
		return nil
	}
	list := count.Origins()[i].Holder().API
	mayPickOwn := func(origin *flow.Object) bool {
		return origin.Holder() == nil || isOwnField(origin) || origin.Part()&(flow.Status|flow.Deletion|flow.Identity) == 0
	}
	isShared := isSharedLimit(limit) && !slices.ContainsFunc(count.Origins(), mayPickOwn) && !r.narrowsToOwn(list.Read)
	// The reconciled kind's own watch tells of no other object of it, however those are picked.
	countsPeers := framework.SameKind(list.Kind, r.model.Primary) && slices.ContainsFunc(count.Origins(), isOthersStatus) && isQuota(limit)
	if !isShared && !countsPeers {
		return nil
	}
	w := &Wait{On: Removal, Kind: list.Kind, IsForLimit: true, read: list.Read, event: test}
	w.need.changes = []awaited{{kind: list.Kind, change: wiring.Deleted, whose: anothers}, {kind: list.Kind, change: wiring.Updated(flow.Status), whose: anothers}}
	return w
}

// greaterAndLesser returns the operands of an ordering, as a side of the test finds them. Both are nil for any other test.
func greaterAndLesser(test *paths.Event) (greater, lesser *flow.Value) {
	switch x, operator, y := test.Relation(); operator {
	case ">", ">=":
		return x.Value(), y.Value()
	case "<", "<=":
		return y.Value(), x.Value()
	}
	return nil, nil
}

// leastLimit keeps out the tests for none, for one and for a duplicate.
const leastLimit = 3

// isSharedLimit recognises a constant or a setting. A number in an object is more likely one that is wanted.
func isSharedLimit(limit *flow.Value) bool {
	if text, isConst := limit.Const(); isConst {
		n, _ := strconv.Atoi(text)
		return n >= leastLimit
	}
	return limit != nil && limit.Open && len(limit.Origins()) == 0
}

// isQuota recognises a number in the spec of some object.
func isQuota(limit *flow.Value) bool {
	origins := limit.Origins()
	return len(origins) == 1 && origins[0].Holder() != nil && origins[0].Part() == flow.Spec
}

// isOfPeer reports whether a test is of a listed object of the reconciled kind, which the pass has found not to be its own.
func (r *review) isOfPeer(graph *paths.Graph, test *paths.Event, tested *flow.Object) bool {
	peer := tested.Holder()
	if peer.API.Read.Op != framework.List || !framework.SameKind(peer.API.Kind, r.model.Primary) {
		return false
	}
	comparesIdentities := func(branch *paths.Event) bool {
		identifies := func(isHolder func(*flow.Object) bool) bool {
			return slices.ContainsFunc(branch.Condition().Origins(), func(origin *flow.Object) bool {
				return isHolder(origin) && (origin.Field == framework.NameField || origin.Field == framework.UIDField)
			})
		}
		return identifies(isOwnField) && identifies(func(origin *flow.Object) bool { return origin.Holder() == peer })
	}
	// The answer of a helper has the origins of all its tests.
	return test.Comparison() == nil && comparesIdentities(test) || slices.ContainsFunc(graph.Events(), func(guard *paths.Event) bool {
		if guard.Kind != paths.Branched || !guard.Encloses(test.Site) {
			return false
		}
		_, operator, _ := guard.Relation()
		return operator == "!=" && comparesIdentities(guard)
	})
}

// narrowsToOwn reports whether more of the reconciled object than its namespace may go into a List.
func (r *review) narrowsToOwn(list *flow.Effect) bool {
	world, options := r.model.Run.World(), list.Args[len(list.Args)-1]
	return slices.ContainsFunc(world.OriginsWithin(options, world.Elements(options)), func(origin *flow.Object) bool {
		return origin.Field != framework.NamespaceField
	})
}
