package loststatus

import (
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

// emptyPatches finds the patches that compare an object with itself.
func (s *scope) emptyPatches() []report.Finding {
	var findings []report.Finding
	for _, write := range s.run.Effects {
		if write.Op != framework.Patch || len(write.Objects) != 1 {
			continue
		}
		for _, arg := range write.Args {
			patch := arg.Only()
			if patch == nil || patch.Role() != framework.PatchBase || patch.Made == nil {
				continue
			}
			object, base := write.Objects[0], patch.Made.Argument(0).Only()
			what := "the object itself"
			if base != nil && base.API != nil && base.API.CopyOf == object && isCopiedLast(base.Site, write.Site) {
				what = "a copy made after the changes"
			} else if base != object || object.Parent != nil && !isOneValue(patch.Made, write) {
				continue
			}
			// What one function of an import shows by itself is reported there.
			isImported := write.Frame.Func.Package != s.Path && (base != object || isOneValue(patch.Made, write))
			if at, ok := s.place(patch.Made.Site); ok && !isImported {
				finding := report.Finding{At: at, Message: fmt.Sprintf(
					"the base given to %s is %s, so the patch is empty and %s saves nothing; take a DeepCopy before changing the object",
					model.CallName(patch.Made.Site), what, model.CallName(write.Site))}
				finding.Add(write, "the difference is computed here")
				findings = append(findings, finding)
			}
		}
	}
	return findings
}

// isCopiedLast reports whether nothing that could change the object runs between its copy and the write.
func isCopiedLast(copied, write flow.Site) bool {
	fn := write.Frame.Func
	if copied.Frame != write.Frame || copied.Instr().Call == nil || write.Instr().Op != ir.Invoke ||
		copied.Reg > write.Reg || fn.BlockOf(copied.Reg) != fn.BlockOf(write.Reg) {
		return false
	}
	return !slices.ContainsFunc(fn.Instrs[copied.Reg+1:write.Reg], func(instr ir.Instr) bool {
		return instr.Op == ir.Store || instr.Op == ir.MapStore || instr.Op == ir.MapDelete ||
			instr.Call != nil && instr.Call.Meaning.Op != framework.Identity && instr.Call.Meaning.Role != framework.PatchBase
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
