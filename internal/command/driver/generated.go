package driver

import (
	"go/ast"
	"go/types"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/command/typecheck"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// generatedControllers finds the reconcile methods that a generated file also wires. The model
// starts only from code that people write, so it never meets them. Mocks and decorators have no wiring.
func (r *run) generatedControllers(u *unit, checked *typecheck.Checked) (found []outcome.Omission) {
	for _, file := range checked.Syntax {
		if source.IsHandWritten(r.checker.Fset.File(file.FileStart).Name(), file) {
			continue
		}
		var entries []outcome.Omission
		hasWiring := false
		for _, declaration := range file.Decls {
			function, ok := declaration.(*ast.FuncDecl)
			if !ok {
				continue
			}
			fn, ok := checked.Info.Defs[function.Name].(*types.Func)
			if !ok {
				continue
			}
			if hasWiring = hasWiring || framework.TakesManager(fn); function.Recv != nil && framework.EntryOf(fn).Framework == framework.ControllerRuntime {
				name := framework.Kind(framework.TypeName(fn.Signature().Recv().Type())).Name()
				entries = append(entries, outcome.Omission{Name: name, Function: name + "." + fn.Name(), Package: u.Path, At: source.At(r.checker.Fset, fn.Pos())})
			}
		}
		if hasWiring {
			found = append(found, entries...)
		}
	}
	return found
}
