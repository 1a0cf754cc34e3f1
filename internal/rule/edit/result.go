package edit

import (
	"go/ast"
	"go/types"

	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// IsNil reports whether an expression is the predeclared nil.
func (e *Editor) IsNil(expr ast.Expr) bool { return e.pass.TypesInfo.Types[expr].IsNil() }

// Variable returns the variable that an expression names, or nil.
func (e *Editor) Variable(expr ast.Expr) *types.Var {
	ident, _ := expr.(*ast.Ident)
	if ident == nil || ident.Name == "_" {
		return nil
	}
	variable, _ := e.pass.TypesInfo.ObjectOf(ident).(*types.Var)
	return variable
}

// EmptyResult returns the literal of a statement that returns a Result with no fields and an error, or nil.
func (e *Editor) EmptyResult(statement *ast.ReturnStmt) *ast.CompositeLit {
	if statement == nil || len(statement.Results) != 2 {
		return nil
	}
	literal, ok := statement.Results[0].(*ast.CompositeLit)
	if !ok || len(literal.Elts) > 0 || framework.TypeName(e.pass.TypesInfo.TypeOf(literal)) != framework.ResultType {
		return nil
	}
	return literal
}

// SetDelay makes an empty Result ask for another pass after one of package time's units.
func (e *Editor) SetDelay(empty *ast.CompositeLit, unit string) {
	e.ReplaceRange(empty.Lbrace+1, empty.Rbrace, framework.RequeueAfterField+": "+e.Member("time", "time", unit))
}
