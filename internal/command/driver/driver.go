// Package driver runs the rules over a graph of packages without compiling any of them.
//
// A run hashes its inputs (keys.go), decides for each package the least work that will do
// (plan.go), does that work in import order (work.go) and joins the results (gather.go).
package driver

import (
	"context"
	"go/token"
	"go/types"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/command/cache"
	"github.com/reconcilelint/reconcilelint/internal/command/load"
	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/command/typecheck"
	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// Options says what to run.
type Options struct {
	// Rules are analyzers of rules, with their settings. With none, only the model is built.
	Rules []*analysis.Analyzer
	// AllRules has those that are off too, so that a directive may name them.
	AllRules []*analysis.Analyzer
	// Endings, if set, is answered too.
	Endings *query.EndingsQuestion
	// Cache may be nil.
	Cache *cache.Cache
	// Progress, if set, is told how many of the packages with work to do are done.
	Progress func(done, total int)
}

type run struct {
	Options
	graph  *load.Graph
	units  []*unit
	unitOf map[*load.Package]*unit
	// analysed has the units that may have functions, by path.
	analysed map[string]*unit
	checker  *typecheck.Checker
	// build is the hash of this program, and settings that of the rules and their flags.
	build, settings cache.Key
	// unsteady is set once a file turns out to differ from its hash. Nothing is stored from then on.
	unsteady atomic.Bool

	// universe is written by the decoding of types, which adds to packages that others may be reading.
	universe sync.RWMutex
	// known has every package made so far, by path.
	known      map[string]*types.Package
	knownGuard sync.Mutex
}

// Run lints the root packages of graph. What goes wrong with one package is a problem in the
// outcome, and no error.
func Run(ctx context.Context, graph *load.Graph, options Options) (*outcome.Run, error) {
	if err := checkLanguageVersion(graph); err != nil {
		return nil, err
	}
	r := newRun(graph, options)
	key, err := r.computeKeys(ctx)
	if err != nil {
		return nil, err
	}
	all, cached := fetch[outcome.Run](r.Cache, key)
	if !cached {
		if err := r.plan(ctx); err != nil {
			return nil, err
		}
		if err := r.work(ctx); err != nil {
			return nil, err
		}
		all = r.gather()
		if r.isRepeatable() {
			store(r, key, all)
		}
	}
	all.NestedModules, all.Sources = graph.NestedModules, sourcesOf(graph)
	r.Cache.Trim()
	return all, nil
}

func newRun(graph *load.Graph, options Options) *run {
	r := &run{Options: options, graph: graph, known: map[string]*types.Package{"unsafe": types.Unsafe}}
	r.units, r.unitOf = makeUnits(graph)
	r.analysed = map[string]*unit{}
	for _, u := range r.units {
		if u.isAnalysed {
			r.analysed[u.Path] = u
		}
	}
	r.markAsked()
	r.checker = &typecheck.Checker{
		Fset:    token.NewFileSet(),
		Sizes:   types.SizesFor("gc", graph.Env.GOARCH),
		TypesOf: func(pkg *load.Package) *types.Package { return r.unitOf[pkg].types },
	}
	return r
}

// isRepeatable reports whether the outcome follows from the keys alone, which a failure to
// read a file or to run cgo does not.
func (r *run) isRepeatable() bool {
	for _, u := range r.units {
		if u.failure != nil {
			return false
		}
	}
	return true
}

func (r *run) isStrict() bool {
	return slices.ContainsFunc(r.Rules, func(analyzer *analysis.Analyzer) bool { return rule.InstanceOf(analyzer).Strict })
}
