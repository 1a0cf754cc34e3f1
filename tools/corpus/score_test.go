package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func writeFiles(t *testing.T, root string, files map[string]string) string {
	t.Helper()
	for name, content := range files {
		file := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func at(rule, file string, line int, related ...place) finding {
	return finding{place: place{file, line}, Rule: rule, Related: related, Fingerprint: rule + file, Message: rule}
}

func TestScoreSite(t *testing.T) {
	tests := []struct {
		name              string
		finding           finding
		bugFound, flagged bool
	}{
		{"first line", at("hotloop", "a.go", 10), true, true},
		{"last line", at("hotloop", "a.go", 12), true, true},
		{"past the lines", at("hotloop", "a.go", 13), false, false},
		{"other file", at("hotloop", "b.go", 10), false, false},
		{"other rule", at("tombstone", "a.go", 10), false, false},
		{"related place", at("hotloop", "b.go", 1, place{"a.go", 11}), true, false},
	}
	for _, test := range tests {
		lint := func(tree) (linted, error) { return linted{report: &report{Findings: []finding{test.finding}}}, nil }
		s := site{File: "a.go", Lines: [2]int{10, 12}, Rule: "hotloop", Verdict: "bug"}
		if got := scoreSite(s, lint).right; got != test.bugFound {
			t.Errorf("%s: bug row found = %t", test.name, got)
		}
		s.Verdict = "fine"
		if got := !scoreSite(s, lint).right; got != test.flagged {
			t.Errorf("%s: fine row flagged = %t", test.name, got)
		}
	}
}

const twoReconcilers = `package p

func (A) Reconcile() {
}

func (*B[T]) Reconcile() {
}

var filter = func() {
}
`

func TestScoreBug(t *testing.T) {
	// B.Reconcile is at lines 6-7 of a.go before the fix, and at lines 3-4 of b.go after it.
	parent := writeFiles(t, t.TempDir(), map[string]string{"p/a.go": twoReconcilers})
	fix := writeFiles(t, t.TempDir(), map[string]string{
		"p/a.go": "package p\n\nfunc (A) Reconcile() {\n}\n",
		"p/b.go": "package p\n\nfunc (*B[T]) Reconcile() {\n}\n",
	})
	was, is := at("hotloop", "p/a.go", 7), at("hotloop", "p/b.go", 4)
	watch, movedWatch := at("deadwatch", "main.go", 5), at("deadwatch", "setup.go", 9)
	tests := []struct {
		name, kind        string
		before, after     []finding
		caught, fixLinted bool
	}{
		{"gone", "hotloop", []finding{was}, nil, true, true},
		{"stays in the moved function", "hotloop", []finding{was}, []finding{is}, false, true},
		{"fewer", "hotloop", []finding{was, was}, []finding{is}, true, true},
		{"any rule counts", "tombstone", []finding{was}, nil, true, true},
		{"rules are counted apart", "hotloop", []finding{was}, []finding{at("tombstone", "p/b.go", 4)}, true, true},
		{"related place", "hotloop", []finding{at("hotloop", "x.go", 1, was.place)}, nil, true, true},
		{"another type's method", "hotloop", []finding{at("hotloop", "p/a.go", 4)}, nil, false, false},
		{"wiring finding gone elsewhere", "deadwatch", []finding{watch}, nil, true, true},
		{"wiring finding only moved", "deadwatch", []finding{watch}, []finding{movedWatch}, false, true},
		{"wiring finding of another kind", "unlabeledwatch", []finding{watch}, nil, false, false},
	}
	for _, test := range tests {
		b := bug{Parent: "parent", Fix: "fix", Kind: test.kind, File: "p/a.go", Func: "Reconcile", Lines: [2]int{7, 7}}
		fixLinted := false
		got := scoreBug(b, func(tr tree) (linted, error) {
			if tr == b.before() {
				return linted{&report{Findings: test.before}, parent}, nil
			}
			fixLinted = true
			return linted{&report{Findings: test.after}, fix}, nil
		})
		if got.err != nil || got.right != test.caught || fixLinted != test.fixLinted {
			t.Errorf("%s: got %+v, fix linted = %t", test.name, got, fixLinted)
		}
	}
}

func TestFindDecl(t *testing.T) {
	root := writeFiles(t, t.TempDir(), map[string]string{"a.go": twoReconcilers})
	for name, want := range map[string]span{"A.Reconcile": {"a.go", 3, 4}, "B.Reconcile": {"a.go", 6, 7}, "filter": {"a.go", 9, 10}} {
		if got, err := findDecl(root, "a.go", name, [2]int{1, 1}); err != nil || got.span != want {
			t.Errorf("findDecl(%s) = %v, %v; want %v", name, got, err, want)
		}
	}
	if _, err := findDecl(root, "a.go", "Reconcile", [2]int{1, 1}); err == nil || !strings.Contains(err.Error(), "2 declarations") {
		t.Errorf("an ambiguous name gave %v", err)
	}
}
