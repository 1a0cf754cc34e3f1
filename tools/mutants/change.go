package main

import (
	"bytes"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strconv"
	"strings"
)

// change is a bug, as edits of one file.
type change struct {
	site
	// subject is the node that the bug is about. Its place names the mutant.
	subject ast.Node
	edits   []edit
	dropped []permission
}

// edit replaces the bytes from start up to end.
type edit struct {
	start, end int
	text       string
}

func (s site) change(subject ast.Node) *change { return &change{site: s, subject: subject} }

// replace indents the further lines of text like the line that holds start.
func (c *change) replace(start, end token.Pos, text string) *change {
	from := c.tokens.Offset(start)
	line := c.content[bytes.LastIndexByte(c.content[:from], '\n')+1:]
	indent := line[:len(line)-len(bytes.TrimLeft(line, " \t"))]
	c.edits = append(c.edits, edit{from, c.tokens.Offset(end), strings.ReplaceAll(text, "\n", "\n"+string(indent))})
	return c
}

func (c *change) insert(at token.Pos, text string) *change { return c.replace(at, at, text) }

// remove drops a statement or an element of a list, with its comma, and with its lines if it has them to itself.
func (c *change) remove(node ast.Node) *change {
	start, end := c.tokens.Offset(node.Pos()), c.tokens.Offset(node.End())
	if c.content[end] == ',' {
		end++
	}
	if before := bytes.TrimRight(c.content[:start], " \t"); bytes.HasSuffix(before, []byte("\n")) && c.content[end] == '\n' {
		start, end = len(before), end+1
	}
	c.edits = append(c.edits, edit{start, end, ""})
	return c
}

// pkgName returns the name by which the site knows a package, and imports the package if there is none.
func (c *change) pkgName(importPath string) string {
	lookUp := func(name string) types.Object {
		_, object := c.pkg.Types.Scope().Innermost(c.Node().Pos()).LookupParent(name, c.Node().Pos())
		return object
	}
	for _, spec := range c.syntax.Imports {
		if name := c.pkg.TypesInfo.PkgNameOf(spec); name != nil && name.Imported().Path() == importPath && lookUp(name.Name()) == name {
			return name.Name()
		}
	}
	name, spec := path.Base(importPath), strconv.Quote(importPath)
	if lookUp(name) != nil {
		name += "pkg"
		spec = name + " " + spec
	}
	if imports, ok := c.syntax.Decls[0].(*ast.GenDecl); ok && imports.Tok == token.IMPORT && imports.Rparen.IsValid() {
		c.insert(imports.Rparen, "\t"+spec+"\n")
	} else {
		c.insert(c.syntax.Name.End(), "\n\nimport "+spec)
	}
	return name
}

// apply sorts the edits, which must not overlap, and makes them.
func apply(content []byte, edits []edit) []byte {
	slices.SortStableFunc(edits, func(a, b edit) int { return a.start - b.start })
	var changed []byte
	done := 0
	for _, e := range edits {
		changed = append(append(changed, content[done:e.start]...), e.text...)
		done = e.end
	}
	return append(changed, content[done:]...)
}
