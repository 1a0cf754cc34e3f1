package coverage

import (
	"go/ast"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"path"
	"strconv"

	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// readLeftOut says why a file is not in the build, if it holds a part of a controller.
func readLeftOut(file string) (at source.Position, reason string, holdsController bool) {
	fset := token.NewFileSet()
	syntax, _ := parser.ParseFile(fset, file, nil, parser.ParseComments|parser.SkipObjectResolution)
	if syntax == nil || !usesControllerNames(syntax) {
		return at, "", false
	}
	for _, group := range syntax.Comments {
		for _, comment := range group.List {
			if comment.Pos() < syntax.Package && constraint.IsGoBuild(comment.Text) {
				return source.At(fset, comment.Pos()), "it has " + strconv.Quote(comment.Text) + "; see -tags", true
			}
		}
	}
	return source.At(fset, syntax.Package), "the go command ignores it, as it does a file for another GOOS or GOARCH", true
}

// usesControllerNames goes by syntax, since such a file cannot be type-checked with the rest.
func usesControllerNames(syntax *ast.File) bool {
	named, unnamed := map[string]string{}, []string(nil)
	for _, spec := range syntax.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value)
		name := path.Base(imported)
		if spec.Name != nil {
			name = spec.Name.Name
		}
		if named[name] = imported; !token.IsIdentifier(name) {
			unnamed = append(unnamed, imported)
		}
	}
	for node := range ast.Preorder(syntax) {
		selector, ok := node.(*ast.SelectorExpr)
		if !ok {
			continue
		}
		qualifier, ok := selector.X.(*ast.Ident)
		if !ok {
			continue
		}
		// A path that does not end in its package's name may be behind any other qualifier.
		candidates := unnamed
		if imported, ok := named[qualifier.Name]; ok {
			candidates = []string{imported}
		}
		for _, imported := range candidates {
			if framework.MarksController(imported, selector.Sel.Name) {
				return true
			}
		}
	}
	return false
}
