package sharing

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// operand is a value in a function.
type operand struct {
	fn  *ir.Func
	reg ir.Reg
}

// cell is a place that values are assigned to, whichever struct or call it belongs to. Its zero value is unknown.
type cell struct {
	// owner names a type and field one of its fields, or owner a function and index one of its parameters.
	// A package variable has only an owner.
	owner, field string
	index        int
	variable     operand
	// elements stands for the members of the collection in that place.
	elements bool
}

func parameter(fn string, index int) cell { return cell{owner: fn, index: index} }

// assignments lists what the whole program puts in each cell.
type assignments struct {
	values map[cell][]operand
	// closures has the instruction that makes each function literal.
	closures map[string]operand
	// reflected lists the arguments of the calls that make a reflector.
	reflected []operand
}

func indexAssignments(program *ir.Program) *assignments {
	a := &assignments{values: map[cell][]operand{}, closures: map[string]operand{}}
	funcs := program.Funcs()
	for _, fn := range funcs {
		for reg := range ir.Reg(len(fn.Instrs)) {
			if instr := &fn.Instrs[reg]; instr.Op == ir.Closure && len(instr.Args) > 0 {
				a.closures[instr.Name] = operand{fn, reg}
			}
		}
	}
	for _, fn := range funcs {
		for i := range fn.Instrs {
			a.add(program, fn, &fn.Instrs[i])
		}
	}
	return a
}

func (a *assignments) add(program *ir.Program, fn *ir.Func, instr *ir.Instr) {
	switch {
	case instr.Op == ir.Store:
		a.assign(a.cellAt(fn, instr.Args[0]), fn, instr.Args[1])
	case instr.Op == ir.MapStore:
		a.assign(a.elementsOf(fn, instr.Args[0]), fn, instr.Args[2])
	case instr.Call == nil:
	case instr.Call.Meaning.Role == framework.Reflector:
		for _, arg := range instr.Args {
			a.reflected = append(a.reflected, operand{fn, arg})
		}
	case program.Callee(instr) != nil:
		for i, arg := range instr.Args {
			a.assign(parameter(instr.Call.Func, i), fn, arg)
		}
	}
}

func (a *assignments) assign(to cell, fn *ir.Func, value ir.Reg) {
	if to != (cell{}) && value != ir.NoReg && fn.Instrs[value].Type.IsReference() {
		a.values[to] = append(a.values[to], operand{fn, value})
	}
}

func (a *assignments) to(place cell) []operand { return a.values[place] }

func (a *assignments) cellAt(fn *ir.Func, address ir.Reg) cell {
	if address == ir.NoReg {
		return cell{}
	}
	switch instr := &fn.Instrs[address]; instr.Op {
	case ir.Field:
		return cell{owner: instr.Owner.Name, field: instr.Name}
	case ir.Global:
		return cell{owner: instr.Name}
	case ir.Alloc:
		return cell{variable: operand{fn, address}}
	case ir.Element:
		return a.elementsOf(fn, instr.Args[0])
	case ir.Free:
		if made, ok := a.closures[fn.ID]; ok {
			return a.cellAt(made.fn, made.fn.Instrs[made.reg].Args[instr.Index])
		}
	}
	return cell{}
}

func (a *assignments) elementsOf(fn *ir.Func, collection ir.Reg) cell {
	if collection != ir.NoReg && fn.Instrs[collection].Op == ir.Load {
		collection = fn.Instrs[collection].Args[0]
	}
	place := a.cellAt(fn, collection)
	place.elements = place != cell{}
	return place
}
