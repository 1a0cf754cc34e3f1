package typecheck

import (
	"bytes"
	"fmt"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/command/load"
)

const tricky = "package p\n" + `
import (
	"errors"
	"io"
	"strings"
	. "time"
	u "unicode"
)

// A brace { and a quote " in a comment.
const Brace, Raw, Quote = '{', ` + "`}\\`" + `, "\"{" /* } */
const Half = 10 / 2

type Pair[K comparable, V interface{ ~int | ~string }] struct {
	Key   K ` + "`json:\"{\"`" + `
	inner struct /* gap */ {
		io.
			Reader
	}
}

var (
	Counted = [...]struct{ A int }{{1}, {2}, 7: {3}}
	Grid    = [ ... ][2]func(){{}, {func() { _ = "}" }}}
	Table   = map[string]*u.RangeTable{"}": nil}
	Made    = func() []Duration { return nil }()
)

var Hidden, Moved = newHidden(), mover{}.move()

type (
	hidden struct{}
	mover  struct{}
)
type byAlias = hidden

func newHidden() *hidden     { return nil }
func (byAlias) Shown() uint8 { return 0 }
func (mover) move() int16    { return 0 }
func unseen(*strings.Reader) {}

func Variadic(rest ...int) interface{ M() } { _ = errors.New("\\"); _ = '\''; return nil }
func (Pair[K, V]) Method() (r struct{})     { _ = strings.ToUpper(` + "`{`" + `); return } // }
`

func list(t *testing.T, patterns ...string) *load.Graph {
	t.Helper()
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("CGO_ENABLED", "0")
	graph, err := load.List(t.Context(), load.Request{Dir: dir, Patterns: patterns})
	if err != nil {
		t.Fatal(err)
	}
	return graph
}

// describe lists the declarations, each with its line, its type and its value or methods.
func describe(fset *token.FileSet, pkg *types.Package, names []string) string {
	var lines []string
	for _, name := range names {
		object := pkg.Scope().Lookup(name)
		at := fset.PositionFor(object.Pos(), false)
		at.Column = 0
		lines = append(lines, at.String(), withoutParameterNames(object))
		if constant, ok := object.(*types.Const); ok {
			lines = append(lines, constant.Val().ExactString())
		}
		if named, ok := object.Type().(*types.Named); ok {
			for method := range named.Methods() {
				lines = append(lines, withoutParameterNames(method))
			}
		}
	}
	return strings.Join(lines, "\n")
}

func withoutParameterNames(object types.Object) string {
	signature, ok := object.Type().(*types.Signature)
	if !ok {
		return object.String()
	}
	text := fmt.Sprintln(object.Name(), signature.TypeParams().Len(), signature.Params().Len(), signature.Variadic())
	for _, tuple := range []*types.Tuple{signature.Params(), signature.Results()} {
		for variable := range tuple.Variables() {
			text += variable.Type().String() + ";"
		}
	}
	return text
}

func TestOutlineDeclaresWhatTheSourceDoes(t *testing.T) {
	graph := list(t, "encoding/json", "go/ast", "unicode", "time")
	own := &load.Package{Path: "p", Name: "p", Files: []string{"p.go"}, Imports: map[string]*load.Package{}}
	for _, pkg := range graph.Packages {
		own.Imports[pkg.Path] = pkg
	}
	checked := map[*load.Package]*types.Package{}
	checker := &Checker{Fset: token.NewFileSet(), Sizes: types.SizesFor("gc", runtime.GOARCH), TypesOf: func(p *load.Package) *types.Package { return checked[p] }}
	for _, pkg := range append(graph.Packages, own) {
		if pkg.Path == "unsafe" {
			continue
		}
		var files, hollowed []File
		for _, name := range pkg.Files {
			content, err := os.ReadFile(name)
			if pkg == own {
				content = []byte(tricky)
			} else if err != nil {
				t.Fatal(err)
			}
			files, hollowed = append(files, File{name, content}), append(hollowed, File{name, Hollow(content)})
		}
		whole, outline := checker.Whole(pkg, files), checker.Outline(pkg, hollowed)
		declared, err := checker.Declarations(pkg, outline)
		if err != nil || whole.SyntaxErr != nil || whole.TypeErr != nil {
			t.Fatal(pkg.Path, err, whole.SyntaxErr, whole.TypeErr)
		}
		// What is kept of the rest must be whole too.
		names := slices.DeleteFunc(whole.Types.Scope().Names(), func(name string) bool { return !token.IsExported(name) && declared.Scope().Lookup(name) == nil })
		if got, want := describe(checker.Fset, declared, declared.Scope().Names()), describe(checker.Fset, whole.Types, names); got != want {
			t.Fatalf("the outline of %s declares:\n%s\nbut its source:\n%s", pkg.Path, got, want)
		}
		checked[pkg] = declared
		if pkg == own && len(outline.Needs) != 3 {
			t.Errorf("the outline needs %d imports, want io, time and unicode", len(outline.Needs))
		}
	}
}

func FuzzHollow(f *testing.F) {
	f.Add([]byte(tricky))
	f.Fuzz(func(t *testing.T, src []byte) {
		text := Hollow(src)
		if got, want := bytes.Count(text, []byte("\n")), bytes.Count(src, []byte("\n")); got != want {
			t.Errorf("%d lines became %d", want, got)
		}
		whole, err := parser.ParseFile(token.NewFileSet(), "", src, parser.SkipObjectResolution)
		if err != nil {
			return
		}
		if outline, err := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution); err != nil || len(outline.Decls) != len(whole.Decls) {
			t.Errorf("the outline %q lost declarations: %v", text, err)
		}
	})
}
