package paths

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// isOnLine reports whether an instruction lies on the line that the scenario follows.
func (w *walker) isOnLine(fn *ir.Func, reg ir.Reg) bool {
	if !w.Line.IsValid() || !fn.Instrs[reg].HasOwnLine() {
		return false
	}
	at := fn.Position(reg)
	return at.Line == w.Line.Line && at.File == w.Line.File && (fn.Instrs[reg].Line != 0 || reg == 0)
}

// leadsToLine reports whether a call runs that line, itself or in what it calls.
func (w *walker) leadsToLine(callee *flow.Frame) bool {
	if !w.Line.IsValid() {
		return false
	}
	for frame := range callee.Frames() {
		for reg := 0; frame.Func.At.File == w.Line.File && reg < len(frame.Func.Instrs); reg++ {
			if w.isOnLine(frame.Func, ir.Reg(reg)) {
				return true
			}
		}
	}
	return false
}
