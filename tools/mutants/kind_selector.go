package main

import (
	"context"
	"go/ast"
	"go/types"
	"slices"
)

// dropSelector takes away what narrows a cache.
var dropSelector = &kind{name: "drop-selector", isWiring: true, plant: plantDropSelector, explain: explainDropSelector}

var selectorFields = []string{"Label", "Field", "DefaultLabelSelector", "DefaultFieldSelector"}

func isCacheOption(t types.Type) bool {
	return isType(t, cachePath, "Options", "ByObject", "ObjectSelector")
}

func plantDropSelector(s site) *change {
	switch node := s.Node().(type) {
	case *ast.CompositeLit:
		c := s.change(node)
		for _, name := range selectorFields {
			if pair := field(node, name); pair != nil && isCacheOption(s.typeOf(node)) && narrows(s, pair.Value) {
				c.remove(pair)
			}
		}
		if len(c.edits) > 0 {
			return c
		}
	case *ast.KeyValueExpr:
		// Several kinds may share one variable, of which each can be deprived alone.
		if name, ok := node.Value.(*ast.Ident); ok && isType(s.typeOf(name), cachePath, "ByObject") && holdsSelector(s, name) {
			return s.change(node).remove(node)
		}
	case *ast.AssignStmt:
		target, ok := node.Lhs[0].(*ast.SelectorExpr)
		if ok && len(node.Lhs) == 1 && slices.Contains(selectorFields, target.Sel.Name) && isCacheOption(s.typeOf(target.X)) && narrows(s, node.Rhs[0]) {
			return s.change(node).remove(node)
		}
	case *ast.CallExpr:
		// Every generated informer factory has its own copy of this option.
		if fn := s.callee(); fn != nil && fn.Name() == "WithTweakListOptions" {
			return s.change(node).remove(node)
		}
	}
	return nil
}

func narrows(s site, selector ast.Expr) bool {
	fn := s.at(selector).callee()
	return !s.isNil(selector) && (fn == nil || fn.Name() != "Everything")
}

// holdsSelector reports whether a variable is declared, in the same function, as a literal with a selector.
func holdsSelector(s site, name *ast.Ident) bool {
	for c := range s.root.Preorder((*ast.AssignStmt)(nil)) {
		assignment := c.Node().(*ast.AssignStmt)
		target, _ := assignment.Lhs[0].(*ast.Ident)
		if literal, ok := assignment.Rhs[0].(*ast.CompositeLit); ok && s.pkg.TypesInfo.Defs[target] == s.pkg.TypesInfo.Uses[name] {
			return field(literal, selectorFields...) != nil
		}
	}
	return false
}

// explainDropSelector accepts that each watch which has lost its selector is narrowed by another.
func explainDropSelector(ctx context.Context, t *trial) (account, error) {
	before, after, err := t.maps(ctx)
	return compareMaps(before, after, func(before, after controller) (reasons []string) {
		for _, w := range after.Watches {
			if slices.ContainsFunc(before.Watches, func(old watch) bool { return old.String() == w.String() }) {
				continue
			}
			if w.Selector == "" {
				return nil
			}
			reasons = append(reasons, w.String())
		}
		return reasons
	}), err
}
