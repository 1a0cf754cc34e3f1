package baseline

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
)

const sample = `{"version": 1, "findings": [
{"package": "p", "function": "f", "rule": "r", "message": "é", "near": "aabb"}]}`

func finding(function string) outcome.Finding {
	return outcome.Finding{Package: "p", Function: function, Rule: "r", Form: "f", Message: "é"}
}

func TestEncodings(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	if err != nil {
		t.Fatal(err)
	}
	for _, content := range []string{"\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"), wide} {
		if b, err := parse([]byte(content)); err != nil || b.Findings[0].Message != "é" {
			t.Errorf("%q: got %v, %v", content, b, err)
		}
	}
}

var rejected = map[string]string{
	"{\n<<<<<<< HEAD\n":             "line 2: unresolved merge conflict",
	"{\n\n,}":                       "line 3: not valid JSON",
	`[]`:                            "a baseline cannot be a JSON array",
	`{"version": "2"}`:              "line 1: version cannot be a JSON string",
	`{"findings": []}`:              `no "version"`,
	`{"version": 3, "findings": 0}`: "format version 3",
	`{"version": 1, "findings": [{"rule": "r"}]}`:    "finding 1 lacks",
	`{"version": 1, "findings": [{"rule": 1}]}`:      "rule cannot be a JSON number",
	`{"version": 1, "controllers": {"found": true}}`: "a report from -format json",
}

func TestRejected(t *testing.T) {
	for content, want := range rejected {
		if _, err := parse([]byte(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func TestOrderOfFindingsDoesNotShow(t *testing.T) {
	written := func(findings ...outcome.Finding) string {
		name := filepath.Join(t.TempDir(), "baseline.json")
		b := new(Baseline)
		b.Update(&outcome.Run{Findings: findings}, Scope{})
		if err := b.Write(name); err != nil {
			t.Fatal(err)
		}
		content, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		return string(content)
	}
	if a, b := written(finding("f"), finding("g")), written(finding("g"), finding("f")); a != b {
		t.Errorf("moving a function changes the file:\n%s\n%s", a, b)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	for content := range rejected {
		f.Add([]byte(content))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		b, err := parse(content)
		if err != nil {
			return
		}
		run := new(outcome.Run)
		if b.Subtract(run, Scope{}); len(run.Stale) > 0 {
			t.Errorf("entries are stale although nothing ran: %+v", run)
		}
		for i, e := range b.Findings {
			f := outcome.Finding{Package: e.Package, Function: e.Function, Rule: e.Rule, Subject: e.Subject, Message: e.Message}
			f.At.Line, f.Site = i, outcome.Site{Near: e.Near, Code: e.Code, Calls: e.Calls}
			if !strings.HasPrefix(e.Message, "//lint:") {
				f.Form = "f"
			}
			run.Findings = append(run.Findings, f)
		}
		if b.Subtract(run, Scope{}); len(run.Findings) > 0 {
			t.Errorf("the baseline does not match its own findings: %+v", run)
		}
	})
}
