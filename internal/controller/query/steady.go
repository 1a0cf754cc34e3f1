package query

import (
	"slices"
	"strconv"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// isChecked reports whether the stamp, or a write of it, lies behind a test that the next pass may fail.
func (s *stampSearch) isChecked(action *paths.Event) bool {
	checked, known := s.checks[action]
	if !known {
		checked = slices.ContainsFunc(s.graph.Events(), func(guard *paths.Event) bool {
			return guard.Kind == paths.Branched && !guard.TestsError() && leadsToAction(guard, action) && s.isCheck(guard, action)
		})
		s.checks[action] = checked
	}
	return checked
}

// leadsToAction reports whether a branch leads to action, alone or as one of the alternatives in a condition.
func leadsToAction(guard, action *paths.Event) bool {
	inner, ok := action.In(guard.Frame)
	if !ok || guard.Guards(action.Site) {
		return ok
	}
	fn := guard.Frame.Func
	side, next := fn.Side(guard.Reg, guard.Taken), fn.Side(guard.Reg, !guard.Taken)
	if !fn.Dominates(side, fn.BlockOf(inner.Reg)) {
		return false
	}
	// The remaining alternatives only test, and the last of them can go round the action.
	for block := fn.Blocks[next]; len(block.Succs) == 2 && next < side && !makesRemoteCall(guard.Frame, block); block = fn.Blocks[next] {
		following := block.Succs[0]
		if following == side {
			following = block.Succs[1]
		}
		if slices.Contains(block.Succs, side) && !fn.Reach(following, fn.BlockOf(guard.Reg))[side] {
			return true
		}
		if following <= next {
			break
		}
		next = following
	}
	return false
}

func makesRemoteCall(frame *flow.Frame, block ir.Block) bool {
	for reg := block.Start; reg < block.End; reg++ {
		if (flow.Site{Frame: frame, Reg: reg}).Actions()&flow.Remote != 0 {
			return true
		}
	}
	return false
}

func (s *stampSearch) isCheck(guard, action *paths.Event) bool {
	origins := guard.Condition().Origins()
	if s.picksCondition(guard) || s.stampsEitherWay(guard) || onlyEndsLoop(guard) || s.onlySparesWrite(guard) {
		return false
	}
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
		case origin.IsOverflow() && findsFlagUntouched(guard):
		case origin.Source == flow.Clock, origin.Source == flow.Unknown:
			return true
		case origin.Source == flow.Request, origin.Source == flow.Failure, origin.Source == flow.Delay, isOfLock(origin):
		case holder != nil && holder.API.Own:
			if (origin.Part() != flow.Spec || isOnEveryPath(guard, action.Site)) && s.isSettled(guard, origin.Path()) {
				return true
			}
		case holder != nil && holder.API.Read != nil && holder.API.Read.Op == framework.Upsert && origin == holder, s.guardsChange(guard, action), s.isMendedInChild(origin):
			return true
		}
	}
	return false
}

// isMendedInChild recognises a field of the stamped child that the pass sets too, so that the next finds it as wanted.
func (s *stampSearch) isMendedInChild(field *flow.Object) bool {
	return field.Path() != "" && slices.Contains(s.stamp.Effect.Objects, field.Holder()) && slices.ContainsFunc(s.r.model.Run.Effects, func(edit *flow.Effect) bool {
		return edit.Action == flow.Edits && slices.Contains(edit.Objects, field.Holder()) && edit.Path != "" && flow.Overlap(edit.Path, field.Path())
	})
}

// isOfLock recognises the answer of a lock, which is free again when the next pass comes.
func isOfLock(origin *flow.Object) bool {
	return origin.Source == flow.Admission && framework.LockingOf(origin.Made.Instr().Call.Func) == framework.Locks
}

// findsFlagUntouched recognises the side on which a loop has left a flag as it began, as it does when all is well.
// However much the loop has looked at, the next pass finds the same.
func findsFlagUntouched(guard *paths.Event) bool {
	initial, _ := guard.Frame.Value(valueBeforeLoop(guard.Frame.Func, guard.Instr().Args[0])).Const()
	return initial == strconv.FormatBool(guard.Taken)
}

