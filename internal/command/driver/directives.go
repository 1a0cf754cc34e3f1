package driver

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/suppress"
)

// misnamedDirectives warns of the package's comments that name no rule. No one rule can tell.
func (r *run) misnamedDirectives(u *unit, comments []suppress.Comment) (warnings []outcome.Warning) {
	var rules []suppress.Target
	for _, analyzer := range r.AllRules {
		rules = append(rules, rule.Of(analyzer).Target())
	}
	var reported []source.Position
	for _, finding := range u.result.Findings {
		if finding.Status == outcome.Reported && finding.Form != "" {
			reported = append(reported, finding.At)
		}
	}
	for _, comment := range comments {
		if !slices.Contains(u.Files, comment.At.File) {
			continue
		}
		for _, message := range comment.Misnamed(rules, reported) {
			warnings = append(warnings, outcome.Warning{At: comment.At, Message: message})
		}
	}
	return warnings
}
