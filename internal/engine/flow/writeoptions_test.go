package flow_test

import (
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/command/driver"
	"github.com/reconcilelint/reconcilelint/internal/command/load"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

func TestWriteOptions(t *testing.T) {
	if testing.Short() {
		t.Skip("loads the Kubernetes libraries")
	}
	const dryRun, status, other = framework.DryRun, framework.StatusOnly, framework.OtherSubresource
	writes := writesByFunction(t, "./src/loststatus/options")
	for name, want := range map[string]framework.Trait{
		"Plain":                     0,
		"Option":                    dryRun | status,
		"AppendedOption":            dryRun,
		"OptionOnRequest":           0,
		"OptionsStruct":             dryRun | status,
		"ClientsetOptions":          dryRun,
		"ClientsetOptionsOnRequest": 0,
		"WrappedClient":             dryRun | status,
		"ClientOnRequest":           0,
		"ClientOptions":             dryRun,
		"NamedSubresource":          other,
		"UnknownSubresource":        other,
		"ClientsetSubresource":      other,
		"Finalize":                  other,
		"PatchStatus":               status,
	} {
		if write := writes[name]; write == nil {
			t.Errorf("%s makes no write", name)
		} else if got := write.Traits & (dryRun | status | other); got != want {
			t.Errorf("%s: got the traits %b, want %b", name, got, want)
		}
	}
}

// writesByFunction runs each function of a fixture on a heap of its own.
func writesByFunction(t *testing.T, pattern string) map[string]*flow.Effect {
	t.Helper()
	writes := map[string]*flow.Effect{}
	probe := rule.New(&rule.Rule{Name: "probe", Doc: "# probe\n\nIt notes writes.\n", Forms: []rule.Form{{Name: "any"}}, Check: func(c *rule.Context) {
		pkg := c.Pass.ResultOf[model.Analyzer].(*model.Code)
		for _, fn := range pkg.Unit.Funcs {
			for _, effect := range flow.NewWorld(pkg.Program).Call(flow.Callable{Func: fn}, nil, flow.Options{}).Effects {
				if effect.Op.IsWrite() {
					writes[fn.Name] = effect
				}
			}
		}
	}})
	dir, err := filepath.Abs(filepath.Join("..", "..", "..", "testdata"))
	if err != nil {
		t.Fatal(err)
	}
	graph, err := load.List(t.Context(), load.Request{Dir: dir, Patterns: []string{pattern}})
	if err != nil {
		t.Fatal(err)
	}
	run, err := driver.Run(t.Context(), graph, driver.Options{Rules: []*analysis.Analyzer{probe}})
	if err != nil || len(run.Problems) > 0 {
		t.Fatal(err, run)
	}
	return writes
}
