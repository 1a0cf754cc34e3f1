package main

import (
	"fmt"
	"slices"
)

var coreKinds = []string{
	"awaitchange", "filteredwakeup", "finalizerequeue", "forgottenerror",
	"retrybudget", "droppedresult", "unlabeledwatch", "selectormismatch",
}

// wiringKinds are often mended far from the function that shows them.
var wiringKinds = []string{"unlabeledwatch", "selectormismatch", "unwatchedchild", "deadwatch"}

// outcome is the score of one row. A row with an error is not right.
type outcome struct {
	right  bool
	detail string
	err    error
}

type lintFunc func(tree) (linted, error)

func scoreSite(s site, lint lintFunc) outcome {
	result, err := lint(s.tree)
	if err != nil {
		return outcome{err: err}
	}
	lines := span{s.File, s.Lines[0], s.Lines[1]}
	isBug := s.Verdict == "bug"
	for _, f := range result.Findings {
		if f.Rule == s.Rule && (lines.holds(f.place) || isBug && lines.reachedBy(f)) {
			return outcome{right: isBug, detail: fmt.Sprintf("%s: %s", f.place, f.Message)}
		}
	}
	return outcome{right: !isBug}
}

func scoreBug(b bug, lint lintFunc) outcome {
	before, err := lint(b.before())
	if err != nil {
		return outcome{err: err}
	}
	fn, err := findDecl(before.root, b.File, b.Func, b.Lines)
	if err != nil {
		return outcome{err: err}
	}
	inside := keep(before.Findings, fn.reachedBy)
	var anywhere []finding
	if slices.Contains(wiringKinds, b.Kind) {
		anywhere = ofRule(before.Findings, b.Kind)
	}
	if len(inside)+len(anywhere) == 0 {
		return outcome{detail: "no finding in " + fn.name}
	}

	after, err := lint(b.after())
	if err != nil {
		return outcome{err: err}
	}
	caveat := ""
	if len(after.Problems) > len(before.Problems) {
		caveat += " [more problems at the fix]"
	}
	fixed, found := followDecl(after.root, fn)
	if !found {
		caveat += " [" + fn.name + " is gone at the fix]"
	}
	remaining := keep(after.Findings, fixed.reachedBy)
	// The rule of the bug's own kind comes first, so that it gets the credit.
	for _, f := range slices.Concat(ofRule(inside, b.Kind), inside) {
		if was, is := len(ofRule(inside, f.Rule)), len(ofRule(remaining, f.Rule)); was > is {
			return outcome{right: true, detail: fmt.Sprintf("%s in %s: %d, then %d%s", f.Rule, fn.name, was, is, caveat)}
		}
	}
	for _, f := range anywhere {
		if isGone(f, anywhere, ofRule(after.Findings, b.Kind)) {
			return outcome{right: true, detail: fmt.Sprintf("%s at %s is gone%s", f.Rule, f.place, caveat)}
		}
	}
	if len(inside) == 0 {
		return outcome{detail: fmt.Sprintf("no finding in %s; the %d of %s elsewhere all stay", fn.name, len(anywhere), b.Kind)}
	}
	return outcome{detail: fmt.Sprintf("%s at %s stays at the fix", inside[0].Rule, inside[0].place)}
}

// isGone wants fewer findings with f's fingerprint and fewer with its message,
// because a finding that only moved to another function has not gone.
func isGone(f finding, before, after []finding) bool {
	fewer := func(like func(finding) bool) bool { return len(keep(after, like)) < len(keep(before, like)) }
	return fewer(func(g finding) bool { return g.Fingerprint == f.Fingerprint }) &&
		fewer(func(g finding) bool { return g.Message == f.Message })
}

func ofRule(findings []finding, rule string) []finding {
	return keep(findings, func(f finding) bool { return f.Rule == rule })
}

func keep[T any](items []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !wanted(item) })
}
