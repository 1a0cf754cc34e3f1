// Package model joins each reconcile function to its wiring, for the rules to question.
package model

import (
	"go/types"
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/lower"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// Analyzer builds the model of one package. It reads the facts of direct imports only,
// which is all that every driver can give.
var Analyzer = &analysis.Analyzer{
	Name:       "reconcilemodel",
	Doc:        "build the controller model that the reconcilelint rules share",
	Run:        run,
	FactTypes:  []analysis.Fact{new(Fact)},
	ResultType: reflect.TypeFor[*Package](),
}

func run(pass *analysis.Pass) (any, error) {
	p := &Package{Path: pass.Pkg.Path(), Program: ir.NewProgram(), Unit: new(ir.Unit), Setup: new(wiring.Setup)}
	p.unused = sync.OnceValue(func() unusedCode { return findUnused(pass) })
	hints, err := hintsOf(&pass.Analyzer.Flags)
	if err != nil {
		return nil, err
	}
	if p.followPatterns = hints.Follow; !IsFirstParty(pass) {
		p.exportIfFollowed(pass, hints)
		return p, nil
	}
	p.Module, p.Resync = pass.Module.Path, hints.Resync
	start := source.At(pass.Fset, pass.Files[0].Package)
	p.Problems.Contain("the imports of package "+pass.Pkg.Name(), start, func() { p.readImports(pass) })
	fact := &Fact{Controllers: p.Imported, Caches: p.Caching.Imported.Caches, Managers: p.Caching.Imported.Managers, Informers: p.Caching.Imported.Informers}
	p.Problems.Contain("package "+pass.Pkg.Name(), start, func() {
		p.Unit = lower.Summarize(lower.Input{
			Fset: pass.Fset, Files: pass.Files, Package: pass.Pkg, Info: pass.TypesInfo,
			Module: p.Module, Hints: hints.byFunction(), Note: p.Problems.note, Contain: p.Problems.Contain,
		}, p.Program)
		p.Setup = wiring.Discover(p.Unit, p.Program, p.Problems.Guard, p.IsUnused)
		// Following the passes drops the controllers that an import has judged, which still use a cache here.
		wired := slices.Clone(p.Controllers)
		p.followPasses()
		fact.Managers, fact.Informers = appendNew(fact.Managers, p.Managers()...), appendNew(fact.Informers, p.Informers()...)
		p.walkPasses(fact.Managers)
		fact.Controllers = merge(p.Imported, p.digests())
		p.Problems.Contain("the caches of package "+pass.Pkg.Name(), start, func() { p.findCaches(wired, fact.Controllers) })
		fact.Caches = appendNew(fact.Caches, p.Caching.Own.Caches...)
		p.runUpdateCode()
		p.View = ModuleView([]*Fact{fact})
		p.runHandlers()
		// Nothing imports a command.
		if pass.Pkg.Name() != "main" {
			fact.Units = lower.Carry(p.Unit, p.Program)
		}
	})
	pass.ExportPackageFact(fact)
	return p, nil
}

func (p *Package) readImports(pass *analysis.Pass) {
	imports := directImports(pass)
	slices.SortFunc(imports, func(a, b *types.Package) int { return strings.Compare(a.Path(), b.Path()) })
	var controllers [][]digest.Controller
	for _, imported := range slices.Compact(imports) {
		var fact Fact
		if !pass.ImportPackageFact(imported, &fact) {
			continue
		}
		for _, unit := range fact.Units {
			p.Program.Add(unit, 1)
		}
		controllers = append(controllers, fact.Controllers)
		fact.addTo(&p.Caching.Imported)
	}
	p.Imported = merge(controllers...)
	p.Caching.Imported.Controllers = p.Imported
}

// directImports leaves out what only tests import, so that a package has one model with and without them.
func directImports(pass *analysis.Pass) []*types.Package {
	var imports []*types.Package
	for _, file := range pass.Files {
		if source.IsTest(pass.Fset.File(file.FileStart).Name()) {
			continue
		}
		for _, spec := range file.Imports {
			if name := pass.TypesInfo.PkgNameOf(spec); name != nil {
				imports = append(imports, name.Imported())
			}
		}
	}
	return imports
}
