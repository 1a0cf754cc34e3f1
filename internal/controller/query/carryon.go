package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// carryOnSafety judges going on with the work, in place of the return after the write of a finalizer.
func (h *Handoff) carryOnSafety(work flow.Site) Safety {
	r, write, exit := h.endings[0].r, h.write.Effect, h.last.Site
	fn := exit.Frame.Func
	// The branch is what leads to the return and not to the work.
	branch := blocksOf(exit.Frame, func(block int32) bool {
		later := fn.Reach(block, -1)
		return later[fn.BlockOf(exit.Reg)] && !later[fn.BlockOf(work.Reg)]
	})
	returnsWrite := fn.ErrorResult() >= 0 && fn.Returned(exit.Reg, fn.ErrorResult()) == write.Reg
	unsaved := precedent{holdsAtStart: true, ends: func(event *paths.Event) bool { return event.Kind == paths.Acted && isSameCode(event.Site, write.Site) }}
	isCopy := slices.ContainsFunc(write.Objects, func(object *flow.Object) bool { return object.API.CopyOf != nil })
	// Only the object that was written has the new resourceVersion.
	writesStale := slices.ContainsFunc(r.model.Run.Effects, func(other *flow.Effect) bool {
		return other.Own && other.Op.IsWrite() && !slices.Equal(other.Objects, write.Objects)
	})
	if branch.unlocks() || isCopy && writesStale || !returnsWrite && r.mayHoldAt(exit, unsaved) {
		return Harmful
	}
	doesMore := branch.contains(func(site flow.Site) bool { return site != h.edit.Site && site != write.Site && leavesTrace(site) })
	// What stays set in the branch would now reach the work.
	setsVariable := branch.contains(func(site flow.Site) bool {
		if site.Frame != exit.Frame || site.Instr().Op != ir.Store {
			return false
		}
		variable := variableAt(fn, site.Instr().Args[0])
		return variable != ir.NoReg && !branch.has(variable) && fn.BlockOf(site.Reg) != fn.BlockOf(exit.Reg) && !site.Instr().Type.Is(ir.Error)
	})
	mayConflict := isCopy || writesStale || r.copiesEarlier(write, branch)
	// The server's reply overwrites the status in memory.
	return SafeIf(!doesMore && !setsVariable && !mayConflict && !r.mayHoldAt(write.Site, unsavedStatus))
}

// copiesEarlier reports whether the object of a write is copied before the branch that holds it. Such a copy
// keeps the old resourceVersion, and may be the base of a later patch.
func (r *review) copiesEarlier(write *flow.Effect, branch stretch) bool {
	return wholeOf(r.model.Run.Root).contains(func(site flow.Site) bool {
		effect := site.Step().Effect
		if effect == nil || effect.Op != framework.DeepCopy || !slices.Equal(effect.Argument(0).Objects(), write.Objects) {
			return false
		}
		inFrame, ok := site.In(branch.frame)
		return (!ok || !branch.has(inFrame.Reg)) && site.Beside(write.Site).Reg < write.Beside(site).Reg
	})
}