// valueBeforeLoop returns what a variable that a loop may set holds when that loop begins, or NoReg.
func valueBeforeLoop(fn *ir.Func, variable ir.Reg) ir.Reg {
	if variable == ir.NoReg {
		return ir.NoReg
	}
	instr, block := &fn.Instrs[variable], fn.BlockOf(variable)
	if instr.Op == ir.Phi && fn.Blocks[block].InLoop {
		if entry := slices.IndexFunc(fn.Blocks[block].Preds, func(pred int32) bool { return pred < block }); entry >= 0 {
			return instr.Args[entry]
		}
	}
	if instr.Op != ir.Load || instr.Args[0] == ir.NoReg || fn.Instrs[instr.Args[0]].Op != ir.Alloc {
		return ir.NoReg
	}
	// A variable whose address the loop hands to a helper.
	initial := ir.NoReg
	for reg := instr.Args[0]; reg < ir.Reg(len(fn.Instrs)); reg++ {
		switch use := &fn.Instrs[reg]; {
		case !slices.Contains(use.Args, instr.Args[0]):
		case fn.Blocks[fn.BlockOf(reg)].InLoop:
			return initial
		case use.Op == ir.Store:
			initial = use.Args[1]
		}
	}
	return ir.NoReg
}

// picksCondition reports whether a branch only finds, among the conditions, the one that the stamp is for.
func (s *stampSearch) picksCondition(guard *paths.Event) bool {
	list, _, isInMember := strings.Cut(s.stamp.Effect.Path, "[]")
	fields := guard.OwnFields()
	if !isInMember || len(fields) == 0 || !guard.Guards(s.stamp.Site) {
		return false
	}
	if guard.Frame.Func.IsLoopTest(guard.Reg) {
		return guard.Taken && !slices.ContainsFunc(fields, func(field string) bool { return field != list })
	}
	comparison := guard.Comparison()
	return comparison != nil && guard.Taken == (comparison.Name == "==") &&
		!slices.ContainsFunc(fields, func(field string) bool { return field != list+"[]."+framework.ConditionTypeField })
}

// stampsEitherWay reports whether both sides of a branch put the same time in one list, as a replace and an append do.
func (s *stampSearch) stampsEitherWay(guard *paths.Event) bool {
	list, _, _ := strings.Cut(s.stamp.Effect.Path, "[]")
	world, other := s.r.model.Run.World(), guard.OtherSide()
	holdsSameTime := func(twin *paths.Event) bool {
		stamped := world.OriginsWithin(putInBy(s.stamp))
		return slices.ContainsFunc(world.OriginsWithin(putInBy(twin)), func(origin *flow.Object) bool {
			return origin.Source == flow.Clock && slices.Contains(stamped, origin)
		})
	}
	return guard.Encloses(s.stamp.Site) && slices.ContainsFunc(s.graph.Events(), func(twin *paths.Event) bool {
		isOnOtherSide := twin.Did(flow.Edits) && twin.Frame == s.stamp.Frame && other.Encloses(twin.Site) && other.LeadsStraightTo(twin.Site)
		return isOnOtherSide && flow.Overlap(twin.Effect.Path, list) && s.r.isStamp(twin) && holdsSameTime(twin)
	})
}

// onlyEndsLoop recognises the end of a loop that has no other way out.
func onlyEndsLoop(guard *paths.Event) bool {
	fn := guard.Frame.Func
	loop := fn.LoopOf(fn.BlockOf(guard.Reg))
	return fn.IsLoopTest(guard.Reg) && !guard.Taken && !slices.ContainsFunc(fn.Control().Deciders[fn.Side(guard.Reg, false)], loop.Has)
}

// comparesWholly reports whether a branch tests a library's deep comparison.
func comparesWholly(guard *paths.Event) bool {
	effect := guard.Frame.Step(guard.Instr().Args[0]).Effect
	return effect != nil && effect.Op == framework.Equal
}

// isSettled reports whether the pass changes a tested field of its object so that the test may go the other way.
func (s *stampSearch) isSettled(guard *paths.Event, field string) bool {
	if field == "" {
		// The reply of a helper that was given the whole object may say whether it changed anything.
		return guard.Comparison() == nil
	}
	other := guard.OtherSide()
	constant, equal, compares := guard.Equates()
	settled := false
	for _, edit := range s.graph.Events() {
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

// guardsChange reports whether a test of something else stands before action, and has that thing changed on
// this side alone. A write that leaves an equal object as it is does not count.
func (s *stampSearch) guardsChange(guard, action *paths.Event) bool {
	changes := func(side *paths.Event) bool {
		return slices.ContainsFunc(s.graph.Events(), func(change *paths.Event) bool {
			return change.ChangesOthers() && change.Effect.Op != framework.Upsert && side.Guards(change.Site)
		})
	}
	// A test whose other side fails or waits is one that every finished pass gets through.
	return isOnEveryPath(guard, action.Site) && changes(guard) && !changes(guard.OtherSide()) && !s.graph.SkipsRetry(guard)
}

// isOnEveryPath tells a condition of action from a test in a step that the pass may skip on its way there.
func isOnEveryPath(guard *paths.Event, action flow.Site) bool {
	fn := guard.Frame.Func
	inner, _ := action.In(guard.Frame)
	return fn.Dominates(fn.BlockOf(guard.Reg), fn.BlockOf(inner.Reg)) || !guard.Guards(action)
}
