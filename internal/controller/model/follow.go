package model

import (
	"slices"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/lower"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// FollowPatterns returns the user's patterns for the dependencies to follow.
func FollowPatterns() (patterns Names) {
	_ = patterns.Set(Analyzer.Flags.Lookup(followFlag).Value.String())
	return patterns
}

// Dependency is a package that is not first-party.
type Dependency struct {
	Module *analysis.Module
	// File is any one of its files.
	Path, File string
	Imports    []string
}

// IsFollowed reports whether it has its function bodies read.
func (d Dependency) IsFollowed() bool { return d.isFollowedBy(FollowPatterns()) }

func (d Dependency) isFollowedBy(patterns Names) bool {
	isAskedFor := slices.ContainsFunc(patterns, func(pattern string) bool { return MatchesFollow(pattern, d.Path) })
	return framework.IsFollowedByDefault(d.Path, d.Imports) || (isAskedFor || d.isUsersOwn()) && !framework.IsNeverFollowed(d.Path)
}

func (d Dependency) isUsersOwn() bool {
	return d.Module != nil && isVendoredFolder(d.Module.Path, d.File)
}

// MatchesFollow reports whether a pattern covers a package. It is read as one of GOPRIVATE is,
// and may end in "/...".
func MatchesFollow(pattern, path string) bool {
	return module.MatchPrefixPatterns(strings.TrimSuffix(pattern, "/..."), path)
}

// exportIfFollowed hands a dependency's functions to its importers. Its wiring and its passes run
// only where the user's code calls them, so a controller that the user never starts is not seen.
func (p *Code) exportIfFollowed(pass *analysis.Pass, hints *Hints) {
	if len(pass.Files) == 0 {
		return
	}
	dependency := Dependency{Module: pass.Module, Path: p.Path, File: pass.Fset.Position(pass.Files[0].Package).Filename}
	for _, imported := range DirectImports(pass) {
		dependency.Imports = append(dependency.Imports, imported.Path())
	}
	if !dependency.isFollowedBy(hints.Follow) {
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
		if !dependency.isUsersOwn() {
			p.Program.Add(&ir.Unit{Path: p.Path, IsForeign: true}, 0)
		}
		fact.Units = lower.Carry(unit, p.Program)
	})
	pass.ExportPackageFact(fact)
}
