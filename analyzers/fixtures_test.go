package analyzers_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/reconcilelint/reconcilelint/analyzers"
	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
	"github.com/reconcilelint/reconcilelint/internal/rule/suppress"
)

var pattern = flag.String("fixtures", "./src/...", "the fixture packages to check")

// fixtureModules pin different libraries. In each, the packages under src/RULE are checked by that
// rule alone, and all others by every rule. A folder named strict turns on the strict forms.
// Those under src/wiring belong to the model's test, and get no rule.
var fixtureModules = []string{".", "frameworks", "legacy"}

// TestFixtures loads each module once for all the rules, because analysistest reads the
// libraries from source.
func TestFixtures(t *testing.T) {
	if testing.Short() {
		t.Skip("loads the Kubernetes libraries")
	}
	for _, module := range fixtureModules {
		t.Run(module, func(t *testing.T) {
			dir, err := filepath.Abs(filepath.Join("..", "testdata", module))
			if err != nil {
				t.Fatal(err)
			}
			if _, err := os.Stat(filepath.Join(dir, strings.TrimSuffix(*pattern, "..."))); err != nil && module != "." {
				t.Skip("no fixture of this module matches", *pattern)
			}
			// analysistest runs with the module proxy off.
			if output, err := exec.Command("go", "-C", dir, "mod", "download").CombinedOutput(); err != nil {
				t.Fatalf("go mod download: %v\n%s", err, output)
			}
			analysistest.RunWithSuggestedFixes(t, dir, byFolder(t), *pattern)
		})
	}
}

func byFolder(t *testing.T) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:     "fixtures",
		Doc:      "run the rules that a fixture's folder names",
		Requires: []*analysis.Analyzer{query.Analyzer, report.CrashLog, suppress.Analyzer},
		Run: func(pass *analysis.Pass) (any, error) {
			folders := strings.Split(pass.Pkg.Path(), "/")
			rules := slices.DeleteFunc(analyzers.All(), func(a *analysis.Analyzer) bool { return !slices.Contains(folders, a.Name) })
			if len(rules) == 0 && !slices.Contains(folders, "wiring") {
				rules = analyzers.All()
			}
			problems := pass.ResultOf[query.Analyzer].(*query.Package).Problems()
			for _, analyzer := range rules {
				definition, own := rule.Of(analyzer), *pass
				own.Analyzer = definition.Analyzer(rule.Settings{On: definition.FormNames(), Strict: slices.Contains(folders, "strict"), UnsafeFixes: true})
				own.Report = reportForWant(t, pass, definition)
				result, err := own.Analyzer.Run(&own)
				if err != nil {
					return nil, err
				}
				problems = append(slices.Clip(problems), result.(*report.Emitted).Problems...)
			}
			for _, problem := range problems {
				t.Errorf("%s: %s", problem.At, problem.Message)
			}
			return nil, nil
		},
	}
}

// reportForWant reports a diagnostic without its fixes unless its file has a .golden beside it.
// If its line mentions RULE/, as in // want `RULE/FORM: .*text`, the message starts with its form.
// If it mentions fix:, as in // want `text.*fix: safe`, the message ends with fix: and safe, unsafe or none.
func reportForWant(t *testing.T, pass *analysis.Pass, definition *rule.Rule) func(analysis.Diagnostic) {
	return func(diagnostic analysis.Diagnostic) {
		at, form := source.At(pass.Fset, diagnostic.Pos), diagnostic.Category
		if !slices.Contains(definition.Target().Forms, form) && !strings.HasPrefix(diagnostic.Message, "//lint:") {
			t.Errorf("%s: %s declares no form %q", at, definition.Name, form)
		}
		content, err := os.ReadFile(at.File)
		if err != nil {
			t.Error(err)
			return
		}
		_, want, _ := strings.Cut(strings.Split(string(content), "\n")[at.Line-1], "// want ")
		if strings.Contains(want, "fix: ") {
			diagnostic.Message += "; fix: " + safetyOf(diagnostic.SuggestedFixes)
		}
		if strings.Contains(want, definition.Name+"/") {
			diagnostic.Message = rule.Qualified(definition.Name, form) + ": " + diagnostic.Message
		}
		if _, err := os.Stat(at.File + ".golden"); err != nil {
			diagnostic.SuggestedFixes = nil
		}
		pass.Report(diagnostic)
	}
}

func safetyOf(fixes []analysis.SuggestedFix) string {
	switch {
	case len(fixes) == 0:
		return "none"
	case strings.HasSuffix(fixes[0].Message, report.UnsafeMark):
		return "unsafe"
	}
	return "safe"
}
