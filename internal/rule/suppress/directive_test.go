package suppress

import (
	"go/parser"
	"go/token"
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// Each line of code that should be covered holds the word "hit".
var reachCases = map[string]string{
	"own line":              "a()\nhit() //lint:ignore rule why\nb()",
	"line above":            "//lint:ignore rule why\nhit()\nb()",
	"above more comments":   "//lint:ignore rule why\n// and more\n\nhit()\nb()",
	"spaces and case":       "// lint:ignore SA1000, Rule why\nhit()",
	"whole statement":       "//lint:ignore rule why\nhit(\nhit,\nhit)\nb()",
	"not the block":         "//lint:ignore rule why\nif hit {\nb()\n}",
	"opening a block":       "if hit { //lint:ignore rule why\nhit()\nb()\n}",
	"opening a case":        "switch {\ncase hit: //lint:ignore rule why\nhit()\nb()\n}",
	"after a block":         "if a {\nb()\nhit()} //lint:ignore rule why\nb()",
	"link of a chain":       "a().\nFor(x).\n//lint:ignore rule why\nOwns(hit,\nhit).\nComplete(r)",
	"end of a link":         "a().\nOwns(hit). //lint:ignore rule why\nComplete(r)",
	"nolint":                "hit() //nolint:reconcilelint // why\nb()",
	"nolint among others":   "hit() // nolint:errcheck, reconcilelint\nb()",
	"nolint for all":        "hit() //nolint\nhit() //nolint:all\nb()",
	"nolint takes a block":  "//nolint:reconcilelint\nif hit {\nhit()\nhit()}\nb()",
	"another rule":          "a() //lint:ignore ruler why\nb() //nolint:errcheck // reconcilelint\nc() //nolinter",
	"no reason":             "a() //lint:ignore rule\nb() //lint:ignore rule // \nc() //lint:ignore a, rule",
	"only at the beginning": "a() // see lint:ignore rule why\nb() /* nolint */",
}

func TestReach(t *testing.T) {
	for name, body := range reachCases {
		t.Run(name, func(t *testing.T) {
			text := "package p\nfunc f() {\n" + body + "\n}\n"
			directives := find(t, text)
			for i, line := range strings.Split(text, "\n") {
				if line == "" || strings.HasPrefix(line, "//") {
					continue
				}
				got := directives.Suppress("rule", source.Position{File: "p.go", Line: i + 1})
				if want := strings.Contains(line, "hit"); got != want {
					t.Errorf("%q: suppressed is %v, want %v", line, got, want)
				}
			}
		})
	}
}

func TestWholeFile(t *testing.T) {
	for _, text := range []string{
		"//nolint:reconcilelint\npackage p\n\nvar a int\n",
		"package p\n\n\nvar a int\n\n//lint:file-ignore rule why\n",
	} {
		directives := find(t, text)
		if !directives.Suppress("rule", source.Position{File: "p.go", Line: 4}) {
			t.Errorf("line 4 of %q is not covered", text)
		}
		if directives.Suppress("rule", source.Position{File: "q.go", Line: 4}) {
			t.Errorf("%q covers another file", text)
		}
	}
}

func find(t *testing.T, text string) Directives {
	t.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", text, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	return Find(fset, file, "rule")
}

func FuzzFind(f *testing.F) {
	for _, body := range reachCases {
		f.Add(body)
	}
	f.Fuzz(func(t *testing.T, body string) {
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, "p.go", "package p\nfunc f() {\n"+body+"\n}\n", parser.ParseComments)
		if err != nil {
			return
		}
		for _, d := range Find(fset, file, "rule") {
			if !strings.Contains(body, d.Form) {
				t.Errorf("found a %s that is not there", d.Form)
			}
			if covers := d.From <= d.At.Line && d.At.Line <= d.To; covers == d.LacksReason {
				t.Errorf("%+v must cover its own line exactly if it is well formed", d)
			}
		}
	})
}

func TestLeaveNolint(t *testing.T) {
	LeaveNolint = true
	defer func() { LeaveNolint = false }()
	found := find(t, "package p\n\nvar a int //nolint:reconcilelint\nvar b int //lint:ignore rule why\n")
	if len(found) != 1 || found[0].Form != "lint:ignore" {
		t.Errorf("found %+v", found)
	}
}
