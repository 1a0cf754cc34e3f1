package rewrite

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// invert negates a condition and swaps its sides. What follows a guard clause becomes the other side.
func (e *editor) invert(node ast.Node) string {
	switch node := node.(type) {
	case *ast.IfStmt:
		if e.picks() {
			return e.inverted(node, e.otherwise(node))
		}
	case *ast.BlockStmt:
		for i, statement := range node.List {
			guard, ok := statement.(*ast.IfStmt)
			if ok && guard.Else == nil && endsInReturn(guard.Body.List) && e.mayNest(guard, node.List[i+1:]) && e.picks() {
				before := e.statements(node.Lbrace, node.List[:i], guard.Pos())
				return before + e.inverted(guard, e.statements(guard.End(), node.List[i+1:], node.Rbrace)) + "\n}"
			}
		}
	}
	return ""
}

func (e *editor) inverted(branch *ast.IfStmt, otherwise string) string {
	return fmt.Sprintf("if %s %s {%s} else {%s}", e.initializer(branch), e.negation(branch.Cond), otherwise, e.inside(branch.Body))
}

func (e *editor) initializer(branch *ast.IfStmt) string {
	if branch.Init == nil {
		return ""
	}
	return e.render(branch.Init) + ";"
}

func (e *editor) otherwise(branch *ast.IfStmt) string {
	switch other := branch.Else.(type) {
	case nil:
		return ""
	case *ast.BlockStmt:
		return e.inside(other)
	}
	return "\n" + e.render(branch.Else) + "\n"
}

// mayNest reports whether each name in rest means the same inside the scope of the guard.
func (e *editor) mayNest(guard *ast.IfStmt, rest []ast.Stmt) bool {
	declared := e.TypesInfo.Scopes[guard].Names()
	isCaptured := func(ident *ast.Ident) bool {
		object := e.TypesInfo.Uses[ident]
		return object != nil && object.Pos() < guard.Pos() && slices.Contains(declared, ident.Name)
	}
	isReused := func(target ast.Expr) bool {
		ident, ok := target.(*ast.Ident)
		return ok && e.TypesInfo.Uses[ident] != nil && e.TypesInfo.Uses[ident].Pos() < guard.Pos()
	}
	signature, body := e.function(guard)
	// A new scope makes := declare a second variable, which shows if the first is read later.
	outlives := hasNamedResults(signature) || contains[*ast.FuncLit](body, nil)
	return !slices.ContainsFunc(rest, func(statement ast.Stmt) bool {
		assignment, ok := statement.(*ast.AssignStmt)
		return ok && assignment.Tok == token.DEFINE && outlives && slices.ContainsFunc(assignment.Lhs, isReused) ||
			contains(statement, isCaptured) || contains[*ast.LabeledStmt](statement, nil) ||
			contains(statement, func(exit *ast.ReturnStmt) bool { return exit.Results == nil && hasNamedResults(signature) })
	})
}

var opposites = map[token.Token]token.Token{
	token.EQL: token.NEQ, token.NEQ: token.EQL, token.LSS: token.GEQ, token.GEQ: token.LSS, token.GTR: token.LEQ, token.LEQ: token.GTR,
	token.LAND: token.LOR, token.LOR: token.LAND,
}

// negation changes the operators, since a bare ! leaves no trace in SSA.
func (e *editor) negation(condition ast.Expr) string {
	switch condition := ast.Unparen(condition).(type) {
	case *ast.UnaryExpr:
		if condition.Op == token.NOT {
			return "(" + e.render(condition.X) + ")"
		}
	case *ast.BinaryExpr:
		basic, _ := e.TypesInfo.TypeOf(condition.X).Underlying().(*types.Basic)
		switch opposite := opposites[condition.Op]; {
		case opposite == token.LAND || opposite == token.LOR:
			return fmt.Sprintf("(%s %s %s)", e.negation(condition.X), opposite, e.negation(condition.Y))
		case basic == nil || basic.Info()&types.IsFloat == 0:
			return fmt.Sprintf("(%s %s %s)", e.render(condition.X), opposite, e.render(condition.Y))
		}
	}
	return "!(" + e.render(condition) + ")"
}

// toSwitch makes a switch of an if: on a value where it tests for equality, and otherwise on a condition.
func (e *editor) toSwitch(node ast.Node) string {
	branch, ok := node.(*ast.IfStmt)
	breaks := func(jump *ast.BranchStmt) bool { return jump.Tok == token.BREAK && jump.Label == nil }
	if !ok || contains(branch, breaks) || !e.picks() {
		return ""
	}
	if outer, ok := e.ancestors(branch)[0].(*ast.IfStmt); ok && outer.Else == branch {
		return "{" + e.switched(branch) + "}"
	}
	return e.switched(branch)
}

func (e *editor) switched(branch *ast.IfStmt) string {
	tag, test, first, second := "", branch.Cond, e.inside(branch.Body), e.otherwise(branch)
	if comparison, ok := test.(*ast.BinaryExpr); ok && (comparison.Op == token.EQL || comparison.Op == token.NEQ) {
		if left := e.TypesInfo.Types[comparison.X]; left.Value == nil && !left.IsNil() {
			tag, test = e.render(comparison.X), comparison.Y
			if comparison.Op == token.NEQ {
				first, second = second, first
			}
		}
	}
	return fmt.Sprintf("switch %s %s {\ncase %s: %s\ndefault: %s\n}", e.initializer(branch), tag, e.render(test), first, second)
}
