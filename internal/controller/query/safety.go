package query

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// Safety says what an edit does besides mending its finding. The worse of two is their min.
type Safety int8

const (
	// Harmful edits are known to break something, and are not offered.
	Harmful Safety = iota - 1
	// Unsafe edits need a person's judgement. It is the zero value.
	Unsafe
	// Safe edits are shown to skip and repeat nothing, and start no polling.
	Safe
)

// SafeIf is Safe where that is shown, and otherwise Unsafe.
func SafeIf(isShown bool) Safety {
	if isShown {
		return Safe
	}
	return Unsafe
}

// Verdict is the safety of an edit as one pass shows it. Package.SafetyOf gives the last word.
type Verdict struct {
	Safety Safety
	// Helpers lists the functions whose results the edit changes, and Calls the calls of them that were looked at.
	Helpers []Helper
	Calls   []Position
}

// Helper is a function that a pass calls.
type Helper struct {
	ID, Package string
	IsExported  bool
}

func (v *Verdict) limit(safety Safety) { v.Safety = min(v.Safety, safety) }

// restsOn notes that the call which runs a frame has been looked at.
func (v *Verdict) restsOn(frame *flow.Frame) {
	if helper := (Helper{frame.Func.ID, frame.Func.Package, frame.Func.Exported}); !slices.Contains(v.Helpers, helper) {
		v.Helpers = append(v.Helpers, helper)
	}
	if at := frame.Caller.Position(); !slices.Contains(v.Calls, at) {
		v.Calls = append(v.Calls, at)
	}
}

// SafetyOf is a verdict's safety, but Unsafe if code that the pass does not run may use one of its helpers.
func (p *Package) SafetyOf(v Verdict) Safety {
	isShared := func(helper Helper) bool {
		return helper.IsExported || helper.Package != p.Path() || p.usesElsewhere(helper.ID, v.Calls)
	}
	if v.Safety == Safe && slices.ContainsFunc(v.Helpers, isShared) {
		return Unsafe
	}
	return v.Safety
}

// usesElsewhere reports whether the package takes a function as a value, or may call it, anywhere but at calls.
func (p *Package) usesElsewhere(id string, calls []Position) bool {
	for _, fn := range p.model.Unit.Funcs {
		for reg := range ir.Reg(len(fn.Instrs)) {
			instr := &fn.Instrs[reg]
			isValue := instr.Op == ir.Closure && (instr.Name == id || instr.Name == id+"$bound" || instr.Name == id+"$thunk")
			mayCall := instr.Call != nil && (instr.Call.Func == id || instr.Call.Dispatch == ir.Dynamic && strings.HasSuffix(id, ")."+instr.Call.Name))
			if isValue || mayCall && !fn.Synthetic && !slices.Contains(calls, fn.Position(reg)) {
				return true
			}
		}
	}
	return false
}
