package cli

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/reconcilelint/reconcilelint/internal/command/baseline"
	"github.com/reconcilelint/reconcilelint/internal/command/config"
	"github.com/reconcilelint/reconcilelint/internal/command/load"
	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/command/output"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// readBaselines comes before the analysis, so that a bad file is named at once.
func (l *linting) readBaselines() (err error) {
	if l.writeBaseline != "" {
		_, err = baseline.ReadForUpdate(l.writeBaseline)
		return err
	}
	l.baselines = map[string]*baseline.Baseline{}
	for _, p := range l.parts {
		if name := p.settings.Baseline; name != "" && l.baselines[name] == nil {
			if l.baselines[name], err = baseline.Read(name); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *linting) subtractBaselines(run *outcome.Run) {
	for _, name := range slices.Sorted(maps.Keys(l.baselines)) {
		users := slices.DeleteFunc(slices.Clone(l.parts), func(p *part) bool { return p.settings.Baseline != name })
		l.baselines[name].Subtract(run, l.scopeOf(users, name))
	}
}

func (l *linting) scopeOf(parts []*part, file string) baseline.Scope {
	scope := baseline.Scope{ModulesAround: sync.OnceValue(func() []string { return modulesSharing(file, l.request.Dir) })}
	for _, p := range parts {
		search := baseline.Search{Strict: p.settings.Strict, Linted: p.found.Linted}
		if p.found.WholeModule {
			search.WholeModules = p.found.Modules
		}
		for _, analyzer := range p.selected {
			if search.Rules = append(search.Rules, analyzer.Name); rule.Of(analyzer).CheckModule != nil {
				search.ModuleRules = append(search.ModuleRules, analyzer.Name)
			}
		}
		scope.Searches = append(scope.Searches, search)
	}
	return scope
}

// modulesSharing lists the modules that may use a baseline: those of the repository, or without one those below the file.
func modulesSharing(file, dir string) []string {
	root, isRepository := config.RepositoryRoot(dir)
	if !isRepository && load.Within(filepath.Dir(file), dir) {
		root = filepath.Dir(file)
	}
	return load.ModulePathsBelow(root)
}

func (l *linting) record(run *outcome.Run) (status, error) {
	if l.sayProblems(l.printer, run) {
		return failed, errors.New("the baseline was not written, since it would lack the findings of what could not be analysed")
	}
	// It is read again, since a run in another module may have written it meanwhile.
	known, err := baseline.ReadForUpdate(l.writeBaseline)
	if err != nil {
		return failed, err
	}
	change := known.Update(run, l.scopeOf(l.parts, l.writeBaseline))
	if err := known.Write(l.writeBaseline); err != nil {
		return failed, err
	}
	said := fmt.Sprintf("recorded %s in %s", output.Count(len(run.Findings), "finding"), l.printer.Path(l.writeBaseline))
	if change.Kept > 0 {
		said += fmt.Sprintf("; kept %d that this run does not cover", change.Kept)
	}
	if change.Dropped > 0 {
		said += fmt.Sprintf("; dropped %d stale", change.Dropped)
	}
	l.say(said)
	return clean, nil
}
