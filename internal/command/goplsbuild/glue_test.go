package goplsbuild

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
)

func TestCheckFit(t *testing.T) {
	for _, test := range []struct{ list, pass, want string }{
		{"AllAnalyzers", "Pkg: p, Module: m", "<nil>"},
		{"DefaultAnalyzers", "Pkg: p, Module: m", "declares no list AllAnalyzers"},
		{"AllAnalyzers", "Pkg: p", "would find nothing"},
	} {
		got := fmt.Sprint(checkFit(fstest.MapFS{
			analyzerList:   {Data: []byte("package settings\nvar " + test.list + " = list()")},
			analysisDriver: {Data: []byte("package cache\nvar pass = &analysis.Pass{" + test.pass + "}")},
		}))
		if !strings.Contains(got, test.want) {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}

func TestExcerptKeepsTheFirstErrors(t *testing.T) {
	got := excerpt("go: downloading example.com/m v1.0.0\na.go:1: first\n" + strings.Repeat("a.go:2: later\n", 50))
	if !strings.HasPrefix(got, "\n\ta.go:1: first") || strings.Count(got, "\n") != 10 {
		t.Errorf("got %q", got)
	}
}
