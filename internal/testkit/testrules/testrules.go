// Package testrules has small rules with which to test the command on modules that import no
// Kubernetes library, and so load at once.
package testrules

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/reconcilelint/reconcilelint/internal/controller/caches"
	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

// All has the rules badcall and bigconst, and the optional crash and wholemodule.
var All = []*analysis.Analyzer{
	rule.New(&rule.Rule{
		Name: "badcall", Severity: rule.Error, Check: badCalls,
		Forms: []rule.Form{{Name: "direct", Summary: "It is called at once."}, {Name: "deferred", Off: true, Summary: "The call is deferred."}},
		Doc:   "# badcall\n\nA function named Bad is called.\n\nStrict: also one named Doubtful.\n",
	}),
	rule.New(&rule.Rule{
		Name: "bigconst", Severity: rule.Warning, Forms: []rule.Form{{Name: "any"}}, Check: bigConstants,
		Doc: "# bigconst\n\nA constant named Limit is used, and is over 100.\n",
	}),
	rule.New(&rule.Rule{
		Name: "crash", Severity: rule.Error, Forms: []rule.Form{{Name: "any", Off: true}}, Check: crash,
		Doc: "# crash\n\nThe rule panics in a package named fragile.\n",
	}),
	rule.New(&rule.Rule{
		Name: "wholemodule", Severity: rule.Warning, Forms: []rule.Form{{Name: "any", Off: true}}, CheckModule: countPackages,
		Check: func(*rule.Context) {},
		Doc:   "# wholemodule\n\nThe packages are counted, on line 3 of main.go.\n",
	}),
}

// badCalls offers to replace the call with fmt.Sprint(), or with a name that does not exist
// if the function is BadFix. The fix of BadRisk is unsafe. A call of BadPerhaps is undecided.
func badCalls(c *rule.Context) {
	for _, file := range c.Pass.Files {
		var deferred *ast.CallExpr
		for node := range ast.Preorder(file) {
			if statement, ok := node.(*ast.DeferStmt); ok {
				deferred = statement.Call
			}
			call, ok := node.(*ast.CallExpr)
			if !ok {
				continue
			}
			callee := typeutil.StaticCallee(c.Pass.TypesInfo, call)
			if callee == nil || !strings.HasPrefix(callee.Name(), "Bad") && (!c.Strict || callee.Name() != "Doubtful") {
				continue
			}
			declared := source.At(c.Pass.Fset, callee.Pos())
			declared.Column = 1
			form := "direct"
			if callee.Name() == "Doubtful" {
				form = rule.StrictForm
			} else if call == deferred {
				form = "deferred"
			}
			c.ReportIf(query.Answer{Truth: truthOf(callee)}, report.Finding{
				Form:    form,
				At:      source.At(c.Pass.Fset, call.Pos()),
				Message: "calls " + callee.Name(),
				Trace:   []report.Step{{At: declared, Message: "declared here"}},
				Fixes:   []analysis.SuggestedFix{printInstead(file, call, callee.Name() == "BadFix")},
				Safety:  query.SafeIf(callee.Name() != "BadRisk"),
			})
		}
	}
}

func truthOf(callee *types.Func) query.Truth {
	if callee.Name() == "BadPerhaps" {
		return query.Unknown
	}
	return query.Yes
}

func printInstead(file *ast.File, call *ast.CallExpr, broken bool) analysis.SuggestedFix {
	text := "fmt.Sprint( )"
	if broken {
		text = "missing()"
	}
	edits := []analysis.TextEdit{{Pos: call.Pos(), End: call.End(), NewText: []byte(text)}}
	if !broken && !slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"fmt"` }) {
		edits = append(edits, analysis.TextEdit{Pos: file.Name.End(), NewText: []byte("\n\nimport \"fmt\"")})
	}
	return analysis.SuggestedFix{Message: "Print instead", TextEdits: edits}
}

func bigConstants(c *rule.Context) {
	for name, object := range c.Pass.TypesInfo.Uses {
		limit, ok := object.(*types.Const)
		if ok && name.Name == "Limit" && constant.Compare(limit.Val(), token.GTR, constant.MakeInt64(100)) {
			c.Report(report.Finding{Form: "any", At: source.At(c.Pass.Fset, name.Pos()), Message: fmt.Sprintf("Limit is %v", limit.Val())})
		}
	}
}

func crash(c *rule.Context) {
	if c.Pass.Pkg.Name() == "fragile" {
		panic("out of its depth")
	}
}

func countPackages(module caches.View, _ bool) []report.Finding {
	file, _ := filepath.Abs("main.go")
	return []report.Finding{{Form: "any", At: source.Position{File: file, Line: 3, Column: 1}, Message: fmt.Sprintf("the module has %d packages", module.Packages)}}
}
