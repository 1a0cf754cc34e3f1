package forgottenerror

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/edit"
)

// fix mends a failure's own branch. Code that logs an error and carries on gets none:
// stopping there would skip work that the author meant to do.
func fix(c *rule.Context, remedy query.Remedy) (fixes []analysis.SuggestedFix, safety query.Safety) {
	var e *edit.Editor
	switch {
	case remedy.Forget.IsValid():
		e = edit.At(c.Pass, remedy.Forget)
		fixes = addRateLimited(c.Pass, e)
	case remedy.Return.IsValid():
		e = edit.At(c.Pass, remedy.Return)
		fixes = returnError(e, edit.At(c.Pass, remedy.Test))
	}
	if fixes == nil {
		return nil, query.Unsafe
	}
	return fixes, e.UnlessRemarked(c.SafetyOf(remedy.Verdict), edit.Enclosing[*ast.BlockStmt](e).List...)
}

func addRateLimited(pass *analysis.Pass, e *edit.Editor) []analysis.SuggestedFix {
	const retry = "AddRateLimited"
	if call := e.Call(); call != nil {
		if callee, ok := call.Fun.(*ast.SelectorExpr); ok {
			if method, _, _ := types.LookupFieldOrMethod(pass.TypesInfo.TypeOf(callee.X), true, nil, retry); method != nil {
				e.Replace(callee.Sel, retry)
			}
		}
	}
	return e.Fix("Call AddRateLimited instead of Forget")
}

// returnError puts the variable that the test at check found to be set in the place of a returned nil.
func returnError(e, check *edit.Editor) []analysis.SuggestedFix {
	exit, test := e.Return(), edit.Enclosing[*ast.BinaryExpr](check)
	if exit == nil || len(exit.Results) == 0 || test == nil || test.Op != token.NEQ {
		return nil
	}
	// A further condition shows that the author picked out these failures.
	if branch, ok := e.Parent(test).(*ast.IfStmt); !ok || e.Parent(exit) != branch.Body {
		return nil
	}
	failure, last := e.Variable(test.X), exit.Results[len(exit.Results)-1]
	if failure != nil && e.IsNil(last) && e.Lookup(failure.Name(), exit.Pos()) == failure && !isAssigned(e, failure, test.End(), exit.Pos()) {
		e.Replace(last, failure.Name())
	}
	return e.Fix("Return the error")
}

func isAssigned(e *edit.Editor, variable *types.Var, from, to token.Pos) bool {
	_, body := e.Function()
	for node := range ast.Preorder(body) {
		assignment, ok := node.(*ast.AssignStmt)
		if ok && from <= node.Pos() && node.Pos() < to && slices.ContainsFunc(assignment.Lhs, func(target ast.Expr) bool { return e.Variable(target) == variable }) {
			return true
		}
	}
	return false
}
