package e2e

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/reconcilelint/reconcilelint/plugin/nogo"
)

// nogoDriver returns a function that runs the analyzer on the project. Like nogo, it is not told the packages' modules.
func (s shell) nogoDriver() func() ([]finding, error) {
	pkgs, err := packages.Load(&packages.Config{Dir: s.dir, Mode: packages.LoadAllSyntax}, "./...")
	check(s.t, err)
	return func() (findings []finding, err error) {
		graph, err := checker.Analyze([]*analysis.Analyzer{nogo.Analyzer}, pkgs, nil)
		check(s.t, err)
		for action := range graph.All() {
			if action.Err != nil {
				return nil, action.Err
			}
			for _, d := range action.Diagnostics {
				at := action.Package.Fset.Position(d.Pos)
				rule, message, _ := strings.Cut(d.Message, ": ")
				findings = append(findings, finding{Place: s.place(at.Filename, at.Line, at.Column), Rule: rule, Message: message})
			}
		}
		return findings, nil
	}
}

func TestNogoAnalyzer(t *testing.T) {
	project := newProject(t)
	bug, analyse := withoutTraces(project.theBug()), project.nogoDriver()
	if _, err := analyse(); err == nil || !strings.Contains(err.Error(), `flag "module"`) {
		t.Errorf("without a module: %v", err)
	}
	flags := &nogo.Analyzer.Flags
	check(t, flags.Set("module", "example.com/project"))
	for _, c := range project.settingsCases() {
		check(t, errors.Join(flags.Set("enable", c.enable), flags.Set("disable", c.disable), flags.Set("resync", c.resync)))
		got, err := analyse()
		check(t, err)
		wantFindings(t, c.yaml(), got, c.expect(bug))
	}
	if err := flags.Set("resync", "180"); err == nil {
		t.Error("a resync without its unit was taken")
	}
}
