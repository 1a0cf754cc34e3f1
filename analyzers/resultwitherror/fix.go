package resultwitherror

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/edit"
)

func fix(c *rule.Context, delay query.IgnoredDelay) ([]analysis.SuggestedFix, query.Safety) {
	e := edit.At(c.Pass, delay.At)
	fixes := dropDelay(c.Pass, e)
	if fixes == nil {
		return nil, query.Unsafe
	}
	return fixes, e.UnlessRemarked(c.SafetyOf(delay.Dropping), e.Return())
}

// dropDelay takes the delay out of a returned Result literal.
func dropDelay(pass *analysis.Pass, e *edit.Editor) []analysis.SuggestedFix {
	statement := e.Return()
	if statement == nil || len(statement.Results) == 0 {
		return nil
	}
	result := ast.Unparen(statement.Results[0])
	if address, ok := result.(*ast.UnaryExpr); ok {
		result = address.X
	}
	literal, ok := result.(*ast.CompositeLit)
	if !ok || framework.TypeName(pass.TypesInfo.TypeOf(literal)) != framework.ResultType || makesCall(pass, literal) {
		return nil
	}
	if !slices.ContainsFunc(literal.Elts, func(element ast.Expr) bool {
		return !sets(element, framework.RequeueAfterField) && !sets(element, framework.RequeueField)
	}) {
		e.ReplaceRange(literal.Lbrace+1, literal.Rbrace, "")
	} else if i := slices.IndexFunc(literal.Elts, func(element ast.Expr) bool { return sets(element, framework.RequeueAfterField) }); i >= 0 {
		e.Delete(literal.Elts[i])
	}
	return e.Fix("Drop the ignored delay")
}

func sets(element ast.Expr, field string) bool {
	pair, ok := element.(*ast.KeyValueExpr)
	return ok && pair.Key.(*ast.Ident).Name == field
}

// makesCall reports whether dropping an expression could drop a side effect, such as a step of a back-off.
func makesCall(pass *analysis.Pass, expression ast.Expr) bool {
	for node := range ast.Preorder(expression) {
		if call, ok := node.(*ast.CallExpr); ok && !pass.TypesInfo.Types[call.Fun].IsType() {
			return true
		}
	}
	return false
}
