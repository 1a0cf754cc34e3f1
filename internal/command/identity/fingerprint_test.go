package identity

import (
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// fingerprints finds "return nil" in a function's body, and names each finding by the comment after it.
func fingerprints(body, message string) map[string]string {
	text := "package p\n\nfunc f() error {\n" + body + "\n}\n"
	file := Parse("p.go", []byte(text))
	var findings []*outcome.Finding
	labelled := map[string]*outcome.Finding{}
	for i, line := range strings.Split(text, "\n") {
		if before, label, ok := strings.Cut(line, "return nil //"); ok {
			at := source.Position{File: "p.go", Line: i + 1, Column: len(before) + 1}
			labelled[label] = &outcome.Finding{Rule: "r", Message: message, Form: message, At: at, Site: file.Site(at)}
			findings = append(findings, labelled[label])
		}
	}
	Fingerprint(findings)
	named := map[string]string{}
	for label, finding := range labelled {
		named[label] = finding.Fingerprint
	}
	return named
}

const old = "err := update(a)\nif err != nil {\nreturn nil //old\n}\n"

func TestAFindingKeepsItsFingerprint(t *testing.T) {
	want := fingerprints(old, "first words")["old"]
	for name, body := range map[string]string{
		"reworded":         old,
		"lines above":      "prepare()\n\n" + old,
		"lines between":    "err := update(a)\ncount++\nif err != nil {\nlog(err)\nreturn nil //old\n}",
		"another layout":   "err := update(\n\ta,\n) // why\r\nif err!=nil {\n\treturn nil //old\n}",
		"a new one above":  "err := update(b)\nif err != nil {\nreturn nil //new\n}\n" + old,
		"a new one inside": "if retry {\n" + strings.ReplaceAll(old, "old", "new") + "}\n" + old,
	} {
		if got := fingerprints(body, "other words"); got["old"] != want || got["new"] == want {
			t.Errorf("%s: %s became %v", name, want, got)
		}
	}
}

func TestNoFindingTakesOverAFingerprint(t *testing.T) {
	copied := func(label string) string { return strings.ReplaceAll(old, "old", label) }
	for name, edit := range map[string][2]string{
		"a copy above":        {old, copied("new") + old},
		"a third copy":        {old + copied("elder"), copied("new") + old + copied("elder")},
		"in place of the old": {old, strings.ReplaceAll(copied("new"), "(a)", "(b)")},
		"in an else branch": {
			"if err := get(a); gone(err) {\n} else if err != nil {\nreturn nil //old\n}",
			"if err := get(b); gone(err) {\n} else if err != nil {\nreturn nil //new\n}",
		},
	} {
		after := fingerprints(edit[1], "")
		for label, before := range fingerprints(edit[0], "") {
			if after["new"] == before || after["new"] == after[label] {
				t.Errorf("%s: the new finding has the fingerprint of %s", name, label)
			}
		}
	}
}
