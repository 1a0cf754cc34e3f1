package ir

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// ErrorFate is the most that a function does with the error of a call.
type ErrorFate uint8

const (
	// Unasked errors are at most tested for nil, wrapped and logged.
	Unasked ErrorFate = iota
	// Forwarded errors may also be returned, as the last result.
	Forwarded
	// Inspected errors may be asked anything.
	Inspected
)

// FateOf returns the fate of the error that is the last result of a call.
func (f *Func) FateOf(call Reg) ErrorFate {
	f.fatesOnce.Do(f.findFates)
	if made := f.Instrs[call].Call; len(made.Results) == 0 || made.ErrorResult() != len(made.Results)-1 {
		return Inspected
	}
	return f.fates[call]
}

// findFates carries each use back to the values that it is made of, until nothing changes.
func (f *Func) findFates() {
	f.fates = make([]ErrorFate, len(f.Instrs))
	for hasChanged := true; hasChanged; {
		hasChanged = false
		for reg := Reg(len(f.Instrs)) - 1; reg >= 0; reg-- {
			f.Instrs[reg].Operands(func(operand Reg) {
				if fate := f.fateAt(reg, operand); fate > f.fates[operand] {
					f.fates[operand], hasChanged = fate, hasChanged || operand > reg
				}
			})
		}
	}
}

func (f *Func) fateAt(user, operand Reg) ErrorFate {
	instr := &f.Instrs[user]
	calls := func(ops ...framework.Op) bool {
		return instr.Op == Invoke && !instr.Call.Meaning.Has(framework.Guessed) && slices.Contains(ops, instr.Call.Meaning.Op)
	}
	isNil := func(arg Reg) bool { return arg != NoReg && f.Instrs[arg].Op == Zero }
	switch {
	case instr.Op == Binary && slices.ContainsFunc(instr.Args, isNil), calls(framework.Log), instr.Op == Extract && !instr.Type.Is(Error):
		return Unasked
	case instr.Op == Return && slices.Index(instr.Args, operand) == len(instr.Args)-1:
		return Forwarded
	case instr.Op == Extract, instr.Op == Phi, instr.Op == Convert, instr.Op == List, calls(framework.NewError, framework.WrapError):
		return f.fates[user]
	}
	return Inspected
}
