package lower

import (
	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// maxInitializer leaves out variables that hold tables of data.
const maxInitializer = 400

// lowerInitializers cuts the package's initialiser into one function for each variable, so
// that an importer carries only the variables that it reads. A variable that is assigned
// again gets none, and so stays unknown.
func (s *summarizer) lowerInitializers(pkg *ssa.Package) {
	var variables []*ssa.Global
	segments := map[*ssa.Global][]ssa.Instruction{}
	var segment []ssa.Instruction
	for _, block := range orderBlocks(pkg.Func("init")) {
		for _, instr := range block.Instrs {
			switch instr.(type) {
			case *ssa.If, *ssa.Jump, *ssa.Return, *ssa.Phi:
				continue
			}
			segment = append(segment, instr)
			if variable := storedGlobal(instr); variable != nil {
				if segments[variable] == nil {
					variables = append(variables, variable)
				}
				segments[variable], segment = append(segments[variable], segment...), nil
			}
		}
	}
	reassigned := s.reassignedGlobals()
	for _, variable := range variables {
		at := source.At(s.Fset, variable.Pos())
		if reassigned[variable] || len(segments[variable]) > maxInitializer || source.IsTest(at.File) {
			continue
		}
		l := s.newLowerer(&ir.Func{
			ID: ir.Initializer(variable.String()), Name: variable.Name(), Package: s.unit.Path, At: at,
			Blocks: []ir.Block{{Dominator: -1}},
		})
		for _, instr := range segments[variable] {
			l.instruction(instr)
		}
		l.assemble()
		s.unit.Funcs = append(s.unit.Funcs, l.out)
	}
}

// storedGlobal returns the variable that instr stores to, in whole or in part.
func storedGlobal(instr ssa.Instruction) *ssa.Global {
	store, ok := instr.(*ssa.Store)
	if !ok {
		return nil
	}
	for address := store.Addr; ; {
		switch a := address.(type) {
		case *ssa.Global:
			return a
		case *ssa.FieldAddr:
			address = a.X
		case *ssa.IndexAddr:
			address = a.X
		default:
			return nil
		}
	}
}

// reassignedGlobals finds the variables that functions store to or hand out by address, as to a flag.
func (s *summarizer) reassignedGlobals() map[*ssa.Global]bool {
	reassigned := map[*ssa.Global]bool{}
	var scan func(*ssa.Function)
	scan = func(fn *ssa.Function) {
		for _, block := range fn.Blocks {
			for _, instr := range block.Instrs {
				reassigned[storedGlobal(instr)] = true
				if call, ok := instr.(*ssa.Call); ok {
					for _, arg := range call.Call.Args {
						if global, ok := arg.(*ssa.Global); ok && shapeOf(framework.Deref(global.Type())) == ir.Scalar {
							reassigned[global] = true
						}
					}
				}
			}
		}
		for _, literal := range fn.AnonFuncs {
			scan(literal)
		}
	}
	for _, fn := range s.pending {
		scan(fn)
	}
	return reassigned
}
