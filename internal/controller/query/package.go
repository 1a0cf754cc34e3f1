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
	FactTypes:  []analysis.Fact{new(model.Fact)},
	ResultType: reflect.TypeFor[*Package](),
	Run:        run,
}

// Package is what can be asked about one package.
type Package struct {
	// Mutex is held by whoever is asking, because some answers are worked out on demand.
	sync.Mutex

	model      *model.Package
	reconciles []*Reconcile
	problems   model.Problems
}

func run(pass *analysis.Pass) (any, error) {
	options := optionsOf(pass)
	p := &Package{model: model.Build(pass, pass.ResultOf[model.Analyzer].(*model.Code), model.Examiner{
		Examine: func(reconcile *model.Reconcile) model.Answers { return examine(reconcile, options) },
		Store:   options.Store, Explains: options.Endings.isAbout,
	})}
	for _, answers := range p.model.Answers {
		r := answers.(*Reconcile)
		p.reconciles, p.problems = append(p.reconciles, r), append(p.problems, r.Problems...)
	}
	p.compareFinalizers(pass.Pkg)
	return p, nil
}

// Path is the package's import path.
func (p *Package) Path() string { return p.model.Path }

// IsUnused reports whether a place lies in a function that nothing calls, constructs or exports.
func (p *Package) IsUnused(at Position) bool { return p.model.IsUnused(at) }

// Check takes back an answer whose premises the package's other controllers, or its imports, refute.
func (p *Package) Check(a Answer) Answer { return a.checkedBy(p.model.View) }

// Problems lists the functions that the model, or a question so far, could not finish with.
func (p *Package) Problems() model.Problems { return slices.Concat(p.model.Problems, p.problems) }

// EachReconcile asks about each reconcile function. A panic is kept to that function.
func (p *Package) EachReconcile(ask func(*Reconcile)) {
	for _, r := range p.reconciles {
		p.problems.Contain(r.Name, r.Controller.At, func() { ask(r) })
	}
}

func (p *Package) guard(fn *ir.Func, work func()) { p.problems.Guard(fn, work) }

func (p *Package) place(site flow.Site) (Position, bool) { return placeIn(p.model, site) }

// placeIn returns the innermost place on the way to site that lies in the package.
func placeIn(pkg *model.Package, site flow.Site) (Position, bool) {
	own, ok := pkg.Place(site)
	if !ok {
		return Position{}, false
	}
	return own.Position(), true
}
