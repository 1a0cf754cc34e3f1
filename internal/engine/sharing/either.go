package sharing

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// mayBeNew reports whether site runs only after a test that can tell a new object from a cached one.
func mayBeNew(site flow.Site) bool { return site.IsBehind(findsNew) }

// findsNew matches a flag, NotFound, and the lack of what only the API server sets.
func findsNew(condition flow.Site, taken bool) bool {
	switch instr, fn := condition.Instr(), condition.Frame.Func; instr.Op {
	case ir.Phi:
		return true
	case ir.Extract:
		return fn.Instrs[instr.Args[0]].Op == ir.Invoke
	case ir.Load:
		return instr.Args[0] != ir.NoReg && fn.Instrs[instr.Args[0]].Op != ir.Field
	case ir.Binary:
		return taken == (instr.Name == "==") && isSetByServer(fn, instr.Args[0])
	case ir.Invoke:
		meaning := instr.Call.Meaning
		lacksServerField := meaning.Op == framework.IsZero && isSetByServer(fn, instr.Args[0])
		return taken && (lacksServerField || meaning.Detail == framework.NotFound)
	}
	return false
}

func isSetByServer(fn *ir.Func, reg ir.Reg) bool {
	for reg != ir.NoReg && (fn.Instrs[reg].Op == ir.Load || fn.Instrs[reg].Op == ir.Len) {
		reg = fn.Instrs[reg].Args[0]
	}
	if reg == ir.NoReg {
		return false
	}
	field := fn.Instrs[reg].Name
	if call := fn.Instrs[reg].Call; call != nil {
		field = call.Meaning.Detail
	}
	return slices.Contains(framework.ServerFields, field)
}
