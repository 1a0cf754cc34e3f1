package model_test

import (
	"go/ast"
	"go/types"
	"maps"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

func TestUnusedCodeGetsNoFinding(t *testing.T) {
	isUnused, isReported := map[string]bool{}, map[string]bool{}
	// The probe has a finding for the last statement of every function.
	probe := newProbe(func(c *rule.Context) {
		for _, decl := range c.Pass.Files[0].Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok {
				name := fn.Name.Name
				if fn.Recv != nil {
					name = types.ExprString(fn.Recv.List[0].Type) + "." + name
				}
				at := source.At(c.Pass.Fset, fn.Body.List[len(fn.Body.List)-1].Pos())
				isUnused[name] = c.IsUnused(at)
				c.Report(report.Finding{Form: "any", At: at, Message: name})
			}
		}
	})
	run := probe.Run
	probe.Run = func(pass *analysis.Pass) (any, error) {
		own := *pass
		own.Report = func(diagnostic analysis.Diagnostic) { isReported[diagnostic.Message] = true }
		return run(&own)
	}
	runProbe(t, probe, "forgottenerror/liveness")

	want := map[string]bool{
		"*abandoned.Reconcile": true,
		"addStranded":          true,
		"*stranded.Reconcile":  true,
		"AddOffered":           false,
		"*offered.Reconcile":   false,
		"*Exported.Reconcile":  false,
	}
	if !maps.Equal(isUnused, want) {
		t.Errorf("unused: got %v, want %v", isUnused, want)
	}
	for name, unused := range want {
		if isReported[name] == unused {
			t.Errorf("%s: reported is %t, want %t; all reports: %v", name, isReported[name], !unused, isReported)
		}
	}
}
