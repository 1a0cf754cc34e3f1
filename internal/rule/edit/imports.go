package edit

import (
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strconv"
	"strings"
)

// Member writes a package's member by the file's own name for the package. If the file has none
// that is visible at the position, it imports the package, under name if that is free.
func (e *Editor) Member(importPath, name, member string) string {
	if qualifier := e.importName(importPath, name); qualifier != "" {
		return qualifier + "." + member
	}
	return member
}

// importName is empty for the package itself and for a dot import.
func (e *Editor) importName(importPath, name string) string {
	if e.syntax == nil || importPath == e.pass.Pkg.Path() {
		return ""
	}
	for _, spec := range e.syntax.Imports {
		switch imported := e.pass.TypesInfo.PkgNameOf(spec); {
		case imported == nil || imported.Imported().Path() != importPath:
		case imported.Name() == ".":
			return ""
		case e.Lookup(imported.Name(), e.pos) == imported:
			return imported.Name()
		}
	}
	if e.added[importPath] == "" {
		e.added[importPath] = e.Fresh(name)
		e.addImport(importPath, e.added[importPath])
	}
	return e.added[importPath]
}

// addImport puts an import in its sorted place in the group whose paths are most like it.
func (e *Editor) addImport(importPath, name string) {
	text := strconv.Quote(importPath)
	if name != path.Base(importPath) {
		text = name + " " + text
	}
	var nearest *ast.ImportSpec
	for _, spec := range e.syntax.Imports {
		if !e.Parent(spec).(*ast.GenDecl).Lparen.IsValid() || !e.startsLine(spec.Pos()) || !e.endsLine(spec.End()) {
			continue
		}
		if nearest == nil {
			nearest = spec
		}
		if lead := likeness(pathOf(spec), importPath) - likeness(pathOf(nearest), importPath); lead > 0 || lead == 0 && pathOf(spec) < importPath {
			nearest = spec
		}
	}
	if nearest == nil {
		at := e.nextLine(e.syntax.Name.End())
		e.splice(at, at, "\nimport "+text+"\n")
		return
	}
	at, gap := e.nextLine(nearest.End()), ""
	if isStandard(importPath) != isStandard(pathOf(nearest)) {
		gap = "\n"
	}
	switch {
	case gap != "" && isStandard(importPath):
		at = e.nextLine(e.Parent(nearest).(*ast.GenDecl).Lparen)
		e.splice(at, at, "\t"+text+"\n\n")
		return
	case gap != "":
		at = e.lineStart(e.Parent(nearest).(*ast.GenDecl).Rparen)
	case importPath < pathOf(nearest) && nearest.Doc != nil:
		at = e.lineStart(nearest.Doc.Pos())
	case importPath < pathOf(nearest):
		at = e.lineStart(nearest.Pos())
	}
	e.splice(at, at, gap+"\t"+text+"\n")
}

func (e *Editor) dropImport(unused *types.PkgName) {
	at := slices.IndexFunc(e.syntax.Imports, func(spec *ast.ImportSpec) bool { return e.pass.TypesInfo.PkgNameOf(spec) == unused })
	var node ast.Node = e.syntax.Imports[at]
	if declaration := e.Parent(node).(*ast.GenDecl); len(declaration.Specs) == 1 {
		node = declaration
	}
	from, to := node.Pos(), node.End()
	if e.startsLine(from) && e.endsLine(to) {
		from, to = e.lineStart(from), e.nextLine(to)
		// A group that ends with its only import takes a blank line along.
		before, after := e.lineAt(from-1), e.lineAt(to)
		if after == "" && (before == "" || strings.HasSuffix(before, "(")) {
			to = e.nextLine(to)
		} else if before == "" && after == ")" {
			from = e.lineStart(from - 1)
		}
	}
	e.splice(from, to, "")
}

func (e *Editor) lineAt(pos token.Pos) string {
	return strings.TrimSpace(e.between(e.lineStart(pos), e.nextLine(pos)))
}

func pathOf(spec *ast.ImportSpec) string {
	importPath, _ := strconv.Unquote(spec.Path.Value)
	return importPath
}

func isStandard(importPath string) bool {
	first, _, _ := strings.Cut(importPath, "/")
	return !strings.Contains(first, ".")
}

// likeness is the length of the common start of two paths, and less if only one is of the standard library.
func likeness(a, b string) int {
	if isStandard(a) != isStandard(b) {
		return -1
	}
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

// InsertBelowImports adds a line that stands apart from the file's imports and from its next declaration.
func (e *Editor) InsertBelowImports(line string) {
	if e.syntax == nil {
		return
	}
	end := e.syntax.Name.End()
	for _, decl := range e.syntax.Decls {
		if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.IMPORT {
			end = group.End()
		}
	}
	e.splice(e.nextLine(end), e.nextLine(end), "\n"+line+"\n")
}
