package forgottenerror

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/edit"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

// withFix mends a failure's own branch. Code that logs an error and carries on gets no fix:
// stopping there would skip work that the author meant to do.
func withFix(c *rule.ModelContext, pass *model.Reconcile, graph *paths.Graph, lost loss, finding report.Finding) report.Finding {
	if lost.check == nil || lost.named.Position() != finding.At || lost.end.Terminal {
		return finding
	}
	switch {
	case lost.forget != nil && lost.forget.Frame == lost.call.Frame && lost.check.Encloses(lost.forget.Site):
		if !isLastingToo(graph, lost.fault, lost.forget) && !isForgottenTwice(graph, lost.forget) {
			finding.Fixes = addRateLimited(c.Pass, edit.At(c.Pass, lost.forget.Position()))
		}
	case lost.dropped != nil && lost.check.Encloses(lost.dropped.Site) && pass.RetriesErrorOf(lost.dropped.Frame):
		if !isLastingToo(graph, lost.fault, lost.dropped) {
			finding.Fixes = returnError(edit.At(c.Pass, lost.dropped.Position()), edit.At(c.Pass, lost.check.Position()))
		}
	}
	return finding
}

// isLastingToo reports whether the branch also takes a failure that no retry mends, such as a
// read of something that is gone. The author has to tell the two apart.
func isLastingToo(graph *paths.Graph, fault, inBranch *paths.Event) bool {
	found := false
	paths.Trace(graph, false, func(lasting bool, event *paths.Event, next func(bool)) {
		switch {
		case event.Kind == paths.Failed && event.Effect == fault.Effect:
			lasting = event.Reason == framework.AlreadyExists ||
				event.Reason == framework.NotFound && (event.Effect.Op == framework.Get || event.Effect.Op == framework.Delete)
		case event.Kind == paths.Failed:
			lasting = false
		}
		found = found || lasting && event.Site == inBranch.Site
		next(lasting)
	})
	return found
}

// isForgottenTwice reports whether another Forget on the same path would undo the back-off.
func isForgottenTwice(graph *paths.Graph, forget *paths.Event) bool {
	type calls struct{ this, other bool }
	ends := paths.Trace(graph, calls{}, func(seen calls, event *paths.Event, next func(calls)) {
		next(calls{seen.this || event == forget, seen.other || event != forget && event.Does(framework.QueueForget)})
	})
	return slices.ContainsFunc(ends, func(end paths.End[calls]) bool { return end.State == calls{true, true} })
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
