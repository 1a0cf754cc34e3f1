package e2e

import (
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/reconcilelint/reconcilelint/plugin/nogo"
)

// Like nogo, this driver is not told the packages' modules.
func TestNogoAnalyzer(t *testing.T) {
	project := newProject(t)
	want := withoutTraces(project.theBug())
	pkgs, err := packages.Load(&packages.Config{Dir: project.dir, Mode: packages.LoadAllSyntax}, "./...")
	check(t, err)
	analyse := func() (findings []finding, err error) {
		graph, err := checker.Analyze([]*analysis.Analyzer{nogo.Analyzer}, pkgs, nil)
		check(t, err)
		for action := range graph.All() {
			if action.Err != nil {
				return nil, action.Err
			}
			for _, d := range action.Diagnostics {
				at := action.Package.Fset.Position(d.Pos)
				rule, message, _ := strings.Cut(d.Message, ": ")
				findings = append(findings, finding{Place: project.place(at.Filename, at.Line, at.Column), Rule: rule, Message: message})
			}
		}
		return findings, nil
	}
	if _, err := analyse(); err == nil || !strings.Contains(err.Error(), `flag "module"`) {
		t.Errorf("without a module: %v", err)
	}
	check(t, nogo.Analyzer.Flags.Set("module", "example.com/project"))
	got, err := analyse()
	check(t, err)
	wantFindings(t, "with the module", got, want)
}
