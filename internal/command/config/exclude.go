package config

import (
	"fmt"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// Excludes reports whether a file gets no findings.
func (c *Config) Excludes(file string) bool { return c.globs(c.Exclude...).Match(file) }

// globs reads patterns as .gitignore does: one without a slash matches at any depth.
func (c *Config) globs(patterns ...string) source.Globs {
	globs := source.Globs{Dir: c.Dir}
	for _, pattern := range patterns {
		globs.Patterns = append(globs.Patterns, normalGlob(pattern))
	}
	return globs
}

func normalGlob(glob string) string {
	glob = strings.ReplaceAll(glob, `\`, "/")
	if tree, ok := strings.CutSuffix(glob, "/..."); ok {
		glob = tree + "/**"
	}
	if glob = strings.TrimSuffix(glob, "/"); !strings.Contains(glob, "/") {
		return "**/" + glob
	}
	return strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/")
}

func (c *Config) excluding(analyzer *analysis.Analyzer) *analysis.Analyzer {
	filtered := *analyzer
	filtered.Run = func(pass *analysis.Pass) (any, error) {
		inner := *pass
		inner.Report = func(diagnostic analysis.Diagnostic) {
			if file := pass.Fset.File(diagnostic.Pos).Name(); !c.Excludes(file) && !c.IsOff(rule.Of(analyzer), diagnostic.Category, file) {
				pass.Report(diagnostic)
			}
		}
		return analyzer.Run(&inner)
	}
	return &filtered
}

func checkGlob(text string) ([]string, error) {
	if !doublestar.ValidatePattern(normalGlob(text)) {
		return nil, fmt.Errorf("%q is not a valid glob", text)
	}
	if strings.Contains(text, ", ") || strings.HasPrefix(text, "!") {
		return nil, fmt.Errorf("%q: give one glob for each item of the list, with no negation", text)
	}
	return []string{text}, nil
}
