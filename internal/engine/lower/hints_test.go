package lower

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

const hinted = `package p

//reconcilelint:idempotent because the broker checks
func release() {
	//reconcilelint:retries
}

type broker interface {
	//reconcilelint:external
	drop()
}

//reconcilelint:best-effort
func prune() {}
`

func TestHintsAreReadAndUselessOnesNoted(t *testing.T) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", hinted, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}}
	if _, err := new(types.Config).Check("p", fset, []*ast.File{file}, info); err != nil {
		t.Fatal(err)
	}
	var notes []string
	s := &summarizer{Input: Input{Fset: fset, Info: info, Note: func(at source.Position, message string) {
		notes = append(notes, at.String()+" "+message)
	}}}
	want := []ir.NamedHint{{Func: "p.release", Hint: ir.Idempotent}, {Func: "(p.broker).drop", Hint: ir.External}}
	if got := s.readHints([]*ast.File{file}); !slices.Equal(got, want) {
		t.Errorf("hints = %v, want %v", got, want)
	}
	if len(notes) != 2 || !strings.HasPrefix(notes[0], "p.go:5:2 the hint retries has no effect") ||
		!strings.HasPrefix(notes[1], `p.go:13:1 there is no hint "best-effort"`) {
		t.Errorf("notes = %q", notes)
	}
}

func FuzzParseHint(f *testing.F) {
	for _, seed := range []string{"//reconcilelint:retries", "//reconcilelint:", "// reconcilelint:external", "//reconcilelint:x y"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, comment string) {
		name, hint := parseHint(comment)
		if hint != hintNames[name] || name != "" && !strings.HasPrefix(comment, "//reconcilelint:") {
			t.Errorf("parseHint(%q) = %q, %v", comment, name, hint)
		}
	})
}
