package typecheck

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"

	"github.com/reconcilelint/reconcilelint/internal/command/load"
)

// Outline is a package cut down to what decides the types that its importers can see.
type Outline struct {
	syntax    []*ast.File
	syntaxErr error
	// Needs holds the imports that this mentions. Any other is never loaded, nor is anything below it.
	Needs map[*load.Package]bool
}

// Outline keeps, of a package's Hollow files, the exported declarations and those that they lead to.
func (c *Checker) Outline(pkg *load.Package, files []File) *Outline {
	o := &Outline{Needs: map[*load.Package]bool{}}
	o.syntax, o.syntaxErr = c.parse(files, 0)
	p := &pruner{hidden: map[string][]*declaration{}}
	declarations, qualifiers := make([][]declaration, len(o.syntax)), make([]map[string]bool, len(o.syntax))
	for i, file := range o.syntax {
		qualifiers[i] = map[string]bool{}
		declarations[i] = p.index(file, qualifiers[i])
	}
	p.keepMentioned()
	for i, file := range o.syntax {
		file.Decls = slices.Delete(file.Decls, 0, len(file.Decls))
		for _, d := range declarations[i] {
			if d.isKept {
				file.Decls = append(file.Decls, d.Decl)
			}
		}
		o.addNeeds(pkg, file, qualifiers[i])
	}
	return o
}

func (o *Outline) addNeeds(pkg *load.Package, file *ast.File, qualifiers map[string]bool) {
	for _, spec := range file.Imports {
		path, _ := strconv.Unquote(spec.Path.Value)
		imported := pkg.Imports[path]
		if imported == nil {
			continue
		}
		qualifier := imported.Name
		if spec.Name != nil {
			qualifier = spec.Name.Name
		}
		if qualifier == "." || qualifiers[qualifier] {
			o.Needs[imported] = true
		}
	}
}

type declaration struct {
	ast.Decl
	isKept bool
	// qualifiers holds the names that stand before a dot in what is kept of its file.
	qualifiers map[string]bool
}

// pruner finds the declarations that the exported ones lead to. It goes by names, so it may keep too many.
type pruner struct {
	// hidden holds the declarations of each name that nothing has mentioned yet. A method goes with its receiver.
	hidden  map[string][]*declaration
	pending []*declaration
}

func (p *pruner) index(file *ast.File, qualifiers map[string]bool) []declaration {
	declarations := make([]declaration, len(file.Decls))
	for i, decl := range file.Decls {
		d := &declarations[i]
		d.Decl, d.qualifiers = decl, qualifiers
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			p.declare(ownerOf(decl), d)
			blankParameters(decl)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				p.indexSpec(spec, d)
			}
		}
	}
	return declarations
}

func (p *pruner) indexSpec(spec ast.Spec, d *declaration) {
	switch spec := spec.(type) {
	case *ast.ImportSpec:
		d.isKept = true
	case *ast.ValueSpec:
		for _, name := range spec.Names {
			p.declare(name.Name, d)
		}
	case *ast.TypeSpec:
		// An alias may be the receiver of another type's methods.
		if p.declare(spec.Name.Name, d); spec.Assign.IsValid() {
			p.keep(d)
		}
	}
}

func (p *pruner) declare(name string, d *declaration) {
	if token.IsExported(name) {
		p.keep(d)
	} else if name != "_" {
		p.hidden[name] = append(p.hidden[name], d)
	}
}

func (p *pruner) keep(d *declaration) {
	if !d.isKept {
		d.isKept, p.pending = true, append(p.pending, d)
	}
}

func (p *pruner) keepMentioned() {
	for i := 0; i < len(p.pending); i++ {
		d := p.pending[i]
		ast.Inspect(d.Decl, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.SelectorExpr:
				if qualifier, ok := node.X.(*ast.Ident); ok {
					d.qualifiers[qualifier.Name] = true
				}
			case *ast.Ident:
				if mentioned, ok := p.hidden[node.Name]; ok {
					delete(p.hidden, node.Name)
					for _, other := range mentioned {
						p.keep(other)
					}
				}
			}
			return true
		})
	}
}

// ownerOf returns the name of a function, or that of a method's receiver type.
func ownerOf(fn *ast.FuncDecl) string {
	if fn.Recv.NumFields() > 0 {
		for node := range ast.Preorder(fn.Recv.List[0].Type) {
			if name, ok := node.(*ast.Ident); ok {
				return name.Name
			}
		}
	}
	return fn.Name.Name
}

// blankParameters spares the type checker a table of names for each function, which the types would keep alive.
func blankParameters(fn *ast.FuncDecl) {
	for _, list := range []*ast.FieldList{fn.Recv, fn.Type.Params, fn.Type.Results} {
		for i := 0; list != nil && i < len(list.List); i++ {
			for _, name := range list.List[i].Names {
				name.Name = "_"
			}
		}
	}
}
