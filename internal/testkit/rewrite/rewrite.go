// Package rewrite changes the form of Go code and keeps its meaning. Tests use it to show that
// findings do not depend on how a controller happens to be written.
package rewrite

import (
	"fmt"
	"go/ast"
	"hash/fnv"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Rewrite is one way of changing code.
type Rewrite struct {
	Name string
	// Merges says that several findings in one branch may become one at the call that replaces it.
	Merges bool

	// replace returns the new text of a node, or "" to keep the node and go on to its children.
	replace  func(*editor, ast.Node) string
	shuffles bool
}

// All lists the rewrites.
var All = []Rewrite{
	{Name: "rename", replace: (*editor).rename},
	{Name: "helper", replace: (*editor).moveToHelper, Merges: true},
	{Name: "package", replace: (*editor).moveToPackage, Merges: true},
	{Name: "invert", replace: (*editor).invert},
	{Name: "switch", replace: (*editor).toSwitch},
	{Name: "results", replace: (*editor).nameResults},
	{Name: "wrap", replace: (*editor).wrapError},
	{Name: "reorder", shuffles: true},
}

// Unchanged only lays a package out as the rewrites do.
var Unchanged = Rewrite{Name: "unchanged"}

// File is a rewritten file, or a new one.
type File struct {
	Name, Text string
	// Origins names, for each line, the declaration of the original that it came from.
	Origins []string
	// Changes counts the places that were rewritten.
	Changes int
}

// piece is the new text of one declaration, with the helpers that were taken out of it.
type piece struct{ origin, text string }

// Apply rewrites a package. The seed chooses the places, the names and the order.
func (r Rewrite) Apply(pass *analysis.Pass, seed uint64) ([]File, error) {
	var files []File
	moved := &destination{imports: map[string]string{}}
	for _, syntax := range pass.Files {
		name := pass.Fset.File(syntax.FileStart).Name()
		source, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		e := &editor{Pass: pass, file: syntax, source: string(source), seed: seed, moved: moved}
		e.to = &destination{imports: map[string]string{}}
		e.rewriteDeclarations(r, filepath.Base(name))
		if pieces := e.to.pieces; r.shuffles && len(pieces) > 1 {
			random(seed, filepath.Base(name)).Shuffle(len(pieces), func(i, j int) { pieces[i], pieces[j] = pieces[j], pieces[i] })
			e.changes++
		}
		file := e.to.assemble(name, e.between(syntax.FileStart, syntax.Name.End()))
		file.Changes = e.changes
		files = append(files, file)
	}
	if len(moved.pieces) > 0 {
		files = append(files, moved.assemble(filepath.Join(filepath.Dir(files[0].Name), movedPackage, "moved.go"), "package "+movedPackage))
	}
	return files, nil
}

// random gives each declaration numbers of its own, so that a new fixture leaves the others' rewrites alone.
func random(seed uint64, name string) *rand.Rand {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	return rand.New(rand.NewPCG(seed, hash.Sum64()))
}

func (e *editor) rewriteDeclarations(r Rewrite, fileName string) {
	start := e.file.Name.End()
	for _, spec := range e.file.Imports {
		if spec.Name != nil && (spec.Name.Name == "_" || spec.Name.Name == ".") {
			e.to.unnamed = append(e.to.unnamed, e.between(spec.Pos(), spec.End()))
		}
	}
	for _, decl := range e.file.Decls {
		// The text before a declaration holds its hints, its markers and its suppressions.
		before := e.between(start, decl.Pos())
		start = decl.End()
		name := declaredName(decl)
		if name == "" {
			continue
		}
		e.origin = fmt.Sprintf("%s/%s %s", e.Pkg.Path(), fileName, name)
		e.random, e.helpers = random(e.seed, e.origin), nil
		e.replace = r.replace
		text := before + e.render(decl)
		e.to.pieces = append(e.to.pieces, piece{e.origin, strings.Join(append([]string{text}, e.helpers...), "\n\n")})
	}
}

// declaredName is empty for imports.
func declaredName(decl ast.Decl) string {
	name := ""
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if name = decl.Name.Name; decl.Recv != nil {
			name = firstIdent(decl.Recv.List[0].Type) + "." + name
		}
	case *ast.GenDecl:
		if len(decl.Specs) > 0 {
			if _, isImport := decl.Specs[0].(*ast.ImportSpec); !isImport {
				name = firstIdent(decl.Specs[0])
			}
		}
	}
	return name
}

func firstIdent(root ast.Node) string {
	for node := range ast.Preorder(root) {
		if ident, ok := node.(*ast.Ident); ok {
			return ident.Name
		}
	}
	return ""
}
