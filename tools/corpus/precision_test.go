package main

import (
	"slices"
	"strings"
	"testing"
)

var tuned = project{tree{"acme/widgets", strings.Repeat("a", 40), "."}, "tuned"}

func TestJudge(t *testing.T) {
	rightAt := func(line int, fingerprint string) verdict {
		return verdict{Repo: tuned.Repo, Commit: tuned.Commit, Rule: "hotloop", File: "a.go", Line: line, Fingerprint: fingerprint, Verdict: "right"}
	}
	otherCommit := rightAt(3, "hotloopa.go")
	otherCommit.Commit = "b"
	twin := at("hotloop", "a.go", 2)
	twin.Fingerprint = "twin"
	findings := []finding{at("hotloop", "a.go", 1), at("hotloop", "a.go", 2), twin, at("hotloop", "a.go", 3)}
	var got []string
	for _, j := range judge(tuned, findings, []verdict{rightAt(1, "reworded"), rightAt(2, "twin"), otherCommit}, 1) {
		got = append(got, j.verdict)
	}
	if want := []string{"right", "", "right", ""}; !slices.Equal(got, want) {
		t.Errorf("verdicts = %q, want %q", got, want)
	}
}

func TestDraw(t *testing.T) {
	var findings []finding
	for line := range 100 {
		findings = append(findings, at("hotloop", "a.go", line+1))
	}
	drawnLines := func(findings []finding, seed int) (lines []int) {
		for _, j := range draw(judge(tuned, findings, nil, seed))[0].drawn {
			lines = append(lines, j.Line)
		}
		return lines
	}
	first := drawnLines(findings, 1)
	if len(first) != sampleSize {
		t.Fatalf("drew %d of 100", len(first))
	}
	if slices.Equal(first, drawnLines(findings, 2)) {
		t.Error("another seed drew the same sample")
	}
	if got := len(drawnLines(findings[:7], 1)); got != 7 {
		t.Errorf("drew %d of 7", got)
	}
	second := drawnLines(keep(findings, func(f finding) bool { return f.Line != first[0] }), 1)
	if lost := keep(first[1:], func(line int) bool { return !slices.Contains(second, line) }); len(lost) > 0 {
		t.Errorf("removing one finding also dropped lines %v from the sample", lost)
	}
}
