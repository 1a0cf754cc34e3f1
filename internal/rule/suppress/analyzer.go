package suppress

import (
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// Analyzer reads a package's suppressions once for all the rules, and hands on those that can cover
// an importer's findings. A fact is what makes every driver notice when they change.
var Analyzer = &analysis.Analyzer{
	Name:       "reconciledirectives",
	Doc:        "read the comments that suppress the findings of reconcilelint",
	Run:        run,
	FactTypes:  []analysis.Fact{new(Comments)},
	ResultType: reflect.TypeFor[*Comments](),
}

// Comments holds those of a package and of the first-party packages below it.
type Comments struct{ InView []Comment }

// AFact marks Comments as an analysis fact.
func (*Comments) AFact() {}

func run(pass *analysis.Pass) (any, error) {
	if !model.IsFirstParty(pass) {
		return new(Comments), nil
	}
	var all []Comment
	for _, syntax := range pass.Files {
		if file := pass.Fset.File(syntax.FileStart); file != nil && source.IsHandWritten(file.Name(), syntax) {
			all = append(all, Read(pass.Fset, syntax)...)
		}
	}
	for _, imported := range model.DirectImports(pass) {
		var fact Comments
		if pass.ImportPackageFact(imported, &fact) {
			all = append(all, fact.InView...)
		}
	}
	slices.SortFunc(all, func(a, b Comment) int { return a.At.Compare(b.At) })
	all = slices.CompactFunc(all, func(a, b Comment) bool { return a.At == b.At })
	if lasting := slices.DeleteFunc(slices.Clone(all), func(c Comment) bool { return !c.countsInImporters() }); len(lasting) > 0 {
		pass.ExportPackageFact(&Comments{lasting})
	}
	return &Comments{all}, nil
}

func (c Comment) countsInImporters() bool {
	return c.Command == ignore && c.HasReason && slices.ContainsFunc(c.Names, func(name string) bool { return !isStaticchecks(name) })
}
