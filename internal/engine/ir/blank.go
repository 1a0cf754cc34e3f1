package ir

import "slices"

// IsBlank reports whether a register holds a zero value, or a map, a list or a struct that is made with nothing in it.
func (f *Func) IsBlank(reg Reg) bool {
	if reg == NoReg {
		return false
	}
	switch instr := &f.Instrs[reg]; instr.Op {
	case Alloc, List:
		return len(instr.Args) == 0 && len(f.Users(reg)) == 1
	case Slice:
		return f.IsBlank(instr.Args[0]) && len(f.Users(reg)) == 1
	case Load:
		return instr.Args[0] != NoReg && f.Instrs[instr.Args[0]].Op == Alloc && f.staysBlank(instr.Args[0])
	default:
		return instr.Op == Zero
	}
}

// staysBlank reports whether a variable, or a field of one, is only read, or set to a zero value.
func (f *Func) staysBlank(address Reg) bool {
	return !slices.ContainsFunc(f.Users(address), func(user Reg) bool {
		switch instr := &f.Instrs[user]; instr.Op {
		case Field:
			return !f.staysBlank(user)
		case Store:
			return instr.Args[0] != address || instr.Args[1] == NoReg || f.Instrs[instr.Args[1]].Op != Zero
		default:
			return instr.Op != Load
		}
	})
}

// StoresBlank reports whether an instruction stores such a value.
func (f *Func) StoresBlank(reg Reg) bool {
	return f.Instrs[reg].Op == Store && f.IsBlank(f.Instrs[reg].Args[1])
}
