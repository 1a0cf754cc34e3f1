package reach

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// Stack is the calls within which a function runs, innermost first. Equal stacks are one pointer.
// A function literal may instead lie within the instruction that makes it.
type Stack struct {
	Site
	Outer *Stack
	depth int
}

// Push returns the stack of what a call runs.
func (b *Binary) Push(call Value) *Stack {
	stack := Stack{Site: call.Site, Outer: call.Calls, depth: 1}
	if call.Calls != nil {
		stack.depth += call.Calls.depth
	}
	return intern(b.stacks, stack)
}

func intern[T comparable](known map[T]*T, value T) *T {
	if known[value] == nil {
		known[value] = &value
	}
	return known[value]
}

// Targets lists the functions in view that a call can run.
func (b *Binary) Targets(call Site) []*ir.Func {
	targets, known := b.targets[call]
	if known || call.Instr().Call.Dispatch != ir.Indirect {
		return targets
	}
	// A function value can depend on the call that it is given to.
	b.targets[call] = nil
	for _, origin := range b.Trace(Value{Site: Site{call.Func, call.Instr().Call.Value}}, nil).Origins {
		if instr := origin.Instr(); instr.Op == ir.Closure {
			if fn := b.Program.Func(instr.Name); fn != nil && !slices.Contains(targets, fn) {
				targets = append(targets, fn)
			}
		}
	}
	b.targets[call] = targets
	return targets
}

// callersOf lists the calls of a function, and reports whether a library may call it too.
func (b *Binary) callersOf(fn *ir.Func) (callers []Site, isOpen bool) {
	callers = slices.Clip(b.callers[fn])
	if len(b.closures[fn]) == 0 {
		return callers, len(callers) == 0
	}
	for _, call := range b.indirect {
		if fits(call, fn) && slices.Contains(b.Targets(call), fn) {
			callers = append(callers, call)
		}
	}
	return callers, len(callers) == len(b.callers[fn])
}

// fits compares signatures just far enough to spare most calls a search.
func fits(call Site, fn *ir.Func) bool {
	instr := call.Instr()
	return len(instr.Args) == len(fn.Params) && slices.EqualFunc(instr.Call.Results, fn.Results, func(a, b *ir.Type) bool {
		return a.Name == b.Name || a.Shape == ir.Variable || b.Shape == ir.Variable
	})
}

func (b *Binary) usersOf(site Site) []ir.Reg {
	users := b.users[site.Func]
	if users == nil {
		users = make([][]ir.Reg, len(site.Func.Instrs))
		for reg := range site.Func.Instrs {
			site.Func.Instrs[reg].Operands(func(operand ir.Reg) { users[operand] = append(users[operand], ir.Reg(reg)) })
		}
		b.users[site.Func] = users
	}
	return users[site.Reg]
}

// Instance is a type that a type parameter stands for, with the calls that lead from there to where it is used.
type Instance struct {
	Type    *ir.Type
	Callers []Site
}

// Instances resolves the type of an origin that is made of a type parameter. It returns nil for any other.
func (b *Binary) Instances(origin Origin) []Instance {
	return b.instances(origin.Instr().Type, origin.Value, origin.Callers)
}

func (b *Binary) instances(t *ir.Type, in Value, callers []Site) (found []Instance) {
	if t == nil || len(callers) > maxCalls {
		return nil
	}
	index := slices.Index(in.Func.TypeParams, t.Name)
	resolve := func(call Value, callers []Site) {
		var args []*ir.Type
		if call.Instr().Call != nil {
			args = call.Instr().Call.TypeArgs
		}
		switch {
		case index >= len(args):
		case args[index].Shape == ir.Variable:
			found = append(found, b.instances(args[index], call, callers)...)
		default:
			found = append(found, Instance{args[index], callers})
		}
	}
	switch {
	case index < 0:
	case in.Calls != nil:
		resolve(Value{in.Calls.Site, in.Calls.Outer}, callers)
	default:
		for _, call := range b.callers[in.Func] {
			if !slices.Contains(callers, call) {
				resolve(Value{Site: call}, append(slices.Clip(callers), call))
			}
		}
	}
	return found
}
