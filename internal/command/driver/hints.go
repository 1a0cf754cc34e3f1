package driver

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/spelling"
)

// functionsNamedIn lists what a hint could be put on in a package, as hints spell it.
func functionsNamedIn(info *types.Info) []string {
	objects := map[types.Object]bool{}
	for _, names := range []map[*ast.Ident]types.Object{info.Defs, info.Uses} {
		for _, object := range names {
			objects[object] = true
		}
	}
	var names []string
	for object := range objects {
		switch object := object.(type) {
		case *types.Func:
			names = append(names, object.Origin().FullName())
		case *types.Var:
			// Some libraries publish a function as a variable.
			if _, isFunction := object.Type().Underlying().(*types.Signature); isFunction && object.Kind() == types.PackageVar {
				names = append(names, object.Pkg().Path()+"."+object.Name())
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// idleHints warns of each name in the settings that matches no function. It needs the whole module.
func (r *run) idleHints() (warnings []outcome.Warning) {
	used := map[string]bool{}
	for _, u := range r.units {
		for _, name := range u.result.Functions {
			used[name] = true
		}
	}
	names := slices.Sorted(maps.Keys(used))
	for _, hint := range model.ListedHints() {
		if slices.ContainsFunc(names, hint.Matches) {
			continue
		}
		warning := outcome.Warning{Setting: hint.Name, Message: fmt.Sprintf("%s: %q matches no function that the code uses", hint.Key, hint.Name)}
		var nearest string
		if nearest, warning.Distance = spelling.Nearest(hint.Name, names); nearest != "" {
			warning.Message += fmt.Sprintf("; the nearest is %q", nearest)
		}
		warnings = append(warnings, warning)
	}
	return warnings
}
