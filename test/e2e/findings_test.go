package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
)

// finding is what every driver can say of a finding. Places are relative to the module.
type finding struct {
	// Place is file:line:column.
	Place, Rule, Message string
	// Trace has "file:line: message" for each step.
	Trace []string
}

func (s shell) relative(file string) string {
	if rel, err := filepath.Rel(s.dir, file); err == nil {
		file = rel
	}
	return filepath.ToSlash(file)
}

func (s shell) place(file string, line, column int) string {
	return fmt.Sprintf("%s:%d:%d", s.relative(file), line, column)
}

func (s shell) step(file string, line int, message string) string {
	return fmt.Sprintf("%s:%d: %s", s.relative(file), line, message)
}

// findingsOf runs a reconcilelint binary that must find something.
func (s shell) findingsOf(binary string, args ...string) []finding {
	s.t.Helper()
	type located struct {
		File, Message string
		Line, Column  int
	}
	var report struct {
		Findings []struct {
			located
			Rule    string
			Related []located
		}
	}
	out := s.exits(1, binary, append([]string{"-format", "json"}, args...)...)
	check(s.t, json.Unmarshal([]byte(out.stdout), &report))
	var findings []finding
	for _, f := range report.Findings {
		one := finding{Place: s.place(f.File, f.Line, f.Column), Rule: f.Rule, Message: f.Message}
		for _, step := range f.Related {
			one.Trace = append(one.Trace, s.step(step.File, step.Line, step.Message))
		}
		findings = append(findings, one)
	}
	return findings
}

// theBug returns the one finding of the scratch project, as the command reports it.
func (s shell) theBug() []finding {
	s.t.Helper()
	findings := s.findingsOf(reconcilelint)
	if len(findings) != 1 || findings[0].Rule != bugRule || !strings.HasPrefix(findings[0].Place, bugFile) {
		s.t.Fatalf("the scratch project should have one finding of %s, but has %+v", bugRule, findings)
	}
	return findings
}

func (s shell) vetFindings(args ...string) []finding {
	s.t.Helper()
	out := s.exits(0, "go", slices.Concat([]string{"vet", "-vettool=" + reconcilelint, "-json"}, args, []string{"./..."})...)
	var findings []finding
	for decoder := json.NewDecoder(strings.NewReader(out.stdout)); decoder.More(); {
		var byPackageAndRule map[string]map[string][]struct {
			Posn, Message string
			Related       []struct{ Posn, Message string }
		}
		if err := decoder.Decode(&byPackageAndRule); err != nil {
			s.t.Fatalf("%v in:\n%.5000s", err, out)
		}
		for _, byRule := range byPackageAndRule {
			for rule, diagnostics := range byRule {
				for _, d := range diagnostics {
					one := finding{Place: s.relative(d.Posn), Rule: rule, Message: d.Message}
					for _, step := range d.Related {
						fileAndLine := step.Posn[:strings.LastIndex(step.Posn, ":")]
						one.Trace = append(one.Trace, s.relative(fileAndLine)+": "+step.Message)
					}
					findings = append(findings, one)
				}
			}
		}
	}
	return findings
}

// golangciConfig writes the manual's configuration, with settings in place of its own, and returns the file.
func golangciConfig(t *testing.T, settings string) string {
	t.Helper()
	folder := newFolder(t)
	folder.write("golangci.yml", replace(t, snippet(t, "golangci-lint.md", "linters:"), "strict: false", settings))
	return filepath.Join(folder.dir, "golangci.yml")
}

func (s shell) golangci(status int, config string, args ...string) output {
	s.t.Helper()
	common := []string{"run", "--config", config, "--allow-parallel-runners", "--path-mode", "abs", "--show-stats=false"}
	return s.exits(status, golangciLint, append(common, args...)...)
}

func (s shell) golangciFindings(config string, args ...string) []finding {
	s.t.Helper()
	out := s.golangci(0, config, append([]string{"--issues-exit-code=0", "--output.json.path=stdout"}, args...)...)
	var report struct {
		Issues []struct {
			FromLinter, Text string
			Pos              struct {
				Filename     string
				Line, Column int
			}
		}
	}
	check(s.t, json.Unmarshal([]byte(out.stdout), &report))
	var findings []finding
	for _, issue := range report.Issues {
		if issue.FromLinter != "reconcilelint" {
			s.t.Errorf("unexpected issue from %s: %s", issue.FromLinter, issue.Text)
		}
		rule, message, _ := strings.Cut(issue.Text, ": ")
		findings = append(findings, finding{Place: s.place(issue.Pos.Filename, issue.Pos.Line, issue.Pos.Column), Rule: rule, Message: message})
	}
	return findings
}

func withoutTraces(findings []finding) []finding {
	findings = slices.Clone(findings)
	for i := range findings {
		findings[i].Trace = nil
	}
	return findings
}

func wantFindings(t *testing.T, when string, got, want []finding) {
	t.Helper()
	sorted := func(findings []finding) []finding {
		return slices.SortedFunc(slices.Values(findings), func(a, b finding) int {
			return cmp.Or(cmp.Compare(a.Place, b.Place), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
		})
	}
	if diff := gocmp.Diff(sorted(want), sorted(got)); diff != "" {
		t.Errorf("%s (-want +got):\n%s", when, diff)
	}
}
