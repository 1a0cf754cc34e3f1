package baseline

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/outcome"
)

// Subtract takes out of a run one finding for each entry, and lists as stale the entries that
// are left although their rule, which must be among rules, ran on their package.
func (b *Baseline) Subtract(run *outcome.Run, rules []string) {
	unmatched := map[identity][]string{}
	for _, e := range b.Findings {
		unmatched[e.identity] = append(unmatched[e.identity], e.Near)
	}
	// Findings whose surroundings are unchanged claim their entries first, so that of two
	// alike it is the new one that is reported.
	for _, needsSameCode := range []bool{true, false} {
		run.Findings = slices.DeleteFunc(run.Findings, func(f outcome.Finding) bool {
			e := entryOf(&f)
			at := slices.IndexFunc(unmatched[e.identity], func(near string) bool { return !needsSameCode || near == e.Near })
			if at >= 0 {
				unmatched[e.identity] = slices.Delete(unmatched[e.identity], at, at+1)
				run.Baselined++
			}
			return at >= 0
		})
	}
	for _, e := range b.Findings {
		left := unmatched[e.identity]
		if len(left) > 0 && slices.Contains(rules, e.Rule) && (run.WholeModule || slices.Contains(run.Linted, e.Package)) {
			unmatched[e.identity] = left[1:]
			run.Stale = append(run.Stale, outcome.Finding{Package: e.Package, Function: e.Function, Rule: e.Rule, Message: e.Message})
		}
	}
}
