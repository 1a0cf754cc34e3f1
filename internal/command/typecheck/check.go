// Package typecheck turns the files of a package into types: whole for the user's own code,
// declarations alone for everything else.
package typecheck

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/command/load"
)

// File is the text of one Go file.
type File struct {
	Name    string
	Content []byte
}

// Checker checks packages that share one file set. It is safe for concurrent use.
type Checker struct {
	Fset  *token.FileSet
	Sizes types.Sizes
	// TypesOf returns the types of an import, or nil if it has none.
	TypesOf func(*load.Package) *types.Package
}

// Checked is a package that was checked with its function bodies.
type Checked struct {
	Types  *types.Package
	Syntax []*ast.File
	Info   *types.Info
	// SyntaxErr and TypeErr give the first error of their kind and count the others.
	SyntaxErr, TypeErr error
}

// Whole checks a package with its bodies and comments. Its types are usable despite errors.
func (c *Checker) Whole(pkg *load.Package, files []File) *Checked {
	checked := &Checked{Info: &types.Info{
		Types:        map[ast.Expr]types.TypeAndValue{},
		Instances:    map[*ast.Ident]types.Instance{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         map[*ast.Ident]types.Object{},
		Implicits:    map[ast.Node]types.Object{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		Scopes:       map[ast.Node]*types.Scope{},
		FileVersions: map[*ast.File]string{},
	}}
	checked.Syntax, checked.SyntaxErr = c.parse(files, parser.ParseComments)
	var typeErrors []error
	config := c.config(pkg, func(err error) {
		// A message that starts with a tab continues the one before it.
		if typeErr := (types.Error{}); !errors.As(err, &typeErr) || !strings.HasPrefix(typeErr.Msg, "\t") {
			typeErrors = append(typeErrors, err)
		}
	}, c.TypesOf)
	if pkg.Module != nil {
		config.GoVersion = pkg.Module.GoVersion
	}
	checked.Types = types.NewPackage(pkg.Path, pkg.Name)
	_ = types.NewChecker(config, c.Fset, checked.Types, checked.Info).Files(checked.Syntax)
	checked.TypeErr = firstOf(typeErrors)
	return checked
}

// Declarations checks an outline. It returns syntax errors only: an outline has type errors
// by design, and one that matters shows in an importer.
func (c *Checker) Declarations(pkg *load.Package, outline *Outline) (*types.Package, error) {
	standIns := map[*types.Package]bool{}
	config := c.config(pkg, func(error) {}, func(imported *load.Package) *types.Package {
		if outline.Needs[imported] {
			return c.TypesOf(imported)
		}
		empty := types.NewPackage(imported.Path, imported.Name)
		empty.MarkComplete()
		standIns[empty] = true
		return empty
	})
	config.IgnoreFuncBodies = true
	config.FakeImportC = true
	declared := types.NewPackage(pkg.Path, pkg.Name)
	_ = types.NewChecker(config, c.Fset, declared, nil).Files(outline.syntax)
	declared.SetImports(slices.DeleteFunc(declared.Imports(), func(p *types.Package) bool { return standIns[p] }))
	return declared, outline.syntaxErr
}

func (c *Checker) parse(files []File, mode parser.Mode) ([]*ast.File, error) {
	var syntax []*ast.File
	var syntaxErrors []error
	for _, file := range files {
		parsed, err := parser.ParseFile(c.Fset, file.Name, file.Content, mode|parser.SkipObjectResolution)
		if list := (scanner.ErrorList{}); errors.As(err, &list) && len(list) > 0 {
			// What follows a file's first syntax error is mostly its echo.
			err = list[0]
		}
		if err != nil {
			syntaxErrors = append(syntaxErrors, err)
		}
		syntax = append(syntax, parsed)
	}
	return syntax, firstOf(syntaxErrors)
}

func (c *Checker) config(pkg *load.Package, onError func(error), typesOf func(*load.Package) *types.Package) *types.Config {
	return &types.Config{Sizes: c.Sizes, Error: onError, Importer: importer{pkg, typesOf}}
}

type importer struct {
	from    *load.Package
	typesOf func(*load.Package) *types.Package
}

func (i importer) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	if imported := i.from.Imports[path]; imported != nil {
		if pkg := i.typesOf(imported); pkg != nil {
			return pkg, nil
		}
	}
	return nil, errors.New("it did not load")
}

func firstOf(all []error) error {
	switch len(all) {
	case 0:
		return nil
	case 1:
		return all[0]
	case 2:
		return fmt.Errorf("%w (and 1 more error)", all[0])
	}
	return fmt.Errorf("%w (and %d more errors)", all[0], len(all)-1)
}

// SuffersFromImports reports, for a package with a broken import below it, whether it has
// type errors or relies on a declaration that the import failed to make. The type checker is
// silent about the latter, and SSA cannot be built for it.
func (c *Checked) SuffersFromImports() bool {
	if c.TypeErr != nil {
		return true
	}
	seen := map[types.Object]bool{}
	for _, object := range c.Info.Uses {
		if object.Pkg() == nil || object.Pkg() == c.Types || seen[object] {
			continue
		}
		seen[object] = true
		if _, isBuiltin := object.(*types.Builtin); !isBuiltin && isInvalid(object.Type()) {
			return true
		}
	}
	return false
}

func isInvalid(t types.Type) bool {
	if _, isStruct := t.Underlying().(*types.Struct); isStruct {
		return false // a bad field matters only where it is used
	}
	return strings.Contains(types.TypeString(t.Underlying(), nil), types.Typ[types.Invalid].Name())
}
