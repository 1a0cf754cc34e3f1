package model

import (
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/engine/lower"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// FollowPatterns returns the user's patterns for the dependencies to follow.
func FollowPatterns() (patterns Names) {
	_ = patterns.Set(Analyzer.Flags.Lookup(followFlag).Value.String())
	return patterns
}

// IsFollowed reports whether a dependency has its function bodies read, given its module, its import path and one of its files.
func IsFollowed(of *analysis.Module, path, file string) bool {
	return isFollowedBy(FollowPatterns(), of, path, file)
}

func isFollowedBy(patterns Names, of *analysis.Module, path, file string) bool {
	return follows(patterns, path) || of != nil && isVendoredFolder(of.Path, file) && !framework.IsNeverFollowed(path)
}

func follows(patterns Names, path string) bool {
	if framework.IsFollowedByDefault(path) {
		return true
	}
	for _, pattern := range patterns {
		if MatchesFollow(pattern, path) {
			return !framework.IsNeverFollowed(path)
		}
	}
	return false
}

// MatchesFollow reports whether a pattern covers a package. It is read as one of GOPRIVATE is,
// and may end in "/...".
func MatchesFollow(pattern, path string) bool {
	return module.MatchPrefixPatterns(strings.TrimSuffix(pattern, "/..."), path)
}

// exportIfFollowed hands a dependency's functions to its importers. Its wiring and its passes run
// only where the user's code calls them, so a controller that the user never starts is not seen.
func (p *Code) exportIfFollowed(pass *analysis.Pass, hints *Hints) {
	if len(pass.Files) == 0 || !isFollowedBy(hints.Follow, pass.Module, p.Path, pass.Fset.Position(pass.Files[0].Package).Filename) {
		return
	}
	fact := new(Functions)
	p.Problems.Contain("package "+pass.Pkg.Name(), source.At(pass.Fset, pass.Files[0].Package), func() {
		p.readImports(pass)
		// It is given no module, since the rest of that may not be followed.
		unit := lower.Summarize(lower.Input{
			Fset: pass.Fset, Files: pass.Files, Package: pass.Pkg, Info: pass.TypesInfo,
			Hints: hints.byFunction(), Note: func(source.Position, string) {}, Contain: p.Problems.Contain,
		}, p.Program)
		fact.Units = lower.Carry(unit, p.Program)
	})
	pass.ExportPackageFact(fact)
}

// isDependency reports whether a package in view is somebody else's.
func (p *Code) isDependency(path string) bool {
	return !strings.HasPrefix(path+"/", p.Module+"/") && follows(p.followPatterns, path)
}
