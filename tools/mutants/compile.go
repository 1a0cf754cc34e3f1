package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/astutil"
)

// compile checks the mutant's package, whose API no kind changes. It first settles, within
// their lines, the imports and variables that the change has left unused.
func (m *mutant) compile() error {
	syntax, errs := m.check()
	var repairs []edit
	for _, err := range errs {
		repair, ok := m.repair(syntax, err)
		if !ok {
			return err
		}
		repairs = append(repairs, repair)
	}
	if len(repairs) == 0 {
		return nil
	}
	m.content = apply(m.content, repairs)
	_, errs = m.check()
	return errors.Join(errs...)
}

func (m *mutant) check() (*ast.File, []error) {
	f := m.file
	syntax, err := parser.ParseFile(f.prog.fset, f.name, m.content, parser.SkipObjectResolution|parser.ParseComments)
	if err != nil {
		return nil, []error{err}
	}
	files := slices.Clone(f.pkg.Syntax)
	files[slices.Index(files, f.syntax)] = syntax
	var errs []error
	config := types.Config{Importer: f.prog, Sizes: f.pkg.TypesSizes, Error: func(err error) { errs = append(errs, err) }}
	if version := f.pkg.Module.GoVersion; version != "" {
		config.GoVersion = "go" + version
	}
	_, _ = config.Check(f.pkg.PkgPath, f.prog.fset, files, nil)
	return syntax, errs
}

// Import makes the program a types.Importer.
func (p *program) Import(path string) (*types.Package, error) {
	if pkg := p.imported[path]; pkg != nil {
		return pkg, nil
	}
	return nil, fmt.Errorf("the module does not use %s", path)
}

func (m *mutant) repair(syntax *ast.File, err error) (edit, bool) {
	var typeErr types.Error
	if !errors.As(err, &typeErr) || !strings.Contains(typeErr.Msg, "and not used") {
		return edit{}, false
	}
	offset := m.file.prog.fset.File(syntax.FileStart).Offset
	path, _ := astutil.PathEnclosingInterval(syntax, typeErr.Pos, typeErr.Pos)
	for _, node := range path {
		switch node := node.(type) {
		case *ast.ImportSpec:
			return edit{offset(node.Pos()), offset(node.Path.Pos()), "_ "}, true
		case *ast.AssignStmt, *ast.DeclStmt:
			if name, ok := path[0].(*ast.Ident); ok {
				return edit{offset(node.End()), offset(node.End()), "; _ = " + name.Name}, true
			}
		}
	}
	return edit{}, false
}
