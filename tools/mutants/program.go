package main

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/packages"
)

// program is a module's syntax and types. It owes nothing to the linter, whose blind spots must not choose the sites.
type program struct {
	fset *token.FileSet
	// imported has every package that was loaded, by its path.
	imported map[string]*types.Package
	// files and decls are in the order of the source.
	files   []*file
	decls   []*decl
	declOf  map[types.Object]*decl
	methods map[string][]*decl
	// started is the code that a main package reaches, and passes the part of it that a pass runs.
	started, passes declSet
}

// file is one of the module's Go files.
type file struct {
	prog   *program
	pkg    *packages.Package
	syntax *ast.File
	tokens *token.File
	// name is relative to the module's folder, with forward slashes.
	name    string
	content []byte
}

// line ignores //line directives, as the linter does.
func (f *file) line(at token.Pos) int { return f.tokens.PositionFor(at, false).Line }

// decl is a function or a package's variable.
type decl struct {
	*file
	object types.Object
	root   inspector.Cursor
	uses   []*decl
}

func load(ctx context.Context, dir string) (*program, error) {
	p := &program{fset: token.NewFileSet(), imported: map[string]*types.Package{}, declOf: map[types.Object]*decl{}, methods: map[string][]*decl{}}
	ownName := func(path string) (string, bool) {
		name, isInside := strings.CutPrefix(filepath.ToSlash(path), filepath.ToSlash(dir)+"/")
		return name, isInside && !strings.HasPrefix(name, "vendor/")
	}
	config := &packages.Config{Context: ctx, Dir: dir, Fset: p.fset, Mode: packages.LoadAllSyntax | packages.NeedModule}
	// Export data would take a build. Declarations alone are far cheaper, and the errors that this causes in dependencies are not read.
	config.ParseFile = func(fset *token.FileSet, path string, content []byte) (*ast.File, error) {
		if _, isOwn := ownName(path); isOwn {
			return parser.ParseFile(fset, path, content, parser.SkipObjectResolution|parser.ParseComments)
		}
		syntax, err := parser.ParseFile(fset, path, content, parser.SkipObjectResolution)
		if err == nil {
			dropBodies(syntax)
		}
		return syntax, err
	}
	roots, err := packages.Load(config, "./...", slogPath)
	if err != nil {
		return nil, err
	}
	for pkg := range packages.Postorder(roots) {
		p.imported[pkg.PkgPath] = pkg.Types
		isOwn := pkg.Module != nil && pkg.Module.Main
		if len(pkg.Errors) > 0 && (isOwn || len(pkg.GoFiles) == 0) {
			return nil, fmt.Errorf("%s does not load: %w", pkg.PkgPath, pkg.Errors[0])
		}
		if !isOwn {
			// The module's packages are kept until its last mutant is scored, and hold on to these.
			pkg.Syntax, pkg.TypesInfo, pkg.Errors, pkg.TypeErrors = nil, nil, nil, nil
			continue
		}
		for _, syntax := range pkg.Syntax {
			f := &file{prog: p, pkg: pkg, syntax: syntax, tokens: p.fset.File(syntax.FileStart)}
			// cgo's output lies elsewhere.
			var isInside bool
			if f.name, isInside = ownName(f.tokens.Name()); !isInside {
				continue
			}
			if f.content, err = os.ReadFile(f.tokens.Name()); err != nil {
				return nil, err
			}
			p.files = append(p.files, f)
			p.addDecls(f)
		}
	}
	if len(p.decls) == 0 {
		return nil, errors.New("the module has no Go code")
	}
	p.link()
	return p, nil
}

func dropBodies(syntax *ast.File) {
	for _, d := range syntax.Decls {
		if fn, ok := d.(*ast.FuncDecl); ok {
			fn.Body = nil
		}
	}
}

func (p *program) addDecls(f *file) {
	add := func(name *ast.Ident, root inspector.Cursor) *decl {
		d := &decl{file: f, object: f.pkg.TypesInfo.Defs[name], root: root}
		p.decls, p.declOf[d.object] = append(p.decls, d), d
		return d
	}
	kinds := []ast.Node{(*ast.FuncDecl)(nil), (*ast.ValueSpec)(nil)}
	inspector.New([]*ast.File{f.syntax}).Root().Inspect(kinds, func(c inspector.Cursor) bool {
		switch node := c.Node().(type) {
		case *ast.FuncDecl:
			if d := add(node.Name, c); node.Recv != nil {
				p.methods[node.Name.Name] = append(p.methods[node.Name.Name], d)
			}
		case *ast.ValueSpec:
			if d := add(node.Names[0], c); len(node.Names) > 1 {
				for _, name := range node.Names[1:] {
					p.declOf[f.pkg.TypesInfo.Defs[name]] = d
				}
			}
		}
		return false
	})
}

// mutants returns every mutant of a kind, compiled or not.
func (p *program) mutants(repo string, k *kind) (all []*mutant) {
	if k.plantInComments != nil {
		for _, planted := range k.plantInComments(p) {
			all = append(all, newMutant(repo, k, planted))
		}
		return all
	}
	scope := p.passes
	if k.isWiring {
		scope = p.started
	}
	for _, d := range p.decls {
		if !scope[d] || ast.IsGenerated(d.syntax) {
			continue
		}
		for c := range d.root.Preorder() {
			if planted := k.plant(site{d, c}); planted != nil {
				all = append(all, newMutant(repo, k, planted))
			}
		}
	}
	return all
}
