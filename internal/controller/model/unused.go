package model

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/analysis/facts/directives"
	"honnef.co/go/tools/analysis/facts/generated"
	"honnef.co/go/tools/analysis/lint"
	"honnef.co/go/tools/unused"

	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// span is the lines of one declaration.
type span struct {
	file        string
	first, last int
}

// unusedCode holds the functions that nothing in the package reaches and that it does not export.
type unusedCode []span

func findUnused(pass *analysis.Pass) unusedCode {
	// Tests are left out, so that a package has one model with and without them.
	files := slices.DeleteFunc(slices.Clone(pass.Files), func(file *ast.File) bool { return source.IsTest(pass.Fset.File(file.FileStart).Name()) })
	// It is run here and not required, so that the drivers spare it the dependencies.
	inner := *pass
	inner.Files = files
	inner.ResultOf = map[*analysis.Analyzer]any{directives.Analyzer: []lint.Directive(nil), generated.Analyzer: map[string]generated.Generator(nil)}
	result, err := unused.Analyzer.Analyzer.Run(&inner)
	if err != nil {
		return nil
	}
	results := result.(unused.Result)

	names := map[source.Position]bool{}
	for _, object := range slices.Concat(results.Unused, results.Quiet) {
		names[source.Position{File: object.Position.Filename, Line: object.Position.Line, Column: object.Position.Column}] = true
	}
	var code unusedCode
	for _, file := range files {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && names[source.At(pass.Fset, fn.Name.Pos())] {
				start := source.At(pass.Fset, fn.Pos())
				code = append(code, span{start.File, start.Line, source.At(pass.Fset, fn.End()).Line})
			}
		}
	}
	return code
}

// IsUnused reports whether a place lies in a function that nothing calls, constructs or exports.
func (p *Code) IsUnused(at source.Position) bool {
	return slices.ContainsFunc(p.unused(), func(s span) bool { return s.file == at.File && s.first <= at.Line && at.Line <= s.last })
}
