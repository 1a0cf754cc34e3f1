package main

import (
	"context"
	"fmt"
	"go/ast"
	"go/types"
)

// swallowError logs the failure of a write where it was returned.
var swallowError = &kind{name: "swallow-error", plant: plantSwallow, explain: explainSwallow}

// swallowLog marks the line that only the failure reaches.
const swallowLog = `"the write has failed"`

func plantSwallow(s site) *change {
	if !isWrite(s) {
		return nil
	}
	switch use := s.Parent().Node().(type) {
	case *ast.ReturnStmt:
		return swallowReturned(s, use)
	case *ast.AssignStmt:
		return swallowTested(s, use)
	}
	return nil
}

func logFailure(c *change, failure string) string {
	return fmt.Sprintf(`%s.Error(%s, "error", %s)`, c.pkgName(slogPath), swallowLog, failure)
}

// swallowReturned changes `return ..., write()`.
func swallowReturned(s site, ret *ast.ReturnStmt) *change {
	call := s.Node().(*ast.CallExpr)
	if last(ret.Results) != call || !isError(s.typeOf(call)) {
		return nil
	}
	upToCall := string(s.content[s.tokens.Offset(ret.Pos()):s.tokens.Offset(call.Pos())])
	c := s.change(call).replace(ret.Pos(), call.Pos(), "if err := ")
	return c.insert(call.End(), fmt.Sprintf("; err != nil {\n\t%s\n}\n%snil", logFailure(c, "err"), upToCall))
}

// swallowTested changes the return of the branch that handles the write's error.
func swallowTested(s site, assignment *ast.AssignStmt) *change {
	name, ok := last(assignment.Lhs).(*ast.Ident)
	if !ok || !isError(s.typeOf(name)) {
		return nil
	}
	test := s.parent().followingTest()
	if test == nil {
		return nil
	}
	isFailure := func(object types.Object) bool { return object == s.pkg.TypesInfo.ObjectOf(name) }
	failed, ret := s.failedTest(test.Cond), finalReturn(test.Body)
	if failed == nil || ret == nil || !s.at(failed).mentions(isFailure) || !s.at(ret).mentions(isFailure) {
		return nil
	}
	c := s.at(ret).change(s.Node())
	// People write it both ways. The line decides, so that an id always means the same mutant.
	stops := s.line(ret.Pos())%2 == 0
	if returned := last(ret.Results); stops && isError(s.typeOf(returned)) {
		return c.insert(ret.Pos(), logFailure(c, name.Name)+"\n").replace(returned.Pos(), returned.End(), "nil")
	}
	return c.replace(ret.Pos(), ret.End(), logFailure(c, name.Name))
}

// explainSwallow wants a waker at every ending after the failure, and a sign that the failure itself was followed.
func explainSwallow(ctx context.Context, t *trial) (account, error) {
	return t.explainEndings(ctx, t.placeOf(swallowLog), func(e ending) bool { return e.cites(t.subject) })
}
