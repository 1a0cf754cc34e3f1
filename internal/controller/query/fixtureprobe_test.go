package query_test

import (
	"fmt"
	"go/ast"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/command/driver"
	"github.com/reconcilelint/reconcilelint/internal/command/load"
	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// noteAnswer records an answer under the function around at. label tells it from that function's others.
type noteAnswer func(at query.Position, answer query.Answer, label string)

// checkAnswersByFunction asks about fixture packages, and compares all the answers that are noted with
// a table. Its keys are "package.Function", and its values the sorted "truth label" pairs.
func checkAnswersByFunction(t *testing.T, fixtures []string, ask func(*query.Package, noteAnswer), want map[string]string) {
	t.Helper()
	if testing.Short() {
		t.Skip("loads the Kubernetes libraries")
	}
	var guard sync.Mutex
	got := map[string][]string{}
	probe := rule.New(&rule.Rule{Name: "probe", Doc: "# probe\n\nIt notes answers.\n", Forms: []rule.Form{{Name: "any"}}, Check: func(c *rule.Context) {
		ask(c.Package, func(at query.Position, answer query.Answer, label string) {
			guard.Lock()
			defer guard.Unlock()
			name := path.Base(c.Path()) + "." + functionAround(c.Pass, at)
			got[name] = append(got[name], strings.TrimSpace(fmt.Sprint(answer.Truth, " ", label)))
			if answer.Truth != query.No && len(answer.Why) == 0 {
				t.Errorf("%s: the answer %s has no evidence", name, answer.Truth)
			}
		})
	}})
	runProbe(t, probe, nil, fixtures)
	for name, answers := range got {
		slices.Sort(answers)
		if text := strings.Join(slices.Compact(answers), ", "); text != want[name] {
			t.Errorf("%s: got %q, want %q", name, text, want[name])
		}
	}
	for name, text := range want {
		if got[name] == nil && text != "" {
			t.Errorf("%s: got nothing, want %q", name, text)
		}
	}
}

func runProbe(t *testing.T, probe *analysis.Analyzer, endings *query.EndingsQuestion, fixtures []string) *outcome.Run {
	t.Helper()
	dir, err := filepath.Abs(filepath.Join("..", "..", "..", "testdata"))
	if err != nil {
		t.Fatal(err)
	}
	request := load.Request{Dir: dir}
	for _, fixture := range fixtures {
		request.Patterns = append(request.Patterns, "./src/"+fixture)
	}
	graph, err := load.List(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	run, err := driver.Run(t.Context(), graph, driver.Options{Rules: []*analysis.Analyzer{probe}, Endings: endings})
	if err != nil {
		t.Fatal(err)
	}
	for _, problem := range run.Problems {
		t.Error(problem.Message)
	}
	return run
}

// functionAround names a method Reconcile by its receiver, since a fixture may have several.
func functionAround(pass *analysis.Pass, at query.Position) string {
	for _, file := range pass.Files {
		for _, decl := range file.Decls {
			fn, ok := decl.(*ast.FuncDecl)
			start, end := pass.Fset.Position(decl.Pos()), pass.Fset.Position(decl.End())
			if !ok || start.Filename != at.File || at.Line < start.Line || at.Line > end.Line {
				continue
			}
			if fn.Name.Name == "Reconcile" {
				return fmt.Sprint(fn.Recv.List[0].Type.(*ast.StarExpr).X)
			}
			return fn.Name.Name
		}
	}
	return at.String()
}
