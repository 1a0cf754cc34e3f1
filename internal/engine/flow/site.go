package flow

import (
	"iter"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// Site is an instruction in a frame.
type Site struct {
	Frame *Frame
	Reg   ir.Reg
}

// IsValid reports whether s names an instruction.
func (s Site) IsValid() bool { return s.Frame != nil }

// Instr returns the instruction.
func (s Site) Instr() *ir.Instr { return &s.Frame.Func.Instrs[s.Reg] }

// IsSameInstr reports whether two sites are one instruction, reached by any route.
func (s Site) IsSameInstr(other Site) bool {
	return s.Frame.Func == other.Frame.Func && s.Reg == other.Reg
}

// Step returns what happened there.
func (s Site) Step() Step { return s.Frame.Step(s.Reg) }

// Value returns what the instruction's result may hold.
func (s Site) Value() *Value { return s.Frame.Value(s.Reg) }

// Operand returns what the instruction's operand i may hold.
func (s Site) Operand(i int) *Value { return s.Frame.Value(s.Instr().Args[i]) }

// Position returns the place in the source. That of a compiler-made wrapper is its caller's.
func (s Site) Position() source.Position {
	for s.Frame.Func.Synthetic && s.Frame.Caller.IsValid() {
		s = s.Frame.Caller
	}
	return s.Frame.Func.Position(s.Reg)
}

// Stack yields s and then each call that led to it.
func (s Site) Stack() iter.Seq[Site] {
	return func(yield func(Site) bool) {
		for at := s; at.IsValid() && yield(at); {
			at = at.Frame.Caller
		}
	}
}

// In returns the instruction of frame during which s runs, if there is one.
func (s Site) In(frame *Frame) (Site, bool) {
	for s.IsValid() && s.Frame.Depth > frame.Depth {
		s = s.Frame.Caller
	}
	return s, s.Frame == frame
}

// Actions returns all that the instruction does.
func (s Site) Actions() (actions Action) {
	step := s.Step()
	if step.Effect != nil {
		actions = step.Effect.Action
	}
	for _, callee := range step.Callees {
		actions |= callee.Actions
	}
	return actions
}

// Hints returns what the user has said of the call or of any function that it runs within.
func (s Site) Hints() (hints ir.Hint) {
	for site := range s.Stack() {
		if hints |= site.Frame.Func.Hints; site.Instr().Call != nil {
			hints |= site.Instr().Call.Hints
		}
	}
	return hints
}

// InFailureBranch reports whether s runs only where its function has found some error to be non-nil.
func (s Site) InFailureBranch() bool { return s.Frame.Func.InFailureBranch(s.Reg) }

// IsBehind reports whether s, or a call that leads to it, runs only on a side of a test that matches accepts.
func (s Site) IsBehind(matches func(condition Site, taken bool) bool) bool {
	for at := range s.Stack() {
		for _, branch := range at.Frame.Func.BranchesTo(at.Reg) {
			if matches(Site{at.Frame, branch.Condition}, branch.Taken) {
				return true
			}
		}
	}
	return false
}

// Beside returns the call that leads to s in the innermost function that also leads to other.
func (s Site) Beside(other Site) Site {
	for call := range s.Stack() {
		if _, ok := other.In(call.Frame); ok {
			return call
		}
	}
	return s
}

// Input returns the place that gives s an operand. Its Reg may be NoReg.
func (s Site) Input(i int) Site { return Site{s.Frame, s.Instr().Args[i]} }

// Argument returns what a followed call passes for the parameter at s. The site is not valid if no single operand is.
func (s Site) Argument() Site {
	if call := s.Frame.Caller; !call.IsValid() || !call.Step().Followed {
		return Site{}
	}
	return s.operandOfCaller()
}

// operandOfCaller is Argument for a frame that has a caller, and may still be running.
func (s Site) operandOfCaller() Site {
	call := s.Frame.Caller
	if len(call.Instr().Args) != len(s.Frame.Func.Params) {
		return Site{}
	}
	return call.Input(int(s.Instr().Index))
}

// Alternatives lists the values that meet at s: those of the branches before it, or its Results.
// There are none for what a loop carries round.
func (s Site) Alternatives() (values []Site) {
	if s.Instr().Op != ir.Phi {
		return s.Results()
	}
	for _, arg := range s.Instr().Args {
		if arg >= s.Reg {
			return nil
		}
		values = append(values, Site{s.Frame, arg})
	}
	return values
}

// Results lists what the callees return, other than for an error, if s is a followed call or one of its results.
func (s Site) Results() (results []Site) {
	index := 0
	if instr := s.Instr(); instr.Op == ir.Extract && instr.Args[0] != ir.NoReg {
		s.Reg, index = instr.Args[0], int(instr.Index)
	}
	if s.Instr().Op != ir.Invoke || !s.Step().Followed {
		return nil
	}
	for _, callee := range s.Step().Callees {
		for _, returned := range callee.Func.WithOp(ir.Return) {
			if index < len(callee.Func.Results) && !callee.Func.InFailureBranch(returned) {
				results = append(results, Site{callee, callee.Func.Returned(returned, index)})
			}
		}
	}
	return results
}

// Root returns the outermost frame of the run that s lies in.
func (s Site) Root() *Frame {
	for s.Frame.Caller.IsValid() {
		s = s.Frame.Caller
	}
	return s.Frame
}

// ComesOnlyAfter reports whether every way to s leads past another place, in the function that leads to both.
func (s Site) ComesOnlyAfter(earlier Site) bool {
	to, from := s.Beside(earlier), earlier.Beside(s)
	fn := to.Frame.Func
	return to.Frame == from.Frame && from.Reg < to.Reg && fn.Dominates(fn.BlockOf(from.Reg), fn.BlockOf(to.Reg))
}

// IsTailCall reports whether a return is made of nothing but the results of the call that leads to inner.
func IsTailCall(inner, returned Site) bool {
	call, within := inner.In(returned.Frame)
	if !within || call.Instr().Op != ir.Invoke || len(call.Instr().Call.Results) != len(returned.Instr().Args) {
		return false
	}
	fn := returned.Frame.Func
	for i := range returned.Instr().Args {
		if fn.Returned(returned.Reg, i) != fn.ResultOf(call.Reg, i) {
			return false
		}
	}
	return true
}
