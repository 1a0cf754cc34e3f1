package baseline

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
)

// Subtract takes out of a run one finding for each entry, and lists as stale the entries that
// are left although their rule, which must be among rules, ran on their package.
func (b *Baseline) Subtract(run *outcome.Run, rules []string) {
	unmatched := map[identity][]string{}
	for _, e := range b.Findings {
		unmatched[e.identity] = append(unmatched[e.identity], e.Near)
	}
	longest := 0
	for i := range run.Findings {
		longest = max(longest, len(run.Findings[i].Near))
	}
	// The findings whose surroundings changed least claim their entries first, so that of two
	// alike it is the new one that is reported.
	for shared := longest; shared >= 0; shared-- {
		run.Findings = slices.DeleteFunc(run.Findings, func(f outcome.Finding) bool {
			e := entryOf(&f)
			prefix := e.Near[:min(shared, len(e.Near))]
			at := slices.IndexFunc(unmatched[e.identity], func(near string) bool { return strings.HasPrefix(near, prefix) })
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
