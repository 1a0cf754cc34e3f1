package goplsbuild

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
)

func TestCheckFit(t *testing.T) {
	gopls := func(text string) fstest.MapFS { return fstest.MapFS{analyzerList: {Data: []byte(text)}} }
	for want, source := range map[string]fstest.MapFS{
		"<nil>":                         gopls("package settings\nvar AllAnalyzers = list()"),
		"declares no list AllAnalyzers": gopls("package settings\n// AllAnalyzers\nvar DefaultAnalyzers = list()"),
		"has no " + analyzerList:        {},
	} {
		if got := fmt.Sprint(checkFit(source)); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestExcerptKeepsTheFirstErrors(t *testing.T) {
	got := excerpt("go: downloading example.com/m v1.0.0\na.go:1: first\n" + strings.Repeat("a.go:2: later\n", 50))
	if !strings.HasPrefix(got, "\n\ta.go:1: first") || strings.Count(got, "\n") != 10 {
		t.Errorf("got %q", got)
	}
}
