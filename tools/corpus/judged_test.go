package main

import (
	"maps"
	"strings"
	"testing"
)

func TestScoreRulings(t *testing.T) {
	module := tree{"acme/widgets", strings.Repeat("a", 40), "sub"}
	row := func(line int, verdict string) ruling {
		return ruling{tree: module, place: place{"a.go", line}, Rule: "forgottenerror", Verdict: verdict}
	}
	at := func(line int, rule, form string) finding {
		return finding{place: place{"sub/a.go", line}, Rule: rule, Form: form}
	}
	score := scoreRulings(
		[]ruling{row(1, "bug"), row(2, "bug"), row(3, "bug"), row(4, "harmless"), row(5, "false"), row(6, "false")},
		map[string]*report{module.String(): {Findings: []finding{
			at(1, "hotloop", "time"), at(1, "forgottenerror", "stops"), at(2, "finalizerleak", "cleanup"),
			at(4, "forgottenerror", "continues"), at(5, "forgottenerror", "stops"), at(6, "hotloop", "time"),
		}}},
	)
	if want := (map[string]tally{"bug": {2, 3}, "harmless": {1, 1}, "false": {1, 2}}); !maps.Equal(score.reported, want) {
		t.Errorf("still reported: %v, want %v", score.reported, want)
	}
	want := map[string]tally{"forgottenerror/stops": {1, 2}, "forgottenerror/continues": {0, 1}, "finalizerleak/cleanup": {1, 1}}
	if !maps.Equal(score.bugs, want) {
		t.Errorf("bugs by form: %v, want %v", score.bugs, want)
	}
	if len(score.remarks) != 2 || !strings.Contains(score.remarks[0], "a.go:5") || !strings.Contains(score.remarks[1], "a.go:3") {
		t.Errorf("remarks: %q", score.remarks)
	}
}

func TestRulingPrefersItsForm(t *testing.T) {
	at := place{"main.go", 7}
	findings := []finding{{place: at, Rule: "unlabeledwatch", Form: "owned"}, {place: at, Rule: "unlabeledwatch", Form: "scarce"}}
	row := ruling{tree: tree{Module: "."}, place: at, Rule: "unlabeledwatch", Form: "scarce"}
	if got := row.reportedAs(findings); len(got) != 1 || got[0].Form != "scarce" {
		t.Errorf("reported as %v, want only the scarce one", got)
	}
}
