package tombstone

import (
	"fmt"
	"go/ast"
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule/edit"
)

func safetyOf(pass *analysis.Pass, rejection query.TombstoneRejection) query.Safety {
	e := edit.At(pass, rejection.At)
	// A filter that is mended lets tombstones through to a handler that has never had one.
	return e.UnlessRemarked(query.SafeIf(!rejection.InFilter), turnedAway(e)...)
}

// turnedAway returns the statements that deal with a failed test, if an if statement holds the test or follows it.
func turnedAway(e *edit.Editor) []ast.Stmt {
	test := edit.Enclosing[ast.Stmt](e)
	branch, _ := e.Parent(test).(*ast.IfStmt)
	if branch == nil {
		branch = e.NextIf(test)
	}
	if branch == nil {
		return nil
	}
	if not, ok := branch.Cond.(*ast.UnaryExpr); !ok || not.Op != token.NOT {
		return nil
	}
	return branch.Body.List
}

func fix(pass *analysis.Pass, rejection query.TombstoneRejection) []analysis.SuggestedFix {
	e := edit.At(pass, rejection.At)
	if rejection.Test == query.CallsKeyFunc && rejection.IsDecisive && e.Call() != nil {
		if callee, ok := e.Call().Fun.(*ast.SelectorExpr); ok {
			e.Prefix(callee.Sel, framework.TombstoneKeyPrefix)
		}
		return e.Fix("Call " + framework.TombstoneKeyPrefix + rejection.Name)
	}
	object := rejection.Parameter
	_, body := e.Function()
	if object == "" || body == nil {
		return nil
	}
	tombstone := "tombstone"
	if object == tombstone {
		tombstone = "wrapper"
	}
	importName := "cache"
	if e.Lookup(importName, body.Lbrace) != nil {
		importName = "toolscache"
	}
	e.Prepend(body,
		fmt.Sprintf("if %s, ok := %s.(%s); ok {", tombstone, object, e.Member(framework.TombstonePackage, importName, framework.TombstoneType)),
		fmt.Sprintf("\t%s = %s.%s", object, tombstone, framework.TombstoneField),
		"}")
	return e.Fix("Unwrap the tombstone")
}
