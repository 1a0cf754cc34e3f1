package driver

import (
	"go/types"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/reconcilelint/reconcilelint/internal/command/cache"
	"github.com/reconcilelint/reconcilelint/internal/command/load"
	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/command/typecheck"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/rule/suppress"
)

// unit is the work on one package, and what is kept of it.
type unit struct {
	*load.Package
	imports []*unit
	// isAnalysed is set for first-party code, and for the dependencies that are followed from there.
	isAnalysed bool
	// storesTypes is set for a dependency that analysed code imports. Its stored types stand in
	// for all below it. First-party types change too often to repay their encoding.
	storesTypes bool
	// isImported is set when some package imports this one. Otherwise its functions are not stored.
	isImported bool
	// isAsked is set when the question about endings is put to this package.
	isAsked bool

	// key is the hash of the package's source and of all that it imports.
	key cache.Key
	// sums has the hash of each file that someone may edit.
	sums map[string]cache.Key
	// cgoOutput stands in for the files of a first-party package that uses cgo.
	cgoOutput []typecheck.File

	// At most one of these three says where the types come from.
	stale    bool
	exported []byte
	outline  *typecheck.Outline

	types  *types.Package
	result packageResult
	fact   *model.Fact
	// functions are kept only while an importer has yet to read them.
	functions []*ir.Unit
	readers   atomic.Int32
	// excerpts name those that are to come from the cache. storedFunctions decodes the package's own, once they are wanted.
	excerpts        []excerpt
	storedFunctions func() (*ir.Unit, error)

	// failure is why the package itself did not load.
	failure error
	// flaw is the nearest package at or below this one that did not load.
	flaw *unit
	// blocked is set when that flaw kept this package from being analysed.
	blocked bool
}

// packageResult is what the analysis of one package gave.
type packageResult struct {
	Linted bool
	// Findings holds those of every status.
	Findings   []outcome.Finding
	Directives suppress.Directives
	// Comments holds the suppressions that count in importers too.
	Comments  []suppress.Comment
	Problems  []outcome.Problem
	Endings   []digest.Ending
	GivenUp   []source.Position
	Warnings  []outcome.Warning
	Generated []outcome.Omission
	// Functions names those that the package declares or uses, if the settings have hints.
	Functions []string
}

func makeUnits(graph *load.Graph) ([]*unit, map[*load.Package]*unit) {
	units := make([]*unit, 0, len(graph.Packages))
	unitOf := make(map[*load.Package]*unit, len(graph.Packages))
	for _, pkg := range graph.Packages {
		u := &unit{Package: pkg}
		for _, path := range slices.Sorted(maps.Keys(pkg.Imports)) {
			imported := unitOf[pkg.Imports[path]]
			imported.isImported = true
			u.imports = append(u.imports, imported)
		}
		unitOf[pkg] = u
		units = append(units, u)
	}
	markAnalysed(units)
	return units, unitOf
}

func (u *unit) hasWork() bool { return u.stale || u.exported != nil || u.outline != nil }

// analysisCost is how many times more it takes to analyse a file than to check its declarations.
const analysisCost = 20

// cost guesses the time that the package's work takes.
func (u *unit) cost() int {
	switch {
	case u.stale:
		return analysisCost * len(u.Files)
	case u.outline != nil:
		return len(u.Files)
	}
	return 0
}

// releaseFunctions frees those that no package will read after this one's analysis.
func (u *unit) releaseFunctions() {
	if u.readers.Load() == 0 {
		u.functions = nil
	}
	for _, imported := range u.imports {
		if imported.readers.Add(-1) == 0 {
			imported.functions = nil
		}
	}
}
