package driver

import (
	"fmt"
	"maps"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/spelling"
)

// markAnalysed finds the packages whose function bodies are read. Facts pass only between those,
// so a followed package that none of them imports is left alone.
func markAnalysed(units []*unit) {
	for _, u := range slices.Backward(units) {
		if u.isAnalysed = u.isAnalysed || u.FirstParty; !u.isAnalysed {
			continue
		}
		for _, imported := range u.imports {
			imported.isAnalysed = imported.isAnalysed || imported.isFollowed()
			imported.storesTypes = !imported.FirstParty
		}
	}
}

func (u *unit) isFollowed() bool {
	return u.Module != nil && len(u.Files) > 0 &&
		model.Dependency{Module: u.Module, Path: u.Path, File: u.Files[0], Imports: slices.Collect(maps.Keys(u.Imports))}.IsFollowed()
}

// idleFollowPatterns warns of each pattern that has no effect. It needs the whole module.
func (r *run) idleFollowPatterns() (warnings []outcome.Warning) {
	var modules []string
	for _, u := range r.units {
		if u.Module != nil && !u.FirstParty && !slices.Contains(modules, u.Module.Path) {
			modules = append(modules, u.Module.Path)
		}
	}
	for _, pattern := range model.FollowPatterns() {
		matched := slices.DeleteFunc(slices.Clone(r.units), func(u *unit) bool { return !model.MatchesFollow(pattern, u.Path) })
		if slices.ContainsFunc(matched, func(u *unit) bool { return u.isAnalysed }) {
			continue
		}
		nearest, edits := spelling.Nearest(pattern, modules)
		message := fmt.Sprintf("follow: %q matches no package that your code, or followed code, imports", pattern)
		if len(matched) == 0 && nearest != "" {
			message += fmt.Sprintf("; the nearest module is %q", nearest)
		}
		warnings = append(warnings, outcome.Warning{Setting: pattern, Distance: edits, Message: message})
	}
	return warnings
}
