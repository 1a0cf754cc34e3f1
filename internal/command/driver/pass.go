package driver

import (
	"crypto/sha256"
	"fmt"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/command/cache"
	"github.com/reconcilelint/reconcilelint/internal/command/typecheck"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/rule/suppress"
)

// passes runs analyzers on one package, each at most once.
type passes struct {
	run     *run
	unit    *unit
	checked *typecheck.Checked
	// files is what was checked, and sums has the hashes of those that have a fix.
	files   []typecheck.File
	sums    map[string]cache.Key
	results map[*analysis.Analyzer]any
}

// resultOf runs an analyzer after those that it requires. A panic becomes an error.
func resultOf[Result any](p *passes, analyzer *analysis.Analyzer) (result Result, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error in %s: %v", analyzer.Name, cause)
		}
	}()
	if err := p.execute(analyzer); err != nil {
		return result, err
	}
	return p.results[analyzer].(Result), nil
}

func (p *passes) execute(analyzer *analysis.Analyzer) error {
	if _, done := p.results[analyzer]; done {
		return nil
	}
	for _, required := range analyzer.Requires {
		if err := p.execute(required); err != nil {
			return err
		}
	}
	result, err := analyzer.Run(p.newPass(analyzer))
	if err == nil {
		p.results[analyzer] = result
	}
	return err
}

// newPass offers the package facts of the model and of the directives, and no others, since no rule has facts of its own.
func (p *passes) newPass(analyzer *analysis.Analyzer) *analysis.Pass {
	return &analysis.Pass{
		Analyzer:   analyzer,
		Fset:       p.run.checker.Fset,
		Files:      p.checked.Syntax,
		Pkg:        p.checked.Types,
		TypesInfo:  p.checked.Info,
		TypesSizes: p.run.checker.Sizes,
		Module:     p.unit.Module,
		ResultOf:   p.results,
		ReadFile:   p.readFile,
		// A rule's result has its findings with exact places, which a diagnostic lacks for
		// files that this run did not parse.
		Report:            func(analysis.Diagnostic) {},
		ExportPackageFact: p.exportFact,
		ImportPackageFact: p.importFact,
		AllPackageFacts:   func() []analysis.PackageFact { return nil },
		ImportObjectFact:  func(types.Object, analysis.Fact) bool { return false },
		AllObjectFacts:    func() []analysis.ObjectFact { return nil },
	}
}

// content returns a file as it was checked, or nil.
func (p *passes) content(name string) []byte {
	if at := slices.IndexFunc(p.files, func(file typecheck.File) bool { return file.Name == name }); at >= 0 {
		return p.files[at].Content
	}
	return nil
}

func (p *passes) readFile(name string) ([]byte, error) {
	if content := p.content(name); content != nil {
		return content, nil
	}
	return p.run.graph.Request.Overlay.ReadFile(name)
}

func (p *passes) sumOf(name string) cache.Key {
	if _, ok := p.sums[name]; !ok {
		p.sums[name] = sha256.Sum256(p.content(name))
	}
	return p.sums[name]
}

func (p *passes) exportFact(fact analysis.Fact) {
	switch fact := fact.(type) {
	case *model.Functions:
		// A followed dependency has no other fact, and an empty one says that it was analysed.
		p.unit.functions, p.unit.fact = fact.Units, new(model.Fact)
	case *model.Fact:
		p.unit.fact = fact
	case *suppress.Comments:
		p.unit.result.Comments = fact.InView
	}
}

// importFact knows the direct imports only.
func (p *passes) importFact(pkg *types.Package, into analysis.Fact) bool {
	i := slices.IndexFunc(p.unit.imports, func(u *unit) bool { return u.types == pkg && u.fact != nil })
	if i < 0 {
		return false
	}
	switch into := into.(type) {
	case *model.Functions:
		into.Units = p.unit.imports[i].functions
	case *model.Fact:
		*into = *p.unit.imports[i].fact
	case *suppress.Comments:
		into.InView = p.unit.imports[i].result.Comments
	}
	return true
}
