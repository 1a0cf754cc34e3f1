// Package plugin registers reconcilelint as a module plugin of golangci-lint when it is imported.
package plugin

import (
	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/analyzers"
	"github.com/reconcilelint/reconcilelint/internal/command/config"
)

func init() { register.Plugin("reconcilelint", newLinter) }

type linter struct{ config *config.Config }

func newLinter(rawSettings any) (register.LinterPlugin, error) {
	c, err := decodeSettings(rawSettings)
	return linter{c}, err
}

func (linter) GetLoadMode() string { return register.LoadModeTypesInfo }

func (l linter) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	l.config.LeaveNolint = true
	rules, err := l.config.Apply(analyzers.All())
	for i, rule := range rules {
		rules[i] = withoutTraces(rule)
	}
	return rules, err
}

// withoutTraces keeps one finding to one issue. golangci-lint makes an issue of each related
// place, and those would outlive a //nolint on the finding.
func withoutTraces(rule *analysis.Analyzer) *analysis.Analyzer {
	plain := *rule
	plain.Run = func(pass *analysis.Pass) (any, error) {
		inner := *pass
		inner.Report = func(diagnostic analysis.Diagnostic) {
			diagnostic.Related = nil
			pass.Report(diagnostic)
		}
		return rule.Run(&inner)
	}
	return &plain
}
