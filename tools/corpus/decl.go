package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// span is a range of lines in a file. The zero span holds nothing.
type span struct {
	file        string
	first, last int
}

func (s span) holds(p place) bool { return p.File == s.file && s.first <= p.Line && p.Line <= s.last }

// reachedBy reports whether f has its place, or a related one, in s.
func (s span) reachedBy(f finding) bool {
	return s.holds(f.place) || slices.ContainsFunc(f.Related, s.holds)
}

// decl is a function, a method (named Type.Name) or a package variable.
type decl struct {
	name string
	span
}

// findDecl resolves a manifest's func. A bare name may be a method of several types,
// so the one at the row's lines wins.
func findDecl(root, file, name string, lines [2]int) (decl, error) {
	decls, err := parseDecls(root, file)
	if err != nil {
		return decl{}, err
	}
	decls = slices.DeleteFunc(decls, func(d decl) bool { return d.name != name && !strings.HasSuffix(d.name, "."+name) })
	if i := slices.IndexFunc(decls, func(d decl) bool { return d.first <= lines[1] && lines[0] <= d.last }); i >= 0 {
		return decls[i], nil
	}
	if len(decls) != 1 {
		return decl{}, fmt.Errorf("%s has %d declarations of %s, and none at lines %d-%d", file, len(decls), name, lines[0], lines[1])
	}
	return decls[0], nil
}

// followDecl finds d in another commit, where it may have moved within its package.
func followDecl(root string, d decl) (span, bool) {
	files := []string{d.file}
	entries, _ := os.ReadDir(filepath.Join(root, path.Dir(d.file)))
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			files = append(files, path.Join(path.Dir(d.file), name))
		}
	}
	for _, file := range files {
		decls, _ := parseDecls(root, file)
		if i := slices.IndexFunc(decls, func(other decl) bool { return other.name == d.name }); i >= 0 {
			return decls[i].span, true
		}
	}
	return span{}, false
}

func parseDecls(root, file string) ([]decl, error) {
	fset := token.NewFileSet()
	syntax, err := parser.ParseFile(fset, filepath.Join(root, file), nil, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	var decls []decl
	add := func(name string, node ast.Node) {
		first, last := fset.PositionFor(node.Pos(), false), fset.PositionFor(node.End(), false)
		decls = append(decls, decl{name, span{file, first.Line, last.Line}})
	}
	for _, d := range syntax.Decls {
		switch d := d.(type) {
		case *ast.FuncDecl:
			add(receiverPrefix(d)+d.Name.Name, d)
		case *ast.GenDecl:
			for _, spec := range d.Specs {
				if value, ok := spec.(*ast.ValueSpec); ok {
					for _, name := range value.Names {
						add(name.Name, value)
					}
				}
			}
		}
	}
	return decls, nil
}

func receiverPrefix(fn *ast.FuncDecl) string {
	if fn.Recv.NumFields() == 0 {
		return ""
	}
	// In *T[K] the first identifier is the type's name.
	for node := range ast.Preorder(fn.Recv.List[0].Type) {
		if name, ok := node.(*ast.Ident); ok {
			return name.Name + "."
		}
	}
	return ""
}
