package model_test

import (
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/command/driver"
	"github.com/reconcilelint/reconcilelint/internal/command/load"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/query"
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

type emptyStore struct{}

func (emptyStore) Get(string) ([]byte, bool) { return nil, false }

func (emptyStore) Put(string, []byte) {}

// buildModel makes the model of one fixture package, and shows examine each of its passes.
func buildModel(t *testing.T, fixture string, examine func(*model.Reconcile)) (built *model.Package) {
	t.Helper()
	runProbe(t, newProbe(func(c *rule.Context) {
		built = model.Build(c.Pass, c.Pass.ResultOf[model.Analyzer].(*model.Code), model.Examiner{
			Examine: func(pass *model.Reconcile) model.Answers { examine(pass); return new(query.Reconcile) },
			Store:   emptyStore{}, Explains: func([]string) bool { return false },
		})
	}), fixture)
	return built
}
