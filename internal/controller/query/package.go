package query

import (
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// Analyzer gives the rules of one package a common Package, so that they share its answers.
var Analyzer = &analysis.Analyzer{
	Name:       "reconcilequeries",
	Doc:        "answer the questions that the reconcilelint rules put to the controller model",
	Requires:   []*analysis.Analyzer{model.Analyzer},
	ResultType: reflect.TypeFor[*Package](),
	Run: func(pass *analysis.Pass) (any, error) {
		return newPackage(pass, pass.ResultOf[model.Analyzer].(*model.Package)), nil
	},
}

// Package is what can be asked about one package.
type Package struct {
	// Mutex is held by whoever is asking, because answers are worked out on demand.
	sync.Mutex

	pass       *analysis.Pass
	model      *model.Package
	reconciles []*Reconcile
	problems   model.Problems
}

func newPackage(pass *analysis.Pass, modelled *model.Package) *Package {
	p := &Package{pass: pass, model: modelled}
	for _, reconcile := range modelled.Reconciles {
		p.reconciles = append(p.reconciles, &Reconcile{pkg: p, model: reconcile})
	}
	return p
}

// Path is the package's import path.
func (p *Package) Path() string { return p.model.Path }

// IsUnused reports whether a place lies in a function that nothing calls, constructs or exports.
func (p *Package) IsUnused(at Position) bool { return p.model.IsUnused(at) }

// Problems lists the functions that the model, or a question so far, could not finish with.
func (p *Package) Problems() model.Problems { return slices.Concat(p.model.Problems, p.problems) }

// EachReconcile asks about each reconcile function. A panic or a spent budget is kept to that function.
func (p *Package) EachReconcile(ask func(*Reconcile)) {
	for _, r := range p.reconciles {
		p.guard(r.model.Work.Func, func() { ask(r) })
	}
}

func (p *Package) guard(fn *ir.Func, work func()) { p.problems.Guard(fn, work) }

// place returns the innermost place on the way to site that lies in this package.
func (p *Package) place(site flow.Site) (Position, bool) {
	own, ok := p.model.Place(site)
	if !ok {
		return Position{}, false
	}
	return own.Position(), true
}
