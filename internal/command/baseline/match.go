package baseline

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
)

// Subtract hides one finding of a run for each entry, and lists the stale entries.
func (b *Baseline) Subtract(run *outcome.Run, scope Scope) {
	// A finding that is already hidden claims its entry too, which then excuses no other.
	claimedBy, hasClaimed := map[*entry]*outcome.Finding{}, map[*outcome.Finding]bool{}
	for _, p := range b.pairings(run) {
		if claimedBy[p.entry] == nil && !hasClaimed[p.finding] {
			claimedBy[p.entry], hasClaimed[p.finding] = p.finding, true
		}
	}
	for i := range b.Findings {
		e := &b.Findings[i]
		switch f := claimedBy[e]; {
		case f != nil && f.Status == outcome.Reported:
			f.Status = outcome.Baselined
		case f != nil && mayComeBack(f.Status):
		case scope.lookedFor(e, run):
			run.Stale = append(run.Stale, outcome.Finding{Package: e.Package, Function: e.Function, Rule: e.Rule, Message: e.Message})
		}
	}
	run.Refile()
}

// mayComeBack reports whether other flags or packages could have the finding reported, so that its entry is still of use.
func mayComeBack(status outcome.Status) bool {
	return status == outcome.Off || status == outcome.Withdrawn || status == outcome.Undecided
}

// pairing is an entry with a finding that it may stand for.
type pairing struct {
	entry   *entry
	finding *outcome.Finding
	// rank holds the evidence, the weightiest first.
	rank []int
}

// pairings lists the likeliest first, so that of two findings alike it is the new one that is reported.
func (b *Baseline) pairings(run *outcome.Run) (all []pairing) {
	type function struct{ pkg, name string }
	findings := map[function][]*outcome.Finding{}
	for _, f := range run.All() {
		touched := map[function]bool{{f.Package, f.Function}: true}
		for _, spot := range f.Site.Traced {
			touched[function{spot.Package, spot.Function}] = true
		}
		for in := range touched {
			findings[in] = append(findings[in], f)
		}
	}
	for i := range b.Findings {
		e := &b.Findings[i]
		for _, f := range findings[function{e.Package, e.Function}] {
			if likeness := e.likenessTo(f); likeness != unrelated {
				all = append(all, pairing{e, f, []int{
					oneIf(f.Status != outcome.Undecided), int(likeness), oneIf(e.Rule == f.Rule), sharedLines(e.Near, f.Site.Near),
					oneIf(e.Message == f.Message), oneIf(e.fitsNames(f)), oneIf(f.Status == outcome.Reported),
				}})
			}
		}
	}
	slices.SortStableFunc(all, func(p, q pairing) int { return slices.Compare(q.rank, p.rank) })
	return all
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
