package droppedresult

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule/edit"
)

// fix makes the caller return a Result that asks for something.
func fix(pass *analysis.Pass, at query.Position) []analysis.SuggestedFix {
	e := edit.At(pass, at)
	signature, _ := e.Function()
	if e.Call() == nil || signature == nil {
		return nil
	}
	assignment, _ := e.Parent(e.Call()).(*ast.AssignStmt)
	results, _ := pass.TypesInfo.TypeOf(e.Call()).(*types.Tuple)
	if assignment != nil && results.Len() == 2 && types.Identical(results.At(0).Type(), signature.Results().At(0).Type()) {
		if isZero, _, _ := types.LookupFieldOrMethod(results.At(0).Type(), true, nil, "IsZero"); isZero != nil {
			passOn(e, assignment)
		}
	}
	return e.Fix("Pass the Result on")
}

// passOn returns the Result after the test of the call's error.
func passOn(e *edit.Editor, assignment *ast.AssignStmt) {
	failure := e.Variable(assignment.Lhs[1])
	check, isInit := e.Parent(assignment).(*ast.IfStmt)
	if !isInit {
		check = e.NextIf(assignment)
	}
	if failure == nil || check == nil || check.Else != nil || !leaves(check.Body) {
		return
	}
	result := e.Variable(assignment.Lhs[0])
	if widen(e, check, result) || !testsFailure(e, check.Cond, failure) || !isInit && widen(e, e.NextIf(check), result) {
		return
	}
	name := e.Text(assignment.Lhs[0])
	if name == "_" {
		name = e.Fresh("result")
		e.Replace(assignment.Lhs[0], name)
		if assignment.Tok == token.ASSIGN {
			// Declaring the Result must not declare a second error.
			if isInit || failure.Parent() != failure.Parent().Innermost(assignment.Pos()) {
				e.Withdraw()
			}
			e.ReplaceRange(assignment.TokPos, assignment.TokPos+1, ":=")
		}
	} else if result == nil {
		return
	}
	if exit, ok := check.Body.List[0].(*ast.ReturnStmt); ok && len(exit.Results) == 2 && e.Variable(exit.Results[1]) == failure &&
		(e.EmptyResult(exit) != nil || e.Text(exit.Results[0]) == name) {
		e.Suffix(check.Cond, " || !"+name+".IsZero()")
		e.Replace(exit.Results[0], name)
	} else if isInit && assignment.Tok == token.DEFINE {
		e.AddElse(check, "!"+name+".IsZero()", "return "+name+", nil")
	} else {
		e.InsertAfter(check, "if !"+name+".IsZero() {", "\treturn "+name+", nil", "}")
	}
}

func lastReturn(body *ast.BlockStmt) *ast.ReturnStmt {
	if len(body.List) == 0 {
		return nil
	}
	exit, _ := body.List[len(body.List)-1].(*ast.ReturnStmt)
	return exit
}

func leaves(body *ast.BlockStmt) bool { return lastReturn(body) != nil }

func testsFailure(e *edit.Editor, condition ast.Expr, failure *types.Var) bool {
	test, ok := condition.(*ast.BinaryExpr)
	return ok && test.Op == token.NEQ && e.Variable(test.X) == failure && e.IsNil(test.Y)
}

// widen makes a branch that returns the Result when one field is set return it when any is.
func widen(e *edit.Editor, branch *ast.IfStmt, result *types.Var) bool {
	if branch == nil || result == nil {
		return false
	}
	if exit := lastReturn(branch.Body); exit == nil || len(exit.Results) == 0 || e.Variable(exit.Results[0]) != result {
		return false
	}
	test := fieldTest(e, branch.Cond, result)
	if test != nil {
		e.Replace(test, "!"+result.Name()+".IsZero()")
	}
	return test != nil
}

// fieldTest finds among a condition's alternatives the one that a field of the Result is set.
func fieldTest(e *edit.Editor, condition ast.Expr, result *types.Var) ast.Expr {
	subject, field := condition, framework.RequeueField
	if binary, ok := condition.(*ast.BinaryExpr); ok {
		if binary.Op == token.LOR {
			if test := fieldTest(e, binary.X, result); test != nil {
				return test
			}
			return fieldTest(e, binary.Y, result)
		}
		if binary.Op != token.GTR && binary.Op != token.NEQ || e.Text(binary.Y) != "0" {
			return nil
		}
		subject, field = binary.X, framework.RequeueAfterField
	}
	if selector, ok := subject.(*ast.SelectorExpr); ok && e.Variable(selector.X) == result && selector.Sel.Name == field {
		return condition
	}
	return nil
}
