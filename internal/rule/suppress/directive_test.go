package suppress

import (
	"go/parser"
	"go/token"
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

var target = Target{Rule: "rule", Forms: []string{"one", "two", StrictForm}, Formerly: map[string]string{"two": "elder"}}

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
	"after a block":         "if hit {\nb()\nhit()} //lint:ignore rule why\nb()",
	"link of a chain":       "a().\nFor(x).\n//lint:ignore rule why\nOwns(hit,\nhit).\nComplete(r)",
	"end of a link":         "a().\nOwns(hit). //lint:ignore rule why\nComplete(r)",
	"end of a statement":    "hit(\na,\nhit) //lint:ignore rule why\nb()",
	"end of a block":        "if a {\nb()\nhit()\n//lint:ignore rule why\n}",
	"globs":                 "hit() //lint:ignore * why\nhit() //lint:ignore R?l* why\nb() //lint:ignore SA* why\nc() //lint:ignore [ why",
	"forms":                 "hit() //lint:ignore rule/one why\nhit() //lint:ignore */o* why\nb() //lint:ignore rule/two why",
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
				got := directives.Suppress("rule", "one", Places{At: source.Position{File: "p.go", Line: i + 1}})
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
		if !directives.Suppress("rule", "one", Places{At: source.Position{File: "p.go", Line: 4}}) {
			t.Errorf("line 4 of %q is not covered", text)
		}
		if directives.Suppress("rule", "one", Places{At: source.Position{File: "q.go", Line: 4}}) {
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
	return target.Directives(Read(fset, file))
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
		for _, d := range target.Directives(Read(fset, file)) {
			if !strings.Contains(body, string(d.Command)) {
				t.Errorf("found a %s that is not there", string(d.Command))
			}
			if covers := d.From <= d.At.Line && d.At.Line <= d.To; covers == (d.Flaw != "") {
				t.Errorf("%+v must cover its own line exactly if it is well formed", d)
			}
		}
	})
}

func TestAFormerRuleCoversOnlyTheFormThatMoved(t *testing.T) {
	found, at := find(t, "package p\n\nvar a int //lint:ignore elder why\n"), Places{At: source.Position{File: "p.go", Line: 3}}
	elder := Directive{Rule: "elder", Name: "elder", At: found[0].At}
	if dead := append(Directives{elder}, found...).Dead(); len(dead) != 1 || dead[0].Rule != "elder" {
		t.Errorf("before any use, dead are %+v", dead)
	}
	if found.Suppress("rule", "one", at) || !found.Suppress("rule", "two", at) {
		t.Errorf("found %+v", found)
	}
	if dead := append(Directives{elder}, found...).Dead(); len(dead) > 0 {
		t.Errorf("after its use, dead are %+v", dead)
	}
}
