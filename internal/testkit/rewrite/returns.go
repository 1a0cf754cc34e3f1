package rewrite

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// nameResults gives names to results that have none, and makes each return a bare one.
func (e *editor) nameResults(node ast.Node) string {
	switch node := node.(type) {
	case *ast.FieldList:
		signature, _ := e.function(node)
		if signature == nil || signature.Results != node || hasNamedResults(signature) {
			return ""
		}
		named := resultNames(signature)
		for i, field := range node.List {
			named[i] += " " + e.render(field.Type)
		}
		return " (" + strings.Join(named, ", ") + ")"
	case *ast.ReturnStmt:
		signature, _ := e.function(node)
		if len(node.Results) == 0 || hasNamedResults(signature) || !e.picks() {
			return ""
		}
		var values []string
		for _, result := range node.Results {
			values = append(values, e.render(result))
		}
		return fmt.Sprintf("{ %s = %s; return }", strings.Join(resultNames(signature), ", "), strings.Join(values, ", "))
	}
	return ""
}

func resultNames(signature *ast.FuncType) []string {
	names := make([]string, len(signature.Results.List))
	for i := range names {
		names[i] = fmt.Sprintf("namedResult%d", i)
	}
	return names
}

// wrapError wraps an error that is returned from the branch which found it to be set.
func (e *editor) wrapError(node ast.Node) string {
	ident, ok := node.(*ast.Ident)
	if !ok || e.TypesInfo.TypeOf(ident) != types.Universe.Lookup("error").Type() {
		return ""
	}
	around := e.ancestors(ident)
	if _, isReturned := around[0].(*ast.ReturnStmt); !isReturned {
		return ""
	}
	err := e.TypesInfo.Uses[ident]
	branch, ok := around[2].(*ast.IfStmt)
	if !ok || branch.Body != around[1] || !e.impliesSet(branch.Cond, err) || e.changed(branch.Body, err) || !e.picks() {
		return ""
	}
	return fmt.Sprintf(`%s.Errorf("in a step: %%w", %s)`, e.importAs("fmt"), ident.Name)
}

func (e *editor) impliesSet(condition ast.Expr, err types.Object) bool {
	test, ok := condition.(*ast.BinaryExpr)
	if ok && test.Op == token.LAND {
		return e.impliesSet(test.X, err) || e.impliesSet(test.Y, err)
	}
	return ok && test.Op == token.NEQ && e.names(test.X, err) && e.TypesInfo.Types[test.Y].IsNil()
}

func (e *editor) names(expr ast.Expr, object types.Object) bool {
	ident, ok := ast.Unparen(expr).(*ast.Ident)
	return ok && e.TypesInfo.Uses[ident] == object
}

// changed reports whether root assigns a variable or takes its address.
func (e *editor) changed(root ast.Node, variable types.Object) bool {
	return isWritten(root, func(target ast.Expr) bool { return e.names(target, variable) })
}

func isWritten(root ast.Node, isTarget func(ast.Expr) bool) bool {
	return contains(root, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.AssignStmt:
			return slices.ContainsFunc(node.Lhs, isTarget)
		case *ast.IncDecStmt:
			return isTarget(node.X)
		case *ast.UnaryExpr:
			return node.Op == token.AND && isTarget(node.X)
		}
		return false
	})
}
