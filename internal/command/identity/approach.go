package identity

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/ast/astutil"

	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// approach returns the statement at a place, and the conditions around it from the innermost out.
// A condition comes with the assignments whose results it tests, which tell one "err != nil" from another.
func (f *File) approach(at source.Position) (own []ast.Node, guards [][]ast.Node) {
	file := f.fset.File(f.Syntax.FileStart)
	if file == nil {
		return nil, nil
	}
	pos := source.In(file, at)
	path, _ := astutil.PathEnclosingInterval(f.Syntax, pos, pos+1)
	for i, node := range path {
		if head := headOf(node); head != nil {
			guards = append(guards, append(head, assignmentsTo(head, path[i:])...))
		} else if isSimpleStatement(node) && own == nil && guards == nil {
			own = []ast.Node{node}
		}
	}
	return own, guards
}

func isSimpleStatement(node ast.Node) bool {
	switch node.(type) {
	case *ast.AssignStmt, *ast.ExprStmt, *ast.ReturnStmt, *ast.DeferStmt, *ast.GoStmt, *ast.DeclStmt, *ast.SendStmt, *ast.IncDecStmt:
		return true
	}
	return false
}

// headOf returns the parts of a branch or loop that decide whether its body runs.
func headOf(node ast.Node) (head []ast.Node) {
	switch node := node.(type) {
	case *ast.IfStmt:
		head = []ast.Node{node.Init, node.Cond}
	case *ast.SwitchStmt:
		head = []ast.Node{node.Init, node.Tag}
	case *ast.TypeSwitchStmt:
		head = []ast.Node{node.Init, node.Assign}
	case *ast.ForStmt:
		head = []ast.Node{node.Cond}
	case *ast.RangeStmt:
		head = []ast.Node{node.X}
	case *ast.CommClause:
		head = []ast.Node{node.Comm}
	case *ast.CaseClause:
		for _, value := range node.List {
			head = append(head, value)
		}
	}
	return slices.DeleteFunc(head, func(part ast.Node) bool { return part == nil })
}

// assignmentsTo finds the last assignment before a head to each variable that it tests. The path
// leads from the head's statement outwards.
func assignmentsTo(head, path []ast.Node) (found []ast.Node) {
	tested := map[string]bool{}
	take := func(statement ast.Node) (isTested bool) {
		if assignment, ok := statement.(*ast.AssignStmt); ok {
			for _, target := range assignment.Lhs {
				if name, ok := target.(*ast.Ident); ok && tested[name.Name] {
					isTested = true
					delete(tested, name.Name)
				}
			}
		}
		return isTested
	}
	for _, part := range slices.Backward(head) {
		if _, isExpression := part.(ast.Expr); !isExpression {
			take(part)
			continue
		}
		for node := range ast.Preorder(part) {
			if name, ok := node.(*ast.Ident); ok {
				tested[name.Name] = true
			}
		}
	}
	for _, outer := range path[1:] {
		earlier := source.Statements(outer)
		if branch, ok := outer.(*ast.IfStmt); ok && branch.Init != nil {
			earlier = []ast.Stmt{branch.Init}
		}
		for _, statement := range slices.Backward(earlier) {
			if statement.End() <= path[0].Pos() && take(statement) {
				found = append(found, statement)
			}
		}
	}
	return found
}

// callsIn lists, in order and once each, the names of the functions and methods that nodes call.
func callsIn(nodes ...ast.Node) (names []string) {
	for _, root := range nodes {
		for node := range ast.Preorder(root) {
			call, ok := node.(*ast.CallExpr)
			if !ok {
				continue
			}
			switch callee := call.Fun.(type) {
			case *ast.Ident:
				names = append(names, callee.Name)
			case *ast.SelectorExpr:
				names = append(names, callee.Sel.Name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
