package baseline

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// Scope is what a run looked for. An entry outside it is neither stale nor dropped.
type Scope struct {
	Searches []Search
	// ModulesAround, if set, returns the paths of the modules that may share the baseline.
	ModulesAround func() []string
}

// Search is one module or workspace under its settings.
type Search struct {
	// Rules lists those that ran, and ModuleRules those of them with findings that need the whole module.
	Rules, ModuleRules []string
	Strict             bool
	// Linted holds import paths, and WholeModules the paths of the modules in which all packages were.
	Linted, WholeModules []string
}

func (s Scope) lookedFor(e *entry) bool {
	needsWholeModule := func(search Search) bool { return e.isComplaint() || slices.Contains(search.ModuleRules, e.Rule) }
	return slices.ContainsFunc(s.Searches, func(search Search) bool {
		hasRule := containsAll(search.Rules, e.rules()) && (e.Form != rule.StrictForm || search.Strict)
		return hasRule && (len(search.WholeModules) > 0 || !needsWholeModule(search)) && s.covers(search, e.Package)
	})
}

func (s Scope) lookedAt(pkg string) bool {
	return slices.ContainsFunc(s.Searches, func(search Search) bool { return s.covers(search, pkg) })
}

// covers tells a package that was deleted from one of another module that shares the baseline.
func (s Scope) covers(search Search, pkg string) bool {
	if slices.Contains(search.Linted, pkg) {
		return true
	}
	own := nearestModule(pkg, search.WholeModules)
	return own != "" && (s.ModulesAround == nil || len(nearestModule(pkg, s.ModulesAround())) <= len(own))
}

func nearestModule(pkg string, modules []string) (nearest string) {
	for _, module := range modules {
		if strings.HasPrefix(pkg+"/", module+"/") && len(module) > len(nearest) {
			nearest = module
		}
	}
	return nearest
}
