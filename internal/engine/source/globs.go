package source

import (
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"
)

// Globs names a set of files. A pattern that matches a folder covers all below it.
type Globs struct {
	// Dir is the folder that the patterns are relative to.
	Dir      string
	Patterns []string
}

// Match reports whether a file is in the set.
func (g Globs) Match(file string) bool {
	if len(g.Patterns) == 0 {
		return false
	}
	if relative, err := filepath.Rel(g.Dir, file); err == nil {
		file = relative
	}
	file = filepath.ToSlash(file)
	return slices.ContainsFunc(g.Patterns, func(pattern string) bool {
		return doublestar.MatchUnvalidated(pattern, file) || doublestar.MatchUnvalidated(pattern+"/**", file)
	})
}
