package lower

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"
)

func (s *summarizer) buildSSA(files []*ast.File) *ssa.Package {
	program := ssa.NewProgram(s.Fset, ssa.BuildSerially|ssa.BareInits)
	used := s.usedMembers()
	for _, imported := range s.Package.Imports() {
		declareOnly(program, imported, used[imported])
	}
	pkg := program.CreatePackage(s.Package, files, s.Info, false)
	pkg.Build()
	return pkg
}

// usedMembers lists the functions and variables of each import that the package names.
func (s *summarizer) usedMembers() map[*types.Package][]types.Object {
	used, seen := map[*types.Package][]types.Object{}, map[types.Object]bool{}
	for _, object := range s.Info.Uses {
		switch object.(type) {
		case *types.Func, *types.Var:
			if pkg := object.Pkg(); pkg != nil && pkg != s.Package && !seen[object] {
				if seen[object] = true; pkg.Scope().Lookup(object.Name()) == object {
					used[pkg] = append(used[pkg], object)
				}
			}
		}
	}
	return used
}

// declareOnly adds an import to the program with the given members alone; SSA makes methods on demand.
// Given no files it would make every member, which for the Kubernetes API costs more than the package itself.
// The members are listed as constants because SSA then takes each from its type information.
func declareOnly(program *ssa.Program, imported *types.Package, members []types.Object) {
	info, spec := &types.Info{Defs: map[*ast.Ident]types.Object{}}, new(ast.ValueSpec)
	for _, member := range members {
		name := ast.NewIdent(member.Name())
		info.Defs[name], spec.Names = member, append(spec.Names, name)
	}
	listing := &ast.File{Decls: []ast.Decl{&ast.GenDecl{Tok: token.CONST, Specs: []ast.Spec{spec}}}}
	program.CreatePackage(imported, []*ast.File{listing}, info, true)
}
