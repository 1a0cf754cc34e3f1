package rewrite

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/astutil"
)

// editor copies one file's text, but for the nodes that a rewrite replaces.
type editor struct {
	*analysis.Pass
	file    *ast.File
	source  string
	replace func(*editor, ast.Node) string
	seed    uint64
	changes int
	// to is the file being written, and moved the one in the new package.
	to, moved *destination

	// The rest describe the declaration at hand.
	origin  string
	random  *rand.Rand
	helpers []string
}

// destination is a file in the making. It imports only what its text turned out to use.
type destination struct {
	imports map[string]string
	unnamed []string
	pieces  []piece
	helpers int
}

func (d *destination) assemble(name, header string) File {
	lines := slices.Clone(d.unnamed)
	for _, local := range slices.Sorted(maps.Keys(d.imports)) {
		lines = append(lines, fmt.Sprintf("%s %q", local, d.imports[local]))
	}
	file := File{Name: name}
	head := piece{text: header + "\n\nimport (\n" + strings.Join(lines, "\n") + "\n)"}
	for _, p := range append([]piece{head}, d.pieces...) {
		file.Text += p.text + "\n"
		file.Origins = append(file.Origins, slices.Repeat([]string{p.origin}, strings.Count(p.text, "\n")+1)...)
	}
	return file
}

// importAs imports a package under a name that nothing shadows.
func (e *editor) importAs(path string) string {
	local := fmt.Sprintf("pkg%x", random(0, path).Uint32())
	e.to.imports[local] = path
	return local
}

// picks leaves one place in four alone, so that old and new forms meet.
func (e *editor) picks() bool { return e.random.IntN(4) > 0 }

func (e *editor) between(from, to token.Pos) string {
	return e.source[from-e.file.FileStart : to-e.file.FileStart]
}

// render returns the rewritten text of a node.
func (e *editor) render(root ast.Node) string {
	var text strings.Builder
	at := root.Pos()
	ast.Inspect(root, func(node ast.Node) bool {
		if node == nil {
			return false
		}
		if replacement := e.replacement(node); replacement != "" {
			text.WriteString(e.between(at, node.Pos()) + replacement)
			at = node.End()
			return false
		}
		if ident, ok := node.(*ast.Ident); ok {
			if imported, ok := e.TypesInfo.Uses[ident].(*types.PkgName); ok {
				e.to.imports[ident.Name] = imported.Imported().Path()
			}
		}
		return true
	})
	return text.String() + e.between(at, root.End())
}

func (e *editor) replacement(node ast.Node) string {
	if e.replace == nil {
		return ""
	}
	text := e.replace(e, node)
	if text != "" {
		e.changes++
	}
	return text
}

// statements renders a list with the comments that lie between two positions.
func (e *editor) statements(from token.Pos, list []ast.Stmt, to token.Pos) string {
	var text strings.Builder
	for _, statement := range list {
		text.WriteString(e.between(from, statement.Pos()) + e.render(statement))
		from = statement.End()
	}
	return text.String() + e.between(from, to)
}

// inside renders a block without its braces.
func (e *editor) inside(block *ast.BlockStmt) string {
	return e.statements(block.Lbrace+1, block.List, block.Rbrace)
}

// ancestors lists the nodes around one, the nearest first.
func (e *editor) ancestors(node ast.Node) []ast.Node {
	path, _ := astutil.PathEnclosingInterval(e.file, node.Pos(), node.End())
	return path[slices.Index(path, node)+1:]
}

// function returns the signature and the body of the innermost function around a node.
func (e *editor) function(node ast.Node) (*ast.FuncType, *ast.BlockStmt) {
	for _, outer := range e.ancestors(node) {
		switch outer := outer.(type) {
		case *ast.FuncLit:
			return outer.Type, outer.Body
		case *ast.FuncDecl:
			return outer.Type, outer.Body
		}
	}
	return nil, nil
}

// contains reports whether root holds a node of type N that matches. A nil test matches all.
func contains[N ast.Node](root ast.Node, matches func(N) bool) bool {
	for node := range ast.Preorder(root) {
		if typed, ok := node.(N); ok && (matches == nil || matches(typed)) {
			return true
		}
	}
	return false
}

func endsInReturn(list []ast.Stmt) bool {
	if len(list) == 0 {
		return false
	}
	_, ok := list[len(list)-1].(*ast.ReturnStmt)
	return ok
}

func hasNamedResults(signature *ast.FuncType) bool {
	return signature.Results.NumFields() > 0 && len(signature.Results.List[0].Names) > 0
}
