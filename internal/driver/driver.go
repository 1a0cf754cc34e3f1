// Package driver runs the rules over a graph of packages without compiling any of them.
package driver

import (
	"context"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/load"
	"github.com/reconcilelint/reconcilelint/internal/outcome"
	"github.com/reconcilelint/reconcilelint/internal/typecheck"
)

// Options says what to run.
type Options struct {
	// Rules are analyzers made by rule.New, with their flags set. With none, only the model is built.
	Rules []*analysis.Analyzer
}

type run struct {
	Options
	graph   *load.Graph
	units   []*unit
	unitOf  map[*load.Package]*unit
	checker *typecheck.Checker
}

// Run lints the root packages of graph. It fails only when ctx ends: whatever else goes
// wrong is a problem of one package.
func Run(ctx context.Context, graph *load.Graph, options Options) (*outcome.Run, error) {
	r := &run{Options: options, graph: graph, unitOf: map[*load.Package]*unit{}}
	r.checker = &typecheck.Checker{
		Fset:    token.NewFileSet(),
		Sizes:   types.SizesFor("gc", graph.Env.GOARCH),
		TypesOf: func(pkg *load.Package) *types.Package { return r.unitOf[pkg].types },
	}
	r.makeUnits()
	if err := inImportOrder(ctx, r.units, func(u *unit) { r.process(ctx, u) }); err != nil {
		return nil, err
	}
	return r.gather(), nil
}
