package fixer

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"slices"
	"strconv"

	"golang.org/x/tools/go/ast/astutil"
)

var (
	byteOrderMark = []byte("\ufeff")
	crlf, lf      = []byte("\r\n"), []byte("\n")
)

// tidy mends the imports of an edited file and formats it. It keeps the byte order mark and
// the line endings of the original, which gofmt would drop.
func tidy(original, edited []byte, importNames map[string]string) ([]byte, error) {
	fset := token.NewFileSet()
	syntax, err := parser.ParseFile(fset, "", bytes.ReplaceAll(edited, crlf, lf), parser.ParseComments)
	if err != nil {
		return nil, fmt.Errorf("the result would not parse: %w", err)
	}
	dropRepeatedImports(syntax)
	dropUnusedImports(fset, syntax, importNames)
	var formatted bytes.Buffer
	if err := format.Node(&formatted, fset, syntax); err != nil {
		return nil, fmt.Errorf("the result cannot be formatted: %w", err)
	}
	result := formatted.Bytes()
	if 2*bytes.Count(original, crlf) > bytes.Count(original, lf) {
		result = bytes.ReplaceAll(result, lf, crlf)
	}
	if bytes.HasPrefix(original, byteOrderMark) {
		result = slices.Concat(byteOrderMark, result)
	}
	return result, nil
}

func nameOf(spec *ast.ImportSpec) string {
	if spec.Name == nil {
		return ""
	}
	return spec.Name.Name
}

// dropRepeatedImports mends what two fixes do when they add one import in different ways.
func dropRepeatedImports(syntax *ast.File) {
	seen := map[[2]string]bool{}
	isRepeat := func(spec ast.Spec) bool {
		imported := spec.(*ast.ImportSpec)
		key := [2]string{nameOf(imported), imported.Path.Value}
		if !seen[key] || imported.Path.Value == `"C"` {
			seen[key] = true
			return false
		}
		syntax.Imports = slices.DeleteFunc(syntax.Imports, func(other *ast.ImportSpec) bool { return other == imported })
		return true
	}
	syntax.Decls = slices.DeleteFunc(syntax.Decls, func(declaration ast.Decl) bool {
		imports, ok := declaration.(*ast.GenDecl)
		if !ok || imports.Tok != token.IMPORT || len(imports.Specs) == 0 {
			return false
		}
		imports.Specs = slices.DeleteFunc(imports.Specs, isRepeat)
		return len(imports.Specs) == 0
	})
}

// dropUnusedImports removes an import whose last use the fixes removed. No one fix can know that.
func dropUnusedImports(fset *token.FileSet, syntax *ast.File, importNames map[string]string) {
	for _, spec := range slices.Clone(syntax.Imports) {
		path, _ := strconv.Unquote(spec.Path.Value)
		written := spec.Name
		if written == nil {
			if importNames[path] == "" {
				continue
			}
			spec.Name = ast.NewIdent(importNames[path])
		}
		// UsesImport guesses the name from the path unless it is given, and looks at the first spec only.
		alone := *syntax
		alone.Imports = []*ast.ImportSpec{spec}
		used := astutil.UsesImport(&alone, path)
		if spec.Name = written; !used {
			astutil.DeleteNamedImport(fset, syntax, nameOf(spec), path)
		}
	}
}
