package lower

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// declarations describes the package's API types and its hand-written concrete types.
func (s *summarizer) declarations(files []*ast.File) []*ir.Decl {
	var decls []*ir.Decl
	for _, file := range files {
		if source.IsTest(s.nameOf(file)) {
			continue
		}
		written := source.IsHandWritten(s.nameOf(file), file)
		for spec, after := range typeSpecs(file) {
			named, ok := s.Info.Defs[spec.Name].Type().(*types.Named)
			if !ok || spec.Assign.IsValid() || types.IsInterface(named) {
				continue
			}
			if kind := s.types.convert(named).Kind; written || kind != "" {
				declared := s.declaration(named)
				declared.Defaults = fieldDefaults(spec)
				if kind != "" {
					declared.Markers = markers(file, after, spec.Pos())
				}
				decls = append(decls, declared)
			}
		}
	}
	return decls
}

func (s *summarizer) declaration(named *types.Named) *ir.Decl {
	decl := &ir.Decl{Type: s.types.convert(named)}
	for method := range named.Methods() {
		decl.Methods = append(decl.Methods, ir.Method{Name: method.Name(), Func: method.FullName()})
	}
	slices.SortFunc(decl.Methods, func(a, b ir.Method) int { return strings.Compare(a.Name, b.Name) })
	if len(decl.Methods) > 0 {
		for _, selection := range typeutil.IntuitiveMethodSet(named, nil) {
			decl.Keys = append(decl.Keys, methodKey(selection.Obj().(*types.Func), false))
		}
		slices.Sort(decl.Keys)
	}
	fields, ok := named.Underlying().(*types.Struct)
	if !ok {
		return decl
	}
	for field := range fields.Fields() {
		decl.HoldsDelay = decl.HoldsDelay || framework.TypeName(field.Type()) == framework.DurationType
		if field.Embedded() {
			decl.Embedded = append(decl.Embedded, ir.Embedded{Field: field.Name(), Type: s.types.convert(field.Type())})
		}
		if name := framework.TypeName(field.Type()); s.program.Decl(name) != nil && (field.Exported() || field.Embedded()) {
			decl.Mentions = append(decl.Mentions, name)
		}
	}
	return decl
}

func fieldDefaults(spec *ast.TypeSpec) (defaults []ir.FieldDefault) {
	fields, ok := spec.Type.(*ast.StructType)
	if !ok {
		return nil
	}
	for _, field := range fields.Fields.List {
		for line := range strings.Lines(field.Doc.Text()) {
			if text, isDefault := framework.DefaultIn(line); isDefault && len(field.Names) == 1 {
				defaults = append(defaults, ir.FieldDefault{Name: field.Names[0].Name, Text: text})
			}
		}
	}
	return defaults
}

// aliased names the types that importers can use through this package without importing their own.
func (s *summarizer) aliased() (names []string) {
	scope := s.Package.Scope()
	for _, name := range scope.Names() {
		if alias, ok := scope.Lookup(name).(*types.TypeName); ok && alias.IsAlias() && alias.Exported() {
			names = append(names, framework.TypeName(alias.Type()))
		}
	}
	return names
}
