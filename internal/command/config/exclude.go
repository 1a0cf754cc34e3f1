package config

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/tools/go/analysis"
)

// Excludes reports whether a file gets no findings. As in .gitignore, a glob that matches a
// folder covers all below it, and one without a slash matches at any depth.
func (c *Config) Excludes(file string) bool {
	if len(c.Exclude) == 0 {
		return false
	}
	if relative, err := filepath.Rel(c.Dir, file); err == nil {
		file = relative
	}
	file = filepath.ToSlash(file)
	for _, glob := range c.Exclude {
		glob = normalGlob(glob)
		if doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(glob+"/**", file) {
			return true
		}
	}
	return false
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
			if !c.Excludes(pass.Fset.File(diagnostic.Pos).Name()) {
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
