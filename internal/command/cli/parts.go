package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/command/config"
	"github.com/reconcilelint/reconcilelint/internal/command/coverage"
	"github.com/reconcilelint/reconcilelint/internal/command/driver"
	"github.com/reconcilelint/reconcilelint/internal/command/load"
	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// part is what one call of the go command can list, a module or a workspace, with its settings.
// Only -all-modules makes several.
type part struct {
	request  load.Request
	settings *config.Config
	selected []*analysis.Analyzer
	// found is what its latest analysis gave.
	found *outcome.Run
}

// split makes the parts of a request. Each has the settings that a run in its folder would.
func (l *linting) split(ctx context.Context, whole load.Request, settingsIn func(dir string) (*config.Config, error)) (parts []*part, err error) {
	requests := []load.Request{whole}
	if l.allModules {
		if requests, err = load.EachModule(ctx, whole); err != nil {
			return nil, err
		}
	}
	for _, request := range requests {
		p := &part{request: request}
		if p.settings, err = settingsIn(request.Dir); err != nil {
			return nil, err
		}
		if p.selected, err = p.settings.Configure(l.rules); err != nil {
			return nil, err
		}
		parts = append(parts, p)
	}
	return parts, nil
}

// lintParts runs the rules on one part after another, and makes one outcome of all.
func (l *linting) lintParts(ctx context.Context, parts []*part) (*outcome.Run, error) {
	var runs []*outcome.Run
	for _, p := range parts {
		run, err := l.lintPart(ctx, p)
		if err != nil && (!l.allModules || ctx.Err() != nil) {
			return nil, err
		}
		if err != nil {
			message := fmt.Sprintf("the module in %s was not linted: %v", l.printer.Path(p.request.Dir), err)
			run = &outcome.Run{Problems: []outcome.Problem{{Message: message}}}
		}
		p.found, runs = run, append(runs, run)
	}
	run := driver.Join(runs)
	run.Omissions = coverage.Omissions(run, func(file string) bool { return partHolding(file, parts).waives(file) })
	return run, nil
}

func (l *linting) lintPart(ctx context.Context, p *part) (*outcome.Run, error) {
	// The model has the hints of one part at a time.
	if _, err := p.settings.Configure(l.rules); err != nil {
		return nil, err
	}
	run, err := l.analyse(ctx, func() (*load.Graph, error) {
		request := p.request
		request.Overlay = l.request.Overlay
		graph, err := load.List(ctx, request)
		if err == nil && l.allModules {
			// A module may hold no package, and those that are nested in it have their turn.
			graph.Unmatched, graph.NestedModules = nil, nil
		}
		return graph, err
	}, driver.Options{Rules: p.selected, AllRules: l.rules})
	if err == nil {
		p.sift(run)
	}
	return run, err
}

// sift applies the settings that need no new analysis when they change.
func (p *part) sift(run *outcome.Run) {
	for _, finding := range run.All() {
		finding.Severity = p.settings.SeverityOf(finding.Rule, finding.At.File, finding.Severity)
		if finding.Status == outcome.Reported && p.isOff(finding) {
			finding.Status = outcome.Off
		}
		if p.settings.Excludes(finding.At.File) {
			finding.Status = outcome.Excluded
		}
	}
	run.Refile()
}

func (p *part) isOff(finding *outcome.Finding) bool {
	return slices.ContainsFunc(p.selected, func(analyzer *analysis.Analyzer) bool {
		return analyzer.Name == finding.Rule && p.settings.IsOff(rule.Of(analyzer), finding.Form, finding.At.File)
	})
}

// waives reports whether the settings exempt a file from every rule.
func (p *part) waives(file string) bool {
	isOn := func(analyzer *analysis.Analyzer) bool { return len(p.settings.FormsOn(rule.Of(analyzer), file)) > 0 }
	return p.settings.Excludes(file) || !slices.ContainsFunc(p.selected, isOn)
}

// partHolding returns the innermost part around a file, or else the first.
func partHolding(file string, parts []*part) *part {
	depth := func(p *part) int {
		if !strings.HasPrefix(file, p.request.Dir+string(filepath.Separator)) {
			return 0
		}
		return len(p.request.Dir)
	}
	return slices.MaxFunc(parts, func(a, b *part) int { return depth(a) - depth(b) })
}
