package hotloop

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/flow"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/paths"
)

// isChecked reports whether the stamp, or a write of it, lies behind a test that the next pass may fail.
func (s *search) isChecked(action *paths.Event) bool {
	checked, known := s.checks[action]
	if !known {
		checked = slices.ContainsFunc(s.pass.Live.Events(), func(guard *paths.Event) bool {
			return guard.Kind == paths.Branched && !guard.TestsError() && s.decides(guard, action) && s.isCheck(guard, action)
		})
		s.checks[action] = checked
	}
	return checked
}

// decides reports whether a branch leads to action, alone or as one of the tests in a condition.
func (s *search) decides(guard, action *paths.Event) bool {
	inner, ok := action.In(guard.Frame)
	if !ok {
		return false
	}
	fn := guard.Frame.Func
	side := fn.Side(guard.Reg, guard.Taken)
	return guard.Guards(action.Site) || fn.Dominates(side, fn.BlockOf(inner.Reg)) && !slices.ContainsFunc(fn.Blocks[side].Preds, func(pred int32) bool {
		return len(fn.Blocks[pred].Succs) != 2 || pred >= side
	}) && !postDominates(guard, inner)
}

// postDominates reports whether the other side of a branch cannot leave the function without running site.
func postDominates(guard *paths.Event, site flow.Site) bool {
	fn := guard.Frame.Func
	for block, reached := range fn.Reach(fn.Side(guard.Reg, !guard.Taken), fn.BlockOf(site.Reg)) {
		if reached && len(fn.Blocks[block].Succs) == 0 {
			return false
		}
	}
	return true
}

func (s *search) isCheck(guard, action *paths.Event) bool {
	origins := guard.Condition().Origins()
	stamped := func(origin *flow.Object) bool {
		holder := origin.Holder()
		return holder != nil && framework.SameKind(holder.API.Kind, s.stamp.Effect.Kinds()[0]) && origin.Path() != "" && flow.Overlap(origin.Path(), s.stamp.Effect.Path)
	}
	if slices.ContainsFunc(origins, stamped) {
		// A fresh time makes the old and the new status differ, unless a function of the project's own compares them.
		return action == s.stamp || !comparesWholly(guard)
	}
	for _, origin := range origins {
		holder := origin.Holder()
		switch {
		case origin.Source == flow.Clock, origin.Source == flow.Unknown:
			return true
		case origin.Source == flow.Request, origin.Source == flow.Failure, origin.Source == flow.Delay:
		case holder != nil && holder.API.Own:
			if s.isSettled(guard, origin.Path()) {
				return true
			}
		case holder != nil && holder.API.Read != nil && holder.API.Read.Op == framework.Upsert && origin == holder, s.guardsChange(guard):
			return true
		}
	}
	return false
}

// comparesWholly reports whether a branch tests a library's deep comparison.
func comparesWholly(guard *paths.Event) bool {
	effect := guard.Frame.Step(guard.Instr().Args[0]).Effect
	return effect != nil && effect.Op == framework.Equal
}

// isSettled reports whether the pass changes a tested field of its object so that the test may go the other way.
func (s *search) isSettled(guard *paths.Event, field string) bool {
	if field == "" {
		// The reply of a helper that was given the whole object may say whether it changed anything.
		return guard.Comparison() == nil
	}
	other := *guard
	other.Taken = !guard.Taken
	constant, equal, compares := guard.Equates()
	settled := false
	for _, edit := range s.pass.Live.Events() {
		if !edit.EditsOwn() || !flow.Overlap(edit.Effect.Path, field) {
			continue
		}
		stored, isConst := edit.Effect.Stored.Const()
		switch {
		case other.Guards(edit.Site):
			// The other side deals with a change of this field, so this side is the steady one.
			if !compares && edit.Does(framework.SetField) {
				return false
			}
		case compares && !equal && edit.Effect.Path == field && edit.Effect.Stored != nil:
			settled = settled || slices.Contains(edit.Effect.Stored.Consts, constant) || !isConst && constant != ""
		case compares && isConst && edit.Effect.Path == field:
			settled = settled || stored != constant
		default:
			settled = true
		}
	}
	return settled
}

// guardsChange reports whether a test of something else decides that it is changed. A write that
// leaves an equal object alone does not count.
func (s *search) guardsChange(guard *paths.Event) bool {
	return slices.ContainsFunc(s.pass.Live.Events(), func(change *paths.Event) bool {
		return change.ChangesOthers() && change.Effect.Op != framework.Upsert && guard.Guards(change.Site)
	})
}
