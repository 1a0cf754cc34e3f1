// Package model joins each reconcile function to its wiring, for the rules to question.
package model

import (
	"go/types"
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/lower"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// Analyzer lowers the functions of one package, and brings in those that it reaches. It reads
// the facts of direct imports only, which is all that every driver can give.
var Analyzer = &analysis.Analyzer{
	Name:       "reconcilemodel",
	Doc:        "read the code from which reconcilelint builds its controller model",
	Run:        run,
	FactTypes:  []analysis.Fact{new(Functions)},
	ResultType: reflect.TypeFor[*Code](),
}

// Functions holds a package's functions, and those that they reach in its imports.
type Functions struct{ Units []*ir.Unit }

// AFact marks Functions as an analysis fact.
func (*Functions) AFact() {}

// Code is what one package can see.
type Code struct {
	Path, Module string
	// Unit holds the package's own functions, and Program all that it can see.
	Unit    *ir.Unit
	Program *ir.Program
	// Problems lists the functions that could not be analysed.
	Problems Problems

	unused         func() unusedCode
	followPatterns Names
	resync         resyncSettings
}

func run(pass *analysis.Pass) (any, error) {
	p := &Code{Path: pass.Pkg.Path(), Program: ir.NewProgram(), Unit: new(ir.Unit)}
	p.unused = sync.OnceValue(func() unusedCode { return findUnused(pass) })
	hints, err := hintsOf(&pass.Analyzer.Flags)
	if err != nil {
		return nil, err
	}
	if p.followPatterns = hints.Follow; !IsFirstParty(pass) {
		p.exportIfFollowed(pass, hints)
		return p, nil
	}
	p.Module, p.resync = pass.Module.Path, resyncSettings{hints.Resync, hints.ResyncByPath}
	fact := new(Functions)
	p.Problems.Contain("package "+pass.Pkg.Name(), source.At(pass.Fset, pass.Files[0].Package), func() {
		p.readImports(pass)
		p.Unit = lower.Summarize(lower.Input{
			Fset: pass.Fset, Files: pass.Files, Package: pass.Pkg, Info: pass.TypesInfo,
			Module: p.Module, Hints: hints.byFunction(), Note: p.Problems.note, Contain: p.Problems.Contain,
		}, p.Program)
		// Nothing imports a command.
		if pass.Pkg.Name() != "main" {
			fact.Units = lower.Carry(p.Unit, p.Program)
		}
	})
	pass.ExportPackageFact(fact)
	return p, nil
}

func (p *Code) readImports(pass *analysis.Pass) {
	for _, imported := range DirectImports(pass) {
		var fact Functions
		if pass.ImportPackageFact(imported, &fact) {
			for _, unit := range fact.Units {
				p.Program.Add(unit, 1)
			}
		}
	}
}

// DirectImports leaves out what only tests import, so that a package has one model with and without them.
func DirectImports(pass *analysis.Pass) []*types.Package {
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
	slices.SortFunc(imports, func(a, b *types.Package) int { return strings.Compare(a.Path(), b.Path()) })
	return slices.Compact(imports)
}
