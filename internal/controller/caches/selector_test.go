package caches_test

import (
	"reflect"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/controller/caches"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
)

var spellings = map[string]string{
	"":                          "",
	"app=web":                   "app=web",
	" app == web , tier!=db":    "app=web,tier!=db",
	"example.com/mine,!ignored": "example.com/mine,!ignored",
	"app=":                      "app=",
	"tier in (a, b),x notin(c)": "tier in (a,b),x!=c",
	"in notin (a,b)":            "in notin (a,b)",
	"replicas>2":                "replicas",
}

func TestParse(t *testing.T) {
	for text, want := range spellings {
		if selector, ok := caches.Parse(text); !ok || caches.Format(selector...) != want {
			t.Errorf("Parse(%q) = %q, %t; want %q", text, caches.Format(selector...), ok, want)
		}
	}
	for _, text := range []string{",", "a,", "=b", "a=b c", "a in b", "a in (b", "!a=b", "%s=b"} {
		if selector, ok := caches.Parse(text); ok {
			t.Errorf("Parse(%q) = %v, want a refusal", text, selector)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range spellings {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		selector, ok := caches.Parse(text)
		if !ok {
			return
		}
		if again, ok := caches.Parse(caches.Format(selector...)); !ok || !reflect.DeepEqual(again, selector) {
			t.Errorf("%q is read as %v, and once formatted as %v", text, selector, again)
		}
	})
}

func TestFails(t *testing.T) {
	known := []digest.Label{
		{Key: "app", Values: []string{"web"}, Certain: true},
		{Key: "name", Certain: true},
		{Key: "tier", Values: []string{"a", "b"}},
	}
	for _, test := range []struct {
		selector        string
		complete, fails bool
	}{
		{"app=web", true, false},
		{"app=db", false, true},
		{"owner=me", true, true},
		{"owner=me", false, false},
		{"owner", true, true},
		{"owner!=me", true, false},
		{"name=x", true, false},
		{"name!=x", true, false},
		{"tier=b", true, false},
		{"tier in (c,d)", true, true},
		{"tier notin (a,b)", true, false},
		{"app!=web", true, true},
		{"!app", true, true},
		{"!tier", true, false},
	} {
		selector, _ := caches.Parse(test.selector)
		if got := caches.Fails(digest.Labels{Known: known, Complete: test.complete}, selector[0]); got != test.fails {
			t.Errorf("Fails(%s) with complete=%t is %t", test.selector, test.complete, got)
		}
	}
}
