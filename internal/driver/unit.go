package driver

import (
	"context"
	"go/types"
	"maps"
	"os"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/load"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/outcome"
	"github.com/reconcilelint/reconcilelint/internal/typecheck"
)

// unit is the work on one package, and what is kept of it.
type unit struct {
	*load.Package
	imports []*unit

	types  *types.Package
	fact   *model.Fact
	result packageResult
	// failure is why the package itself did not load.
	failure error
	// flaw is the nearest package at or below this one that did not load.
	flaw *unit
	// blocked is set when that flaw kept this package from being analysed.
	blocked bool
}

// packageResult is what the analysis of one package gave.
type packageResult struct {
	Linted   bool
	Findings []outcome.Finding
	Problems []outcome.Problem
}

func (r *run) makeUnits() {
	for _, pkg := range r.graph.Packages {
		u := &unit{Package: pkg}
		for _, path := range slices.Sorted(maps.Keys(pkg.Imports)) {
			u.imports = append(u.imports, r.unitOf[pkg.Imports[path]])
		}
		r.unitOf[pkg] = u
		r.units = append(r.units, u)
	}
}

func (r *run) process(_ context.Context, u *unit) {
	for _, imported := range u.imports {
		if u.flaw == nil {
			u.flaw = imported.flaw
		}
	}
	if len(u.Files) == 0 {
		if u.Error != "" {
			u.flaw = u
		}
		return
	}
	var files []typecheck.File
	for _, name := range u.Files {
		content, err := os.ReadFile(name)
		if err != nil {
			u.failure, u.flaw = err, u
			return
		}
		files = append(files, typecheck.File{Name: name, Content: content})
	}
	if !u.FirstParty {
		if u.types, u.failure = r.checker.Declarations(u.Package, files); u.failure != nil {
			u.flaw = u
		}
		return
	}
	checked := r.checker.Whole(u.Package, files)
	u.types = checked.Types
	switch {
	case checked.SyntaxErr != nil:
		u.failure, u.flaw = checked.SyntaxErr, u
	case u.flaw != nil && (checked.TypeErr != nil || checked.UsesInvalid()):
		u.blocked = true
	case checked.TypeErr != nil:
		u.failure, u.flaw = checked.TypeErr, u
	default:
		r.analyse(u, checked)
	}
}
