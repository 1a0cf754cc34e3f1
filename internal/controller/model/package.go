package model

import (
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/caches"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Package is the model of one package.
type Package struct {
	Code
	*wiring.Setup
	// Answers holds what the examiner has said of each reconcile function that this package writes, fills in or wires.
	Answers []Answers
	// InPass holds the IDs of the functions that those run.
	InPass map[string]bool
	// Reconciles lists the passes that were followed on this heap, as those of workers are. Their paths are gone once they are examined.
	Reconciles []*Reconcile
	// Imported describes the controllers of the package's imports.
	Imported []digest.Controller
	Caching  Caching
	Handlers Handlers
	// View is all that the package and its imports know, by which it checks its own premises.
	// While passes are examined it has only their controllers, the managers and the informers.
	View caches.View
	// UpdateReactions holds the runs of the package's update predicates and of its informers' update handlers.
	UpdateReactions []*wiring.Reaction

	// Binary is set for a main package that runs controllers.
	Binary *digest.Binary

	plan plan
	// variant is that of the one controller which is followed apart on this heap.
	variant int
}

// Answers is what an examiner says of a pass: a pointer to plain data, of a type that is registered with gob.
type Answers interface{ AnswersAboutPass() }

// Examiner puts the questions to each pass while its paths are held.
type Examiner struct {
	// Of what Examine returns only the exported fields are kept.
	Examine func(*Reconcile) Answers
	// Store keeps answers from one run to the next.
	Store Store
	// Explains reports whether this run has further questions about code in these files, whose answers are not kept.
	Explains func(files []string) bool
}

// Build makes the model of a package, and exports its Fact.
func Build(pass *analysis.Pass, code *Code, examiner Examiner) *Package {
	p := &Package{Code: *code, Setup: new(wiring.Setup), InPass: map[string]bool{}}
	if !IsFirstParty(pass) {
		return p
	}
	p.Problems = slices.Clone(code.Problems)
	start := source.At(pass.Fset, pass.Files[0].Package)
	p.Problems.Contain("the imports of package "+pass.Pkg.Name(), start, func() { p.readFacts(pass) })
	fact := &Fact{Controllers: p.Imported, Caches: p.Caching.Imported.Caches, Managers: p.Caching.Imported.Managers, Informers: p.Caching.Imported.Informers}
	p.Problems.Contain("package "+pass.Pkg.Name(), start, func() {
		p.discover()
		for _, fn := range p.Exhausted {
			p.Problems.overBudget(fn.Name, fn.At, OverMemoryBudget)
		}
		// Following the passes drops the controllers that an import has judged, which still use a cache here.
		wired := slices.Clone(p.Controllers)
		fact.Controllers = merge(p.Imported, p.examine(examiner, filepath.Dir(start.File)))
		fact.Managers, fact.Informers = p.plan.managers, p.plan.informers
		p.Problems.Contain("the caches of package "+pass.Pkg.Name(), start, func() { p.findCaches(wired, fact.Controllers) })
		fact.Caches = appendNew(fact.Caches, p.Caching.Own.Caches...)
		p.runUpdateCode()
		p.View = ModuleView([]*Fact{fact})
		p.runHandlers()
	})
	p.Problems.Contain("the binary of package "+pass.Pkg.Name(), start, func() { p.link(pass, fact) })
	pass.ExportPackageFact(fact)
	return p
}

func (p *Package) readFacts(pass *analysis.Pass) {
	var controllers [][]digest.Controller
	for _, imported := range DirectImports(pass) {
		var fact Fact
		if pass.ImportPackageFact(imported, &fact) {
			controllers = append(controllers, fact.Controllers)
			fact.addTo(&p.Caching.Imported)
		}
	}
	p.Imported = merge(controllers...)
	p.Caching.Imported.Controllers = p.Imported
}

// runUpdateCode runs the code that sees updates, whether or not a known controller is wired to it.
func (p *Package) runUpdateCode() {
	for _, fn := range p.Unit.Funcs {
		p.Problems.Guard(fn, func() {
			if reaction := p.ReactToUpdate(fn); reaction != nil {
				p.UpdateReactions = append(p.UpdateReactions, reaction)
			}
		})
	}
	for _, added := range p.Registrations() {
		p.Problems.Guard(added.Frame.Func, func() {
			p.UpdateReactions = append(p.UpdateReactions, p.React(added.Handler, framework.UpdateEvent, added.Kind))
		})
	}
}
