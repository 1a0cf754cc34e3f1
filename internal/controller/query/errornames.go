package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// returnsNotYet reports whether the side of a test at once returns a sentinel, or an error of a type, that is named for work under way.
func returnsNotYet(branch *paths.Event) bool {
	fn := branch.Frame.Func
	exit := flow.Site{Frame: branch.Frame, Reg: fn.Blocks[fn.Side(branch.Reg, branch.Taken)].End - 1}
	return exit.Instr().Op == ir.Return && slices.ContainsFunc(namesOfErrorAt(exit), framework.SaysNotYet)
}

// namesOfErrorAt returns the names of the sentinels and the types that a return's error is, or wraps.
func namesOfErrorAt(returned flow.Site) []string {
	fn := returned.Frame.Func
	if fn.ErrorResult() < 0 {
		return nil
	}
	return errorNames(flow.Site{Frame: returned.Frame, Reg: fn.Returned(returned.Reg, fn.ErrorResult())})
}

func errorNames(err flow.Site) (names []string) {
	switch fn := err.Frame.Func; {
	case err.Reg == ir.NoReg:
	case isSentinel(fn, err.Reg):
		return []string{framework.Unqualified(fn.Instrs[unloaded(fn, err.Reg)].Name)}
	case err.Instr().Op == ir.Convert:
		return []string{framework.Unqualified(err.Instr().Owner.QualifiedName())}
	case len(err.Results()) == 1 && err.Results()[0].Frame.Actions&flow.Remote == 0:
		return errorNames(err.Results()[0])
	case err.Instr().Op == ir.Invoke:
		for _, wrapped := range fn.WrappedBy(err.Reg) {
			names = append(names, errorNames(flow.Site{Frame: err.Frame, Reg: wrapped})...)
		}
	}
	return names
}
