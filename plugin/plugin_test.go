package plugin

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/command/config"
)

func TestDecodeSettings(t *testing.T) {
	for block, want := range map[string]config.Config{
		`null`:                              {},
		`{"enable": "all", "strict": true}`: {Enable: []string{"all"}, Strict: true},
		`{"resync": "3m"}`:                  {Resync: 3 * time.Minute},
		`{"follow": "x.io/kit/...", "externalread": "x.io/a.Get*"}`: {Follow: []string{"x.io/kit"}, ExternalRead: []string{"x.io/a.Get*"}},
		`{"disable": ["a", "b"]}`:                                   {Disable: []string{"a", "b"}},
		`{"idempotent": "x.io/a.I", "external": ["x.io/a.E"], "retries": "x.io/a.R", "besteffort": "(*x.io/a.T).B"}`: {
			Idempotent: []string{"x.io/a.I"}, External: []string{"x.io/a.E"}, Retries: []string{"x.io/a.R"}, BestEffort: []string{"(*x.io/a.T).B"},
		},
	} {
		if got, err := decodeSettings(json.RawMessage(block)); err != nil || !reflect.DeepEqual(*got, want) {
			t.Errorf("%s: got %+v, %v", block, got, err)
		}
	}
}

func TestBadSettingsNameTheCause(t *testing.T) {
	for block, want := range map[string]string{
		`{"strcit": true}`:                                     `the nearest is "strict"`,
		`{"exclude": ["vendor"]}`:                              "linters.exclusions",
		`{"resync": 180}`:                                      "expected a period with its unit",
		`{"enable": "hotloop/nosuch"}`:                         `unknown form "hotloop/nosuch"`,
		`{"follow": "x.io/kit@v1.2.0"}`:                        "has a version",
		`{"overrides": [{"paths": "a", "severity": {}}]}`:      `override 1: "severity" does not apply`,
		`{"overrides": [{"paths": "a", "disable": "nosuch"}]}`: `unknown rule "nosuch"`,
		`{"enable": 3}`:                                        "expected a list of names, not 3",
		`{"external": ["Delete"]}`:                             `"Delete" is not a qualified name`,
		`{"enable": ["nosuch"]}`:                               `unknown rule "nosuch"`,
	} {
		l, err := newLinter(json.RawMessage(block))
		if err == nil {
			_, err = l.BuildAnalyzers()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", block, err, want)
		}
	}
}

func TestOnlyTracesAreDropped(t *testing.T) {
	want := analysis.Diagnostic{Pos: 1, Message: "stalls", SuggestedFixes: []analysis.SuggestedFix{{Message: "Retry"}}}
	rule := &analysis.Analyzer{Run: func(pass *analysis.Pass) (any, error) {
		traced := want
		traced.Related = []analysis.RelatedInformation{{Pos: 2}}
		pass.Report(traced)
		return nil, nil
	}}
	var got analysis.Diagnostic
	_, err := withoutTraces(rule).Run(&analysis.Pass{Report: func(d analysis.Diagnostic) { got = d }})
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}
