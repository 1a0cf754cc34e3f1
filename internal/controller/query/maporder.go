package query

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/maporder"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// OrderFate is what becomes of a map's order.
type OrderFate = maporder.Fate

// The values of OrderFate.
const (
	OrderMaintained   = maporder.Maintained
	OrderWritten      = maporder.Written
	OrderWrittenAlong = maporder.WrittenAlong
	OrderDigested     = maporder.Digested
	OrderReturned     = maporder.Returned
)

// LeakedOrder is the order of a map, built into something that is written, hashed or handed out.
type LeakedOrder struct {
	// At is where the map is gone through, or the call in this package that leads there, to Cause.
	At, Cause Position
	// Callee is what At calls, if anything.
	Callee string
	// Kind is that of the object, or the API type that is handed out.
	Kind framework.Kind
	// Field is the path of what holds the order, as far as that is known.
	Field              string
	IsHashed, IsStatus bool
	Fate               OrderFate
	// Varies says whether the same input can give another result.
	Varies Answer
}

// LeakedOrders lists the orders of maps that meet their fate in this package's code, or through it.
func (p *Package) LeakedOrders() (orders []LeakedOrder) {
	roots := slices.DeleteFunc(slices.Clone(p.model.Unit.Funcs), func(fn *ir.Func) bool { return !fn.Shuffles || fn.Synthetic })
	// Callers weigh more, and come first so that their callees need no walk of their own.
	slices.SortStableFunc(roots, func(a, b *ir.Func) int { return cmp.Compare(b.Weight, a.Weight) })
	finder := maporder.NewFinder(p.model.Program)
	for _, fn := range roots {
		if finder.Entered(fn) {
			continue
		}
		p.guard(fn, func() {
			for _, leak := range finder.InFunction(fn) {
				if order, ok := p.leakedOrder(leak); ok {
					orders = append(orders, order)
				}
			}
		})
	}
	return orders
}

// leakedOrder fails for a leak that lies wholly in an import, which has its own walk.
func (p *Package) leakedOrder(leak maporder.Leak) (LeakedOrder, bool) {
	meeting := leak.Source.Beside(leak.End)
	own, _ := p.model.Place(leak.Source)
	if own.Frame.Depth < meeting.Frame.Depth {
		own, _ = p.model.Place(leak.End)
	}
	if own.Frame.Depth < meeting.Frame.Depth {
		return LeakedOrder{}, false
	}
	order := LeakedOrder{
		At: own.Position(), Cause: leak.Source.Position(), Kind: leak.Kind, Field: leak.Field,
		IsHashed: leak.IsHashed, Fate: leak.Fate, IsStatus: strings.HasPrefix(leak.Field, framework.StatusField),
		Varies: Answer{Truth: Yes, Why: courseOf(leak, meeting.Frame)},
	}
	if own.Instr().Call != nil {
		order.Callee = model.CallName(own)
	}
	return order, true
}

// courseOf leads from the map, out through the calls to the function that joins it to the write, and on to that.
func courseOf(leak maporder.Leak, meeting *flow.Frame) []Step {
	steps := []Step{stepAt(leak.Source, "the entries come in another order each time")}
	if leak.Grown.IsValid() {
		steps = append(steps, stepAt(leak.Grown, "this builds on that order"))
	}
	for call := range leak.Source.Stack() {
		if call != leak.Source && call.Frame.Depth >= meeting.Depth {
			steps = append(steps, stepAt(call, "it comes out of this call unsorted"))
		}
	}
	if leak.Comparison.IsValid() {
		steps = append(steps, stepAt(leak.Comparison, "this takes another order for a change"))
	}
	if call, _ := leak.End.In(meeting); call != leak.End {
		steps = append(steps, stepAt(call, "this passes it on"))
	}
	switch {
	case leak.Fate == OrderDigested:
		return append(steps, stepAt(leak.End, "this hashes it"))
	case leak.Fate == OrderReturned:
		return append(steps, stepAt(leak.End, "the caller gets it here"))
	case leak.End.Instr().Call == nil:
		return append(steps, stepAt(leak.End, "the framework then stores the status"))
	}
	return append(steps, stepAt(leak.End, "this stores it"))
}
