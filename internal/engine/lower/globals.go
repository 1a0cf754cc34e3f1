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
// again gets none, and so stays unknown, unless it is a duration: that keeps its first value as a default.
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
		isDuration := framework.TypeName(framework.Deref(variable.Type())) == framework.DurationType
		if reassigned[variable] && !isDuration || len(segments[variable]) > maxInitializer || source.IsTest(at.File) {
			continue
		}
		l := s.newLowerer(&ir.Func{
			ID: ir.Initializer(variable.String()), Name: variable.Name(), Package: s.unit.Path, At: at,
			Blocks: []ir.Block{{Dominator: -1}},
		})
		for _, instr := range segments[variable] {
			l.instruction(instr)
		}
		if reassigned[variable] {
			l.storeUnknown(variable)
		}
		l.assemble()
		s.unit.Funcs = append(s.unit.Funcs, l.out)
	}
}

func (l *lowerer) storeUnknown(variable *ssa.Global) {
	t := l.types.convert(framework.Deref(variable.Type()))
	l.emit(ir.Derive).Type = t
	unknown := ir.Reg(len(l.instrs) - 1)
	store := l.emit(ir.Store, variable)
	store.Args, store.Type = append(store.Args, unknown), t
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
