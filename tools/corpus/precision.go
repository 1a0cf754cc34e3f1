package main

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
)

const sampleSize = 30

// judged is a finding in a project, with its verdict if it has one.
type judged struct {
	finding
	project project
	verdict string
	// lot orders the findings for the draw. It depends on no other finding,
	// so a change to a rule keeps most of the sample, and so most of the verdicts.
	lot string
}

// sample is what was drawn from one rule's findings in one set of projects.
type sample struct {
	set, rule string
	total     int
	drawn     []judged
}

func (s sample) with(verdict string) []judged {
	return keep(s.drawn, func(j judged) bool { return j.verdict == verdict })
}

// judge pairs a project's findings with their verdicts. A verdict outlives a change of
// fingerprint, as from a reworded message, where its place leaves no doubt what it is about.
func judge(p project, findings []finding, verdicts []verdict, seed int) []judged {
	verdicts = keep(verdicts, func(v verdict) bool { return v.Repo == p.Repo && v.Commit == p.Commit })
	all := make([]judged, len(findings))
	for i, f := range findings {
		samePlace := func(g finding) bool { return g.Rule == f.Rule && g.place == f.place }
		here := keep(verdicts, func(v verdict) bool { return v.Rule == f.Rule && (place{v.File, v.Line}) == f.place })
		ordinal := len(keep(findings[:i], samePlace))
		lot := sha256.Sum256(fmt.Appendf(nil, "%d %s %s %s %d", seed, p.tree, f.Rule, f.place, ordinal))
		all[i] = judged{finding: f, project: p, lot: string(lot[:])}
		if exact := slices.IndexFunc(here, func(v verdict) bool { return v.Fingerprint == f.Fingerprint }); exact >= 0 {
			all[i].verdict = here[exact].Verdict
		} else if len(here) == 1 && len(keep(findings, samePlace)) == 1 {
			all[i].verdict = here[0].Verdict
		}
	}
	return all
}

// draw takes up to sampleSize findings for each set and rule.
func draw(all []judged) []sample {
	var samples []sample
	for _, set := range projectSets {
		byRule := map[string][]judged{}
		for _, j := range all {
			if j.project.Set == set {
				byRule[j.Rule] = append(byRule[j.Rule], j)
			}
		}
		for _, rule := range slices.Sorted(maps.Keys(byRule)) {
			pool := byRule[rule]
			slices.SortFunc(pool, func(a, b judged) int { return cmp.Compare(a.lot, b.lot) })
			drawn := pool[:min(len(pool), sampleSize)]
			slices.SortFunc(drawn, func(a, b judged) int {
				return cmp.Or(cmp.Compare(a.project.Repo, b.project.Repo), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
			})
			samples = append(samples, sample{set, rule, len(pool), drawn})
		}
	}
	return samples
}
