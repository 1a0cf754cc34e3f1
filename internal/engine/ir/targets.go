package ir

import (
	"iter"

	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// MaxImplementers bounds the types that a call on an unknown interface value is taken to reach.
const MaxImplementers = 32

// Targets yields the function that an instruction names, or the methods in view that its call on an interface may reach.
func (p *Program) Targets(instr *Instr) iter.Seq[*Func] {
	return func(yield func(*Func) bool) {
		call := instr.Call
		if call == nil || call.Dispatch != Dynamic {
			if fn := p.Callee(instr); fn != nil {
				yield(fn)
			}
			return
		}
		if !call.Meaning.Has(framework.Guessed) || len(call.Interface.Methods) == 0 || len(p.Implementers(call.Interface)) > MaxImplementers {
			return
		}
		for _, decl := range p.Implementers(call.Interface) {
			if fn := p.Func(decl.Method(call.Name)); fn != nil && !yield(fn) {
				return
			}
		}
	}
}
