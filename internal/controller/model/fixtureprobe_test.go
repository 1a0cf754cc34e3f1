package model_test

import (
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/command/driver"
	"github.com/reconcilelint/reconcilelint/internal/command/load"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

func newProbe(check func(*rule.Context)) *analysis.Analyzer {
	return rule.New(&rule.Rule{Name: "probe", Doc: "# probe\n\nIt notes answers.\n", Forms: []rule.Form{{Name: "any"}}, Check: check})
}

// runProbe runs an analyzer on one fixture package.
func runProbe(t *testing.T, probe *analysis.Analyzer, fixture string) {
	t.Helper()
	if testing.Short() {
		t.Skip("loads the Kubernetes libraries")
	}
	dir, err := filepath.Abs(filepath.Join("..", "..", "..", "testdata"))
	if err != nil {
		t.Fatal(err)
	}
	graph, err := load.List(t.Context(), load.Request{Dir: dir, Patterns: []string{"./src/" + fixture}})
	if err != nil {
		t.Fatal(err)
	}
	run, err := driver.Run(t.Context(), graph, driver.Options{Rules: []*analysis.Analyzer{probe}})
	if err != nil {
		t.Fatal(err)
	}
	for _, problem := range run.Problems {
		t.Error(problem.Message)
	}
}
