package edit_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/rule/edit"
)

// oneConstant imports every path as a package that declares X.
type oneConstant struct{}

func (oneConstant) Import(importPath string) (*types.Package, error) {
	fset := token.NewFileSet()
	syntax, err := parser.ParseFile(fset, "", "package "+path.Base(importPath)+"; const X = 1", 0)
	if err != nil {
		return nil, err
	}
	return new(types.Config).Check(importPath, fset, []*ast.File{syntax}, nil)
}

func check(t *testing.T, text string) *analysis.Pass {
	t.Helper()
	fset := token.NewFileSet()
	syntax, err := parser.ParseFile(fset, "p.go", text, parser.ParseComments)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Implicits: map[ast.Node]types.Object{}, Scopes: map[ast.Node]*types.Scope{},
	}
	pkg, err := (&types.Config{Importer: oneConstant{}}).Check("p", fset, []*ast.File{syntax}, info)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	read := func(string) ([]byte, error) { return []byte(text), nil }
	return &analysis.Pass{Fset: fset, Files: []*ast.File{syntax}, Pkg: pkg, TypesInfo: info, ReadFile: read}
}

// apply makes a fix at the mark ‸, and returns the new text, or "" if there is no fix.
func apply(t *testing.T, marked string, change func(*edit.Editor)) string {
	t.Helper()
	text := strings.Replace(marked, "‸", "", 1)
	pass := check(t, text)
	file := pass.Fset.File(pass.Files[0].FileStart)
	e := edit.At(pass, source.At(pass.Fset, file.Pos(strings.Index(marked, "‸"))))
	change(e)
	fixes := e.Fix("Change")
	if fixes == nil {
		return ""
	}
	for _, change := range slices.Backward(fixes[0].TextEdits) {
		text = text[:file.Offset(change.Pos)] + string(change.NewText) + text[file.Offset(change.End):]
	}
	check(t, text)
	return text
}

func TestEditor(t *testing.T) {
	useTime := func(e *edit.Editor) { e.Replace(e.Call().Args[0], e.Member("time", "time", "X")) }
	deleteArgument := func(i int) func(*edit.Editor) { return func(e *edit.Editor) { e.Delete(e.Call().Args[i]) } }
	surround := func(e *edit.Editor) {
		e.InsertBefore(edit.Enclosing[ast.Stmt](e), e.Fresh("n")+" := 0")
		e.InsertAfter(edit.Enclosing[ast.Stmt](e), "if true {", "\tprint("+e.Fresh("n")+")", "}")
	}
	file := func(imports, body string) string {
		return "package p\n\n" + imports + "func f(n int) {\n" + body + "}\n"
	}
	for _, test := range []struct {
		name, before string
		change       func(*edit.Editor)
		after        string
	}{
		{"first import", file("", "\t‸print(1)\n"), useTime, file("import \"time\"\n\n", "\tprint(time.X)\n")},
		{
			"own import name", file("import clock \"time\"\n\n", "\t‸print(1, clock.X)\n"), useTime,
			file("import clock \"time\"\n\n", "\tprint(clock.X, clock.X)\n"),
		},
		{
			"hidden import name", file("", "\ttime := 1\n\t‸print(1, time)\n"), useTime,
			file("import time2 \"time\"\n\n", "\ttime := 1\n\tprint(time2.X, time)\n"),
		},
		{
			"sorted import", file("import (\n\t\"fmt\"\n\t\"unicode\"\n\n\t\"a.io/b\"\n)\n\n", "\t‸print(1, fmt.X, unicode.X, b.X)\n"), useTime,
			file("import (\n\t\"fmt\"\n\t\"time\"\n\t\"unicode\"\n\n\t\"a.io/b\"\n)\n\n", "\tprint(time.X, fmt.X, unicode.X, b.X)\n"),
		},
		{
			"new import group", file("import (\n\t\"a.io/b\"\n)\n\n", "\t‸print(1, b.X)\n"), useTime,
			file("import (\n\t\"time\"\n\n\t\"a.io/b\"\n)\n\n", "\tprint(time.X, b.X)\n"),
		},
		{
			"last use of an import", file("import (\n\t\"time\"\n\n\t\"a.io/b\"\n)\n\n", "\t‸print(time.X, b.X)\n"), deleteArgument(0),
			file("import (\n\t\"a.io/b\"\n)\n\n", "\tprint(b.X)\n"),
		},
		{"last use of a variable", file("", "\tx := 1\n\tx = 2\n\t‸print(x)\n"), deleteArgument(0), ""},
		{"last use of a parameter", file("", "\t‸print(1, n)\n"), deleteArgument(1), file("", "\tprint(1)\n")},
		{"inner comment", file("", "\t‸print(1 /* why */, 2)\n"), deleteArgument(0), file("", "\t/* why */\n\tprint(2)\n")},
		{
			"deleted line", file("", "\t‸print(1) // why\n\tprint(2)\n"), func(e *edit.Editor) { e.Delete(edit.Enclosing[ast.Stmt](e)) },
			file("", "\t// why\n\tprint(2)\n"),
		},
		{
			"inserted lines", file("", "\t‸print(1) // why\n"), surround,
			file("", "\tn2 := 0\n\tprint(1) // why\n\tif true {\n\t\tprint(n2)\n\t}\n"),
		},
		{
			"one-line block", file("", "\tif n > 0 { ‸print(1) }\n"), func(e *edit.Editor) { e.Prepend(edit.Enclosing[*ast.BlockStmt](e), "n++") },
			file("", "\tif n > 0 {\n\t\tn++\n\t\tprint(1)\n\t}\n"),
		},
		{
			"end of a block", file("", "\tprint(1)\n\n\t‸return\n"), func(e *edit.Editor) { e.Delete(e.Return()) },
			file("", "\tprint(1)\n"),
		},
		{"shared line", file("", "\tif n > 0 { ‸print(1) }\n"), surround, ""},
		{"return", file("", "\t‸return\n"), func(e *edit.Editor) { e.Replace(e.Return(), "panic(n)") }, file("", "\tpanic(n)\n")},
	} {
		t.Run(test.name, func(t *testing.T) {
			for _, ending := range []string{"\n", "\r\n"} {
				got := apply(t, strings.ReplaceAll(test.before, "\n", ending), test.change)
				if want := strings.ReplaceAll(test.after, "\n", ending); got != want {
					t.Errorf("got\n%q\nwant\n%q", got, want)
				}
			}
		})
	}
}

func TestNoFixOutsideThePackage(t *testing.T) {
	e := edit.At(check(t, "package p\n"), source.Position{File: "q.go", Line: 1, Column: 1})
	e.InsertBefore(edit.Enclosing[ast.Stmt](e), e.Member("time", "time", "X"))
	if e.Call() != nil || e.Return() != nil || e.Fix("Change") != nil {
		t.Error("found syntax or made a fix in a file of another package")
	}
}
