package lower

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// foreignStatusKinds lists the kinds of other modules whose markers give them a status subresource,
// as far as this package or an import names them. No driver has their comments, so it reads their files.
func (s *summarizer) foreignStatusKinds() []string {
	kinds, seen := s.program.ForeignStatusKinds(), map[*types.TypeName]bool{}
	for ident, object := range s.Info.Uses {
		name, isType := object.(*types.TypeName)
		if !isType || seen[name] || name.Pkg() == nil || name.Pkg() == s.Package || name.IsAlias() || s.isInTest(ident) {
			continue
		}
		seen[name] = true
		kind, isList := framework.KindOf(name.Type())
		isUndecided := framework.IsKnown(kind) && !isList && s.program.KindFacts(kind).HasStatusSubresource == framework.Unknown
		if isUndecided && s.program.Decl(string(kind)) == nil && kind.Facts(s.markersInSource(name)...).HasStatusSubresource == framework.Yes {
			kinds = append(kinds, string(kind))
		}
	}
	slices.Sort(kinds)
	return kinds
}

func (s *summarizer) isInTest(node ast.Node) bool {
	return source.IsTest(s.Fset.File(node.Pos()).Name())
}

// markersInSource finds none where the build hides a dependency's files, as a sandbox or -trimpath does.
func (s *summarizer) markersInSource(name *types.TypeName) []string {
	file, err := parser.ParseFile(token.NewFileSet(), s.Fset.Position(name.Pos()).Filename, nil, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	for spec, after := range typeSpecs(file) {
		if spec.Name.Name == name.Name() {
			return markers(file, after, spec.Pos())
		}
	}
	return nil
}
