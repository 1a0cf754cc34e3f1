// Package model joins each reconcile function to its wiring, for the rules to question.
package model

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/digest"
	"github.com/reconcilelint/reconcilelint/internal/source"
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

// Fact is what importers need to know of a package.
type Fact struct {
	Controllers []digest.Controller
}

// AFact marks Fact as an analysis fact.
func (*Fact) AFact() {}

// Package is the model of one package.
type Package struct {
	// Problems lists the functions that could not be analysed.
	Problems []Problem
}

// Problem is a function that was treated as unknown.
type Problem struct {
	At      source.Position
	Message string
	// Crashed tells an internal panic from a spent budget.
	Crashed bool
}

func run(pass *analysis.Pass) (any, error) {
	if IsFirstParty(pass) {
		pass.ExportPackageFact(new(Fact))
	}
	return new(Package), nil
}

// Survey lists each controller of the given packages once.
func Survey(facts []*Fact) []digest.Controller {
	var all []digest.Controller
	for _, fact := range facts {
		all = append(all, fact.Controllers...)
	}
	return all
}
