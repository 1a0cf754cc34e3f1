package driver

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/command/load"
	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
)

// Join makes one outcome of the runs on several modules.
func Join(runs []*outcome.Run) *outcome.Run {
	if len(runs) == 1 {
		return runs[0]
	}
	all := &outcome.Run{Sources: map[string]outcome.Source{}}
	var facts []*model.Fact
	for _, run := range runs {
		all.Findings, all.Hidden = append(all.Findings, run.Findings...), append(all.Hidden, run.Hidden...)
		all.Problems, all.Warnings = append(all.Problems, run.Problems...), append(all.Warnings, run.Warnings...)
		all.Linted, all.Modules = append(all.Linted, run.Linted...), append(all.Modules, run.Modules...)
		all.GivenUp, all.UsedDirectives = append(all.GivenUp, run.GivenUp...), append(all.UsedDirectives, run.UsedDirectives...)
		all.Generated = append(all.Generated, run.Generated...)
		facts = append(facts, &model.Fact{Controllers: run.Controllers})
		for pkg, files := range run.Sources {
			if _, isKnown := all.Sources[pkg]; !isKnown || slices.Contains(run.Linted, pkg) {
				all.Sources[pkg] = files
			}
		}
	}
	// A directive at a helper may be of use to another module alone.
	all.Findings = slices.DeleteFunc(all.Findings, func(f outcome.Finding) bool {
		return f.Form == "" && slices.Contains(all.UsedDirectives, outcome.Directive{At: f.At, Name: f.Subject})
	})
	all.Controllers = model.Survey(facts)
	all.Refile()
	return all
}

func sourcesOf(graph *load.Graph) map[string]outcome.Source {
	sources := map[string]outcome.Source{}
	for pkg, files := range graph.LeftOut {
		sources[pkg] = outcome.Source{LeftOut: files}
	}
	for _, pkg := range graph.Packages {
		if pkg.FirstParty {
			sources[pkg.Path] = outcome.Source{Files: pkg.Files, LeftOut: graph.LeftOut[pkg.Path]}
		}
	}
	return sources
}
