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
		return holder != nil && holder.API.List && holder.API.Read != nil && framework.IsKnown(holder.API.Kind) && origin.Path() == framework.ItemsField
	})
	if i < 0 || !isSharedLimit(limit) {
		return nil
	}
	list := count.Origins()[i].Holder().API
	mayPickOwn := func(origin *flow.Object) bool {
		return origin.Holder() == nil || isOwnField(origin) || origin.Part()&(flow.Status|flow.Deletion|flow.Identity) == 0
	}
	if slices.ContainsFunc(count.Origins(), mayPickOwn) || r.narrowsToOwn(list.Read) {
		return nil
	}
	w := &Wait{On: Removal, Kind: list.Kind, IsForLimit: true, read: list.Read, event: test}
	w.need.changes = []awaited{{list.Kind, wiring.Deleted, anothers}, {list.Kind, wiring.Updated(flow.Status), anothers}}
	return w
}

// greaterAndLesser returns the operands of an ordering, as a side of the test finds them. Both are nil for any other test.
func greaterAndLesser(test *paths.Event) (greater, lesser *flow.Value) {
	comparison, holds := test.ComparisonBehind()
	if !comparison.IsValid() {
		return nil, nil
	}
	switch operator := comparison.Instr().Name[0]; {
	case operator != '<' && operator != '>':
		return nil, nil
	case holds == (operator == '>'):
		return comparison.Operand(0), comparison.Operand(1)
	}
	return comparison.Operand(1), comparison.Operand(0)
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

// narrowsToOwn reports whether more of the reconciled object than its namespace may go into a List.
func (r *review) narrowsToOwn(list *flow.Effect) bool {
	world, options := r.model.Run.World(), list.Args[len(list.Args)-1]
	return slices.ContainsFunc(world.OriginsWithin(options, world.Elements(options)), func(origin *flow.Object) bool {
		return origin.Field != framework.NamespaceField
	})
}
