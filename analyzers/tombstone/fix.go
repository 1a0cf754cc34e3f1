package tombstone

import (
	"fmt"
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/edit"
)

func fix(c *rule.ModelContext, f fault, site flow.Site) []analysis.SuggestedFix {
	e := edit.At(c.Pass, site.Position())
	call := site.Instr().Call
	if site == f.rejection && call != nil && call.Meaning.Role == framework.KeyFunc && (len(f.rejections) == 1 || f.unwrapped) && e.Call() != nil {
		if callee, ok := e.Call().Fun.(*ast.SelectorExpr); ok {
			e.Prefix(callee.Sel, framework.TombstoneKeyPrefix)
		}
		return e.Fix("Call " + framework.TombstoneKeyPrefix + call.Name)
	}
	// Unwrapping early would leave the handler's own attempt at it as dead code.
	object := f.holders[site.Frame]
	_, body := e.Function()
	if object == "" || body == nil || f.unwrapped || slices.ContainsFunc(f.rejections, assertsPointer) {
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
