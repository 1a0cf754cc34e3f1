package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// fate is how a mutant is counted.
type fate string

const (
	found     fate = "found"
	explained fate = "explained"
	// harmless is a survivor that a verdict excuses. It is not the linter's credit.
	harmless fate = "harmless"
	survived fate = "survived"
)

// result holds no mutant, which would keep its whole program in memory.
type result struct {
	project  project
	kind     *kind
	id, diff string
	fate     fate
	// said is what the linter had to say.
	said []string
}

// apply lets a reading excuse a survivor, or refute an explanation.
func (r *result) apply(v verdict) {
	switch {
	case r.fate == survived && v.Verdict == "harmless":
		r.fate = harmless
	case r.fate == explained && v.Verdict == "bug":
		r.fate = survived
	}
	r.said = append(r.said, fmt.Sprintf("verdict %s: %s", v.Verdict, v.Why))
}

// trial puts one mutant before the linter.
type trial struct {
	*mutant
	linter   linter
	files    *workingCopy
	original answer
	// originalMap may be called for the first time only while no bug is planted.
	originalMap func() ([]controller, error)
}

func (t *trial) score(ctx context.Context) (r result, err error) {
	defer func() { err = errors.Join(err, t.files.restore()) }()
	r = result{kind: t.kind, id: t.id, diff: t.diff()}
	if err := t.files.change(t.file.name, t.content); err != nil {
		return r, err
	}
	r.fate, r.said, err = t.judge(ctx)
	if errors.Is(err, errNoAnswer) {
		r.fate, r.said, err = survived, append(r.said, err.Error()), nil
	}
	return r, err
}

func (t *trial) judge(ctx context.Context) (fate, []string, error) {
	report, err := t.linter.lint(ctx)
	if err != nil {
		return survived, nil, err
	}
	var said []string
	for _, f := range newFindings(t.original.Findings, report.Findings) {
		if !slices.Contains(t.kind.sideEffects, f.Rule) {
			said = append(said, fmt.Sprintf("%s: %s (%s)", f.place, f.Message, f.name()))
		}
	}
	if len(said) > 0 {
		return found, said, nil
	}
	for _, p := range without(report.Problems, t.original.Problems) {
		said = append(said, "problem: "+p.Message)
	}
	a, err := t.kind.explain(ctx, t)
	if a.isHarmless && len(said) == 0 {
		return explained, a.said, err
	}
	return survived, append(said, a.said...), err
}

// newFindings goes by fingerprint and form. An old finding gets a new one when its statement is
// edited, so one that takes the place of its like is not new. Nor is a complaint about a directive.
// One in shared code is new for a controller that it did not affect before.
func newFindings(before, after []finding) (fresh []finding) {
	lacks := func(others []finding) func(finding) bool {
		return func(f finding) bool {
			return !slices.ContainsFunc(others, func(other finding) bool { return other.Fingerprint == f.Fingerprint && other.Form == f.Form })
		}
	}
	gone := keep(before, lacks(after))
	fresh = keep(after, func(f finding) bool {
		return slices.ContainsFunc(before, func(old finding) bool { return old.Fingerprint == f.Fingerprint && old.controllers() < f.controllers() })
	})
	for _, f := range keep(after, lacks(before)) {
		like := slices.IndexFunc(gone, func(old finding) bool {
			return old.name() == f.name() && old.File == f.File && old.Function == f.Function && old.Message == f.Message
		})
		if like >= 0 {
			gone = slices.Delete(gone, like, like+1)
		} else if f.Form != "" {
			fresh = append(fresh, f)
		}
	}
	return fresh
}

// without takes one item from list for each of others.
func without[T comparable](list, others []T) []T {
	list = slices.Clone(list)
	for _, other := range others {
		if i := slices.Index(list, other); i >= 0 {
			list = slices.Delete(list, i, i+1)
		}
	}
	return list
}
