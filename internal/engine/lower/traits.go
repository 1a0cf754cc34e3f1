package lower

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// deriveTraits gives each function the traits and the weight of all that it names.
func deriveTraits(unit *ir.Unit, program *ir.Program) {
	type edge struct {
		from *ir.Func
		mask ir.Trait
	}
	dependents := map[*ir.Func][]edge{}
	for _, fn := range unit.Funcs {
		for i := range fn.Instrs {
			instr := &fn.Instrs[i]
			if fn.Traits |= ownTraits(instr, program); fn.SendsEvent(ir.Reg(i)) {
				fn.Traits |= ir.Acts
			}
			if callee := program.Callee(instr); callee != nil {
				dependents[callee] = append(dependents[callee], edge{fn, ^ir.Trait(0)})
				fn.Traits |= callee.Traits
			}
			for _, method := range constructedMethods(instr, program) {
				dependents[method] = append(dependents[method], edge{fn, ir.Wires})
				fn.Traits |= method.Traits & ir.Wires
				if method.Entry.Framework != framework.NoFramework {
					fn.Traits |= ir.Wires
				}
			}
		}
	}
	for work := append([]*ir.Func(nil), unit.Funcs...); len(work) > 0; {
		fn := work[len(work)-1]
		work = work[:len(work)-1]
		for _, e := range dependents[fn] {
			if grown := e.from.Traits | fn.Traits&e.mask; grown != e.from.Traits {
				e.from.Traits = grown
				work = append(work, e.from)
			}
		}
	}
	for _, fn := range unit.Funcs {
		weigh(fn, program)
	}
}

func ownTraits(instr *ir.Instr, program *ir.Program) (traits ir.Trait) {
	if instr.MakesStepTree() {
		return ir.Wires
	}
	call := instr.Call
	if call == nil || program.Callee(instr) != nil && call.Hints == 0 {
		return 0
	}
	op := call.Meaning.Op
	if op.IsRemote() || op.IsQueue() || call.Hints != 0 {
		traits |= ir.Acts
	}
	if op == framework.Wire || op == framework.Chain || op == framework.QueueGet {
		traits |= ir.Wires
	}
	if call.Meaning.Has(framework.Guessed) && (call.Dispatch == ir.Indirect || call.Dispatch == ir.Dynamic && len(call.Interface.Methods) > 0) {
		traits |= ir.Dispatches
	}
	return traits
}

// constructedMethods lists the methods of the struct that instr makes.
func constructedMethods(instr *ir.Instr, program *ir.Program) []*ir.Func {
	if instr.Op != ir.Alloc || instr.Type.Shape != ir.Struct {
		return nil
	}
	return program.Methods(program.Decl(instr.Type.Name))
}

func weigh(fn *ir.Func, program *ir.Program) {
	if fn.Weight > 0 {
		return
	}
	// Setting it first ends recursion.
	fn.Weight = int32(min(len(fn.Instrs)+1, ir.MaxWeight))
	total := fn.Weight
	for i := range fn.Instrs {
		if callee := program.Callee(&fn.Instrs[i]); callee != nil {
			if weigh(callee, program); !callee.IsBulky() {
				total = min(total+callee.Weight, ir.MaxWeight)
			}
		}
	}
	fn.Weight = total
}
