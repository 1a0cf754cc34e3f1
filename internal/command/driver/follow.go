package driver

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/agnivade/levenshtein"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
)

// markAnalysed finds the packages whose function bodies are read. Facts pass only between those,
// so a followed package that none of them imports is left alone.
func markAnalysed(units []*unit) {
	for _, u := range slices.Backward(units) {
		if u.isAnalysed = u.isAnalysed || u.FirstParty; !u.isAnalysed {
			continue
		}
		for _, imported := range u.imports {
			imported.isAnalysed = imported.isAnalysed || imported.Module != nil && len(imported.Files) > 0 && model.IsFollowed(imported.Path)
			imported.storesTypes = !imported.FirstParty
		}
	}
}

// idleFollowPatterns notes each pattern that has no effect. A part of the module need not use them all.
func (r *run) idleFollowPatterns() (problems []outcome.Problem) {
	if !r.graph.WholeModule {
		return nil
	}
	for _, pattern := range model.FollowPatterns() {
		matched := slices.DeleteFunc(slices.Clone(r.units), func(u *unit) bool { return !model.MatchesFollow(pattern, u.Path) })
		if slices.ContainsFunc(matched, func(u *unit) bool { return u.isAnalysed }) {
			continue
		}
		message := fmt.Sprintf("follow: %q matches no package that your code, or followed code, imports", pattern)
		if nearest := r.nearestModule(pattern); len(matched) == 0 && nearest != "" {
			message += fmt.Sprintf("; the nearest module is %q", nearest)
		}
		problems = append(problems, outcome.Problem{Tolerated: true, Message: message})
	}
	return problems
}

func (r *run) nearestModule(pattern string) string {
	var modules []string
	for _, u := range r.units {
		if u.Module != nil && !u.FirstParty && !slices.Contains(modules, u.Module.Path) {
			modules = append(modules, u.Module.Path)
		}
	}
	if len(modules) == 0 {
		return ""
	}
	return slices.MinFunc(modules, func(a, b string) int {
		return cmp.Compare(levenshtein.ComputeDistance(pattern, a), levenshtein.ComputeDistance(pattern, b))
	})
}
