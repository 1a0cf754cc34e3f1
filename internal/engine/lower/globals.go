package lower

import (
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// maxInitializer leaves out variables that hold tables of data.
const maxInitializer = 400

// lowerInitializers cuts the package's initialiser into one function for each variable, so
// that an importer carries only the variables that it reads. A variable that is assigned
// again gets none, and so stays unknown. A duration keeps its first value as a default, and
// a list of functions holds at least those that the init functions register.
func (s *summarizer) lowerInitializers(pkg *ssa.Package) {
	initializers := initializers{segments: map[*ssa.Global][]ssa.Instruction{}}
	initializers.cut(pkg.Func("init"), func(*ssa.Global) bool { return true })
	isRegistry := map[*ssa.Global]bool{}
	for _, fn := range s.pending {
		if strings.HasPrefix(fn.Name(), "init#") && !source.IsTest(source.At(s.Fset, fn.Pos()).File) {
			initializers.cut(fn, func(variable *ssa.Global) bool {
				isRegistry[variable] = variable.Pkg == pkg && listsFunctions(variable)
				return isRegistry[variable]
			})
		}
	}
	reassigned, segments := s.reassignedGlobals(), initializers.segments
	for _, variable := range initializers.variables {
		at := source.At(s.Fset, variable.Pos())
		isDuration := framework.TypeName(framework.Deref(variable.Type())) == framework.DurationType
		reassigned[variable] = reassigned[variable] || isSetByImporters(variable, segments[variable])
		if reassigned[variable] && !isDuration && !isRegistry[variable] || len(segments[variable]) > maxInitializer || source.IsTest(at.File) {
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

// initializers holds the instructions that give each variable its value.
type initializers struct {
	variables []*ssa.Global
	segments  map[*ssa.Global][]ssa.Instruction
}

// cut adds the instructions of a function that lead up to each store to a wanted variable.
func (in *initializers) cut(fn *ssa.Function, isWanted func(*ssa.Global) bool) {
	var segment []ssa.Instruction
	for _, block := range orderBlocks(fn) {
		for _, instr := range block.Instrs {
			switch instr.(type) {
			case *ssa.If, *ssa.Jump, *ssa.Return, *ssa.Phi, *ssa.Panic, *ssa.Defer, *ssa.RunDefers:
				continue
			}
			segment = append(segment, instr)
			variable := storedGlobal(instr)
			if variable == nil {
				continue
			}
			if isWanted(variable) {
				if in.segments[variable] == nil {
					in.variables = append(in.variables, variable)
				}
				in.segments[variable] = append(in.segments[variable], segment...)
			}
			segment = nil
		}
	}
}

// isSetByImporters recognises an exported switch, or a blank, which would be of no use as a constant.
func isSetByImporters(variable *ssa.Global, initializer []ssa.Instruction) bool {
	store := initializer[len(initializer)-1].(*ssa.Store)
	first, isConst := store.Val.(*ssa.Const)
	if !isConst || store.Addr != variable || !variable.Object().Exported() || variable.Pkg.Pkg.Name() == "main" {
		return false
	}
	return first.Value == nil || first.Value.Kind() == constant.Bool || slices.Contains([]string{`""`, "0"}, first.Value.ExactString())
}

func listsFunctions(variable *ssa.Global) bool {
	list, isSlice := framework.Deref(variable.Type()).Underlying().(*types.Slice)
	return isSlice && shapeOf(list.Elem()) == ir.Function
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
