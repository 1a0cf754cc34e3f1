package binaries

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Declared is what a binary has to know of one package that its lowered functions do not hold.
type Declared struct {
	Package string
	// Ignored lists the markers that controller-gen passes over.
	Grants, Ignored digest.Grants
	// Group is that of the package's kinds, if HasGroup.
	Group    string
	HasGroup bool
	// Named lists the kinds that a marker gives the name of their resource.
	Named []NamedKind
	// Registrars lists the other packages whose AddToScheme, or its like, this one mentions.
	Registrars []string
	// Events lists the first place at which each function records an event.
	Events []Event
}

// NamedKind is a kind with the name of its resource.
type NamedKind struct {
	Kind framework.Kind
	Name string
}

// Event is a call of a recorder in the function with the ID Func.
type Event struct {
	Recorder   framework.Link
	Func, Name string
	At         source.Position
}

// Link adds a package's own declarations to those of its imports. The result is sorted, and has each package once.
func Link(pass *analysis.Pass, unit *ir.Unit, imported []Declared) []Declared {
	all := slices.Clone(imported)
	if own := declare(pass, unit); own.HasGroup || len(own.Grants)+len(own.Ignored)+len(own.Named)+len(own.Registrars)+len(own.Events) > 0 {
		all = append(all, own)
	}
	slices.SortFunc(all, func(a, b Declared) int { return cmp.Compare(a.Package, b.Package) })
	return slices.CompactFunc(all, func(a, b Declared) bool { return a.Package == b.Package })
}

func declare(pass *analysis.Pass, unit *ir.Unit) Declared {
	d := Declared{Package: pass.Pkg.Path()}
	for _, file := range pass.Files {
		if !source.IsTest(pass.Fset.File(file.FileStart).Name()) {
			d.readMarkers(pass, file)
			for _, decl := range file.Decls {
				d.readUses(pass, decl)
			}
		}
	}
	for _, decl := range unit.Decls {
		if name := framework.ResourcePath(decl.Markers); name != "" {
			d.Named = append(d.Named, NamedKind{decl.Type.Kind, name})
		}
	}
	return d
}

func (d *Declared) readMarkers(pass *analysis.Pass, file *ast.File) {
	for _, group := range file.Comments {
		for _, comment := range group.List {
			marker, ok := strings.CutPrefix(strings.TrimSpace(strings.TrimPrefix(comment.Text, "//")), "+")
			if !ok {
				continue
			}
			if name, ok := framework.ParseGroup(marker); ok {
				d.Group, d.HasGroup = name, true
			}
			grant, ok := framework.ParseGrant(marker)
			if placed := (digest.Grant{Grant: grant, At: source.At(pass.Fset, comment.Pos())}); ok && standsFree(file, group) {
				d.Grants = append(d.Grants, placed)
			} else if ok {
				d.Ignored = append(d.Ignored, placed)
			}
		}
	}
}

// standsFree reports whether a comment is no part of a declaration. Only then does controller-gen take it to speak of the package.
func standsFree(file *ast.File, group *ast.CommentGroup) bool {
	return !slices.ContainsFunc(file.Decls, func(decl ast.Decl) bool {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			return decl.Doc == group || decl.Pos() < group.Pos() && group.Pos() < decl.End()
		case *ast.GenDecl:
			return decl.Doc == group
		}
		return false
	})
}

func (d *Declared) readUses(pass *analysis.Pass, decl ast.Decl) {
	ast.Inspect(decl, func(node ast.Node) bool {
		selector, ok := node.(*ast.SelectorExpr)
		if !ok {
			return true
		}
		used := pass.TypesInfo.Uses[selector.Sel]
		if used == nil || used.Pkg() == nil || used.Pkg() == pass.Pkg {
			return true
		}
		if method, ok := used.(*types.Func); ok && framework.RecorderOf(method) != framework.NoLink {
			d.addEvent(pass, decl, selector.Sel, framework.RecorderOf(method))
		}
		_, isType := used.(*types.TypeName)
		if path := used.Pkg().Path(); !isType && framework.IsRegistrar(used) && !slices.Contains(d.Registrars, path) {
			d.Registrars = append(d.Registrars, path)
		}
		return true
	})
}

func (d *Declared) addEvent(pass *analysis.Pass, decl ast.Decl, method *ast.Ident, recorder framework.Link) {
	function, ok := decl.(*ast.FuncDecl)
	if !ok {
		return
	}
	fn, ok := pass.TypesInfo.Defs[function.Name].(*types.Func)
	if ok && !slices.ContainsFunc(d.Events, func(event Event) bool { return event.Func == fn.FullName() && event.Recorder == recorder }) {
		d.Events = append(d.Events, Event{recorder, fn.FullName(), method.Name, source.At(pass.Fset, method.Pos())})
	}
}
