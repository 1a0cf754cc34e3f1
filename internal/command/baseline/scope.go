package baseline

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// Scope is what a run looked for. An entry outside it is never stale.
type Scope struct {
	Rules  []string
	Strict bool
}

func (s Scope) lookedFor(e *entry, run *outcome.Run) bool {
	if !containsAll(s.Rules, e.rules()) || e.Form == rule.StrictForm && !s.Strict {
		return false
	}
	return slices.Contains(run.Linted, e.Package) || run.WholeModule && isOfLintedModule(e.Package, run)
}

// isOfLintedModule tells a package that was deleted from one of another module that shares the baseline.
func isOfLintedModule(pkg string, run *outcome.Run) bool {
	holds := func(module string) bool { return strings.HasPrefix(pkg+"/", module+"/") }
	nearest := ""
	for _, module := range slices.Concat(run.Modules, nestedModulePaths(run)) {
		if holds(module) && len(module) > len(nearest) {
			nearest = module
		}
	}
	return slices.Contains(run.Modules, nearest)
}

func nestedModulePaths(run *outcome.Run) (paths []string) {
	for _, dir := range run.NestedModules {
		if content, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil {
			paths = append(paths, modfile.ModulePath(content))
		}
	}
	return paths
}
