package caches

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// picking says how a watch drops a stranger: an object with none of the names and labels that its code looks for.
func (r *Reader) picking(watch *wiring.Watch) digest.Picking {
	for _, filter := range watch.Filters {
		if picks, drops := r.dropsStranger(filter.Predicate, watch.Kind, 0); drops {
			return picks
		}
	}
	if handler := watch.Handler; handler != nil && (handler.Role() == framework.EnqueueMapped || handler.Role() == framework.FilteredHandler) {
		if picks, drops := r.dropsStranger(handler, watch.Kind, 0); drops {
			return picks
		}
	}
	return digest.Picking{}
}

func (r *Reader) dropsStranger(code *flow.Object, kind framework.Kind, depth int) (picks digest.Picking, drops bool) {
	switch role := code.Role(); {
	case depth > maxDepth:
		return picks, false
	case role == framework.LabelFilter:
		selector, _ := r.fromStruct(code.Made.Argument(0))
		return picks, require(&picks, selector)
	case role == framework.AllOf || role == framework.AnyOf:
		for _, operand := range r.Operands(code) {
			more, also := r.dropsStranger(operand, kind, depth+1)
			if also == (role == framework.AllOf) {
				return more, also
			}
			picks.ByName, picks.Names = picks.ByName || more.ByName, append(picks.Names, more.Names...)
			picks.ByValue, picks.ByLabels = picks.ByValue || more.ByValue, append(picks.ByLabels, more.ByLabels...)
		}
		return picks, role == framework.AnyOf
	}
	for _, event := range []*framework.EventNames{framework.CreateEvent, framework.UpdateEvent} {
		s := stranger{Reader: r, reaction: r.reactOrFilter(code, event, kind), picks: &picks}
		if len(s.roots) != 1 || !s.getsNothingFrom(s.roots[0]) {
			return picks, false
		}
	}
	slices.Sort(picks.ByLabels)
	picks.ByLabels = slices.Compact(picks.ByLabels)
	return picks, !picks.IsZero()
}

// reactOrFilter runs the filter of an informer's handler, where react runs the handler behind it.
func (r *Reader) reactOrFilter(code *flow.Object, event *framework.EventNames, kind framework.Kind) reaction {
	if code.Role() == framework.FilteredHandler {
		return r.runOnObject(r.World.Field(flow.Ref(code), framework.FilterField), kind)
	}
	return r.react(code, event, kind)
}

// require notes the labels that a selector asks for, and reports whether it asks for any.
func require(picks *digest.Picking, selector digest.Selector) (asks bool) {
	for _, requirement := range selector {
		switch requirement.Operator {
		case framework.In:
			picks.ByValue, asks = true, true
		case framework.Exists:
			picks.ByLabels, asks = append(picks.ByLabels, requirement.Key), true
		}
	}
	return asks
}

// PickingOfPass says how a pass turns a stranger away, as a predicate could have.
func (r *Reader) PickingOfPass(run *flow.Run) (picks digest.Picking) {
	s := stranger{Reader: r, picks: &picks}
	if i := slices.IndexFunc(run.Effects, func(read *flow.Effect) bool { return read.Op == framework.Get && read.Own && len(read.Objects) == 1 }); i >= 0 {
		s.object = run.Effects[i].Objects[0]
	}
	if run.Root.Actions&flow.Changes == 0 || !s.isLeftAloneBy(run.Root) {
		return digest.Picking{}
	}
	return picks
}
