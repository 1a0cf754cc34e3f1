// Package lower lowers a package's functions to the form that crosses packages.
package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// Input is one type-checked package.
type Input struct {
	Fset    *token.FileSet
	Files   []*ast.File
	Package *types.Package
	Info    *types.Info
	// Module is the path of the package's module, if all of that is analysed.
	Module string
	// Hints holds the user's hints on functions of other modules.
	Hints Hints
	// Note tells the user of something in the source that has no effect.
	Note func(at source.Position, message string)
	// Contain runs work, and keeps a panic to the named function.
	Contain func(name string, at source.Position, work func())
}

// summarizer holds what the functions of one package share while they are lowered.
type summarizer struct {
	Input
	program  *ir.Program
	unit     *ir.Unit
	types    typeTable
	sites    map[token.Pos]callSite
	meanings map[calleeKey]*classified
	lowered  map[*ssa.Function]bool
	pending  []*ssa.Function
}

// Summarize lowers a package and adds it to program, which holds what its imports carry.
// Test files are left out, and generated files are known by their signatures alone.
func Summarize(input Input, program *ir.Program) *ir.Unit {
	s := &summarizer{
		Input: input, program: program, unit: &ir.Unit{Path: input.Package.Path()},
		meanings: map[calleeKey]*classified{}, lowered: map[*ssa.Function]bool{},
	}
	written, files := s.splitFiles()
	s.unit.Hints = s.readHints(written)
	s.unit.Decls, s.unit.Aliased = s.declarations(files), s.aliased()
	s.unit.ForeignStatusKinds = s.foreignStatusKinds()
	program.Add(s.unit, 0)
	if len(written) == 0 {
		return s.unit
	}
	s.sites = callSites(written)
	s.lowerPackage(s.buildSSA(files), written)
	program.Add(s.unit, 0)
	noteInformerFields(s.unit, program)
	deriveTraits(s.unit, program)
	noteShuffles(s.unit, program)
	return s.unit
}

// splitFiles returns the hand-written files, and all files with the bodies of the others removed.
func (s *summarizer) splitFiles() (written, all []*ast.File) {
	for _, file := range s.Files {
		if source.IsHandWritten(s.nameOf(file), file) {
			written = append(written, file)
			all = append(all, file)
			continue
		}
		stripped := *file
		stripped.Decls = slices.Clone(file.Decls)
		for i, decl := range stripped.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok {
				header := *fn
				header.Body = nil
				stripped.Decls[i] = &header
			}
		}
		all = append(all, &stripped)
	}
	return written, all
}

func (s *summarizer) nameOf(file *ast.File) string { return source.At(s.Fset, file.Package).File }

func (s *summarizer) lowerPackage(pkg *ssa.Package, written []*ast.File) {
	for _, file := range written {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok && decl.Body != nil && decl.Name.Name != "_" {
				s.need(pkg.Prog.FuncValue(s.Info.Defs[decl.Name].(*types.Func)))
			}
		}
	}
	s.contain(pkg.Func("init"), func() { s.lowerInitializers(pkg) })
	for i := 0; i < len(s.pending); i++ {
		fn := s.pending[i]
		s.contain(fn, func() { s.unit.Funcs = append(s.unit.Funcs, s.lower(fn)) })
	}
}

// need queues a function that has a body here: a declaration, a literal or a wrapper.
func (s *summarizer) need(fn *ssa.Function) {
	if fn != nil && len(fn.Blocks) > 0 && !s.lowered[fn] {
		s.lowered[fn] = true
		s.pending = append(s.pending, fn)
	}
}

func (s *summarizer) contain(fn *ssa.Function, work func()) {
	s.Contain(fn.Name(), source.At(s.Fset, fn.Pos()), work)
}

func (s *summarizer) isFirstParty(pkg *types.Package) bool {
	if pkg == nil {
		return false
	}
	_, inView := s.program.Hops(pkg.Path())
	return inView || pkg.Path() == s.Module || strings.HasPrefix(pkg.Path(), s.Module+"/")
}

// funcID is the name by which every package refers to fn.
func funcID(fn *ssa.Function) string {
	if origin := fn.Origin(); origin != nil {
		fn = origin
	}
	if parent := fn.Parent(); parent != nil {
		return funcID(parent) + fn.Name()[strings.LastIndexByte(fn.Name(), '$'):]
	}
	if object, ok := fn.Object().(*types.Func); ok && !strings.ContainsAny(fn.Name(), "$#") {
		return object.Origin().FullName()
	}
	return fn.String()
}
