package main

import (
	"context"
	"go/ast"
	"go/token"
	"strings"
)

// dropRequeue makes a branch that waits end without asking for another pass.
var dropRequeue = &kind{name: "drop-requeue", plant: plantDropRequeue, explain: explainDropRequeue}

func plantDropRequeue(s site) *change {
	switch node := s.Node().(type) {
	case *ast.ExprStmt:
		if s.at(node.X).isCallOf(workqueuePath, "AddAfter") && isInWait(s) {
			return s.change(node).remove(node)
		}
	case *ast.ReturnStmt:
		if len(node.Results) > 0 && !returnsFailure(s, node) && isInWait(s) {
			return emptyResult(s, node)
		}
	}
	return nil
}

// returnsFailure reports whether there is an error, other than that of a last write, to bring the retry anyway.
func returnsFailure(s site, ret *ast.ReturnStmt) bool {
	returned := last(ret.Results)
	return isError(s.typeOf(returned)) && !s.isNil(returned) && !s.at(returned).leadsTo(isWrite)
}

// isInWait leaves out a final requeue, which is a period, and the branches for a failure or a finalizer.
func isInWait(s site) bool {
	branch, ok := s.branch()
	if !ok {
		return false
	}
	if test, ok := branch.Node().(*ast.IfStmt); ok {
		isConflict := s.at(test.Cond).calls(func(call site) bool { return call.isCallOf(errorsPath, "IsConflict") })
		isInBody := s.Node().Pos() < test.Body.End()
		if isInBody && (isConflict || s.failedTest(test.Cond) != nil) {
			return false
		}
	}
	return !branch.calls(func(call site) bool { return call.isCallOf(utilPath, "AddFinalizer", "RemoveFinalizer") })
}

func emptyResult(s site, ret *ast.ReturnStmt) *change {
	for _, result := range ret.Results {
		if literal, ok := pointee(result).(*ast.CompositeLit); ok && s.requeueField(literal) != nil {
			return s.change(ret).replace(literal.Lbrace+1, literal.Rbrace, "")
		}
		if values := shorthandResults(s.at(result)); values != nil {
			c := s.change(ret)
			empty := c.pkgName(reconcilePath) + ".Result{}"
			if pointee(values[0]) != values[0] {
				empty = "&" + empty
			}
			return c.replace(result.Pos(), result.End(), empty+strings.Repeat(", nil", len(values)-1))
		}
	}
	return nil
}

// pointee strips a leading &.
func pointee(e ast.Expr) ast.Expr {
	if address, ok := e.(*ast.UnaryExpr); ok && address.Op == token.AND {
		return address.X
	}
	return e
}

// shorthandResults returns the results of a call whose function does nothing but return a requeue, and nil for any other node.
func shorthandResults(s site) []ast.Expr {
	d := s.prog.declOf[s.callee()]
	if d == nil {
		return nil
	}
	body := d.root.Node().(*ast.FuncDecl).Body
	if body == nil || len(body.List) != 1 {
		return nil
	}
	ret, inside := finalReturn(body), site{d, d.root}
	if ret == nil || len(ret.Results) == 0 || inside.requeueField(pointee(ret.Results[0])) == nil || returnsFailure(inside, ret) {
		return nil
	}
	return ret.Results
}

// explainDropRequeue wants a waker for the pass that meets no failure, too. A watch must be named for a wait
// in this function, and not for another that the pass has met on its way.
func explainDropRequeue(ctx context.Context, t *trial) (account, error) {
	return t.explainEndings(ctx, t.subject.place, func(e ending) bool {
		return !e.isRetriedError() && (!e.restsOnWatch() || e.cites(t.function))
	})
}
