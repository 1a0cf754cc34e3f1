package saving

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// EmptyPatch is a patch that compares an object with itself.
type EmptyPatch struct {
	// Base is the call that is given what the object is compared with.
	Base, Write *flow.Effect
	// LateCopy says that the base is a copy made just before the write, and not the object itself.
	LateCopy bool
	// IsPlain says that the function which writes shows the mistake by itself, whoever calls it.
	IsPlain bool
	// Changed says that the object is seen to be changed or copied for the patch.
	Changed bool
}

// EmptyPatches lists the patches that cannot hold a difference.
func (s *Scope) EmptyPatches() (patches []EmptyPatch) {
	for _, write := range s.Run.Effects {
		if write.Op != framework.Patch || len(write.Objects) != 1 || write.Has(framework.DryRun) {
			continue
		}
		for _, arg := range write.Args {
			if patch := arg.Only(); patch != nil && patch.Role() == framework.PatchBase && patch.Made != nil {
				if empty, ok := s.compare(patch.Made, write); ok {
					patches = append(patches, empty)
				}
			}
		}
	}
	return patches
}

func (s *Scope) compare(base, write *flow.Effect) (EmptyPatch, bool) {
	object, before := write.Objects[0], base.Argument(0).Only()
	if before != nil && before.API != nil && before.API.CopyOf == object {
		return EmptyPatch{Base: base, Write: write, LateCopy: true, IsPlain: true, Changed: true}, isCopiedLast(before.Site, write.Site)
	}
	patch := EmptyPatch{Base: base, Write: write, IsPlain: isOneValue(base, write), Changed: s.isChanged(object, base, write)}
	// The members of a collection are one object to the model.
	isMember := object.Parent != nil
	return patch, before == object && (patch.IsPlain || !isMember)
}

// isChanged reports whether the run edits a stored object, or stores to any object once it is a patch's base.
func (s *Scope) isChanged(object *flow.Object, base, write *flow.Effect) bool {
	if slices.ContainsFunc(s.Run.Effects, func(edit *flow.Effect) bool {
		return edit.Action == flow.Edits && slices.Contains(edit.Objects, object)
	}) {
		return true
	}
	from, to := base.Beside(write.Site), write.Beside(base.Site)
	return from.Frame == to.Frame && from.Reg < to.Reg && mayChange(to.Frame.Func.Instrs[from.Reg+1:to.Reg])
}

// isCopiedLast reports whether nothing that could change the object runs between its copy and the write.
func isCopiedLast(copied, write flow.Site) bool {
	fn := write.Frame.Func
	if copied.Frame != write.Frame || copied.Instr().Call == nil || write.Instr().Op != ir.Invoke {
		return false
	}
	return copied.Reg < write.Reg && inOneBlock(copied, write) && !mayChange(fn.Instrs[copied.Reg+1:write.Reg])
}

func mayChange(code []ir.Instr) bool {
	return slices.ContainsFunc(code, func(instr ir.Instr) bool {
		if instr.Call != nil {
			return instr.Call.Meaning.Op != framework.Identity && instr.Call.Meaning.Role != framework.PatchBase
		}
		return instr.Op == ir.Store || instr.Op == ir.MapStore || instr.Op == ir.MapDelete
	})
}

// isOneValue tells one member of a collection, named twice, from two members.
func isOneValue(base, write *flow.Effect) bool {
	fn := write.Frame.Func
	source := func(reg ir.Reg) ir.Reg {
		for reg != ir.NoReg && fn.Instrs[reg].Op == ir.Convert {
			reg = fn.Instrs[reg].Args[0]
		}
		return reg
	}
	return base.Frame == write.Frame && source(base.Instr().Args[0]) == source(write.Instr().Args[write.Arg])
}
