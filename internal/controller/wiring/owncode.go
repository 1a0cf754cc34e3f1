package wiring

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// maxNesting bounds how deep in wrappers a package's own reconciler is looked for.
const maxNesting = 5

// HoldsOwnCode reports whether any of the values is, or holds, a type or a function of this package.
func (s *Setup) HoldsOwnCode(values ...*flow.Value) bool { return s.Holds(s.isOwnCode, values...) }

// Holds reports whether any of the values is, or holds, an object that matches.
func (s *Setup) Holds(matches func(*flow.Object) bool, values ...*flow.Value) bool {
	var level []*flow.Object
	for _, value := range values {
		level = append(level, value.Objects()...)
	}
	seen := map[*flow.Object]bool{}
	for range maxNesting {
		var next []*flow.Object
		for _, object := range level {
			if seen[object] {
				continue
			}
			seen[object] = true
			if matches(object) {
				return true
			}
			next = append(next, s.World.Contents(object)...)
			if object.Callable != nil {
				for _, captured := range object.Callable.Captured() {
					next = append(next, captured.Objects()...)
				}
			}
		}
		level = next
	}
	return false
}

func (s *Setup) isOwnCode(object *flow.Object) bool {
	if object.Callable != nil {
		fn := object.Callable.Func
		return fn != nil && fn.Package == s.unit.Path && !fn.Synthetic && fn.Traits&(ir.Acts|ir.Dispatches) != 0
	}
	return object.Type != nil && ir.PackageOf(object.Type.Name) == s.unit.Path &&
		slices.ContainsFunc(s.World.Program.Methods(s.World.Program.Decl(object.Type.Name)), func(fn *ir.Func) bool {
			return fn.Traits != 0 || fn.Entry.Framework != framework.NoFramework
		})
}
