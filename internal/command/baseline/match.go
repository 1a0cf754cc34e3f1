package baseline

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/command/identity"
	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
)

// Subtract hides one finding of a run for each entry, marks the omissions that are known, and lists the stale entries.
func (b *Baseline) Subtract(run *outcome.Run, scope Scope) {
	m := b.match(run, scope)
	for i := range b.Findings {
		if e := &b.Findings[i]; m.isStale(e) {
			run.Stale = append(run.Stale, outcome.Finding{Package: e.Package, Function: e.Function, Rule: e.Rule, Message: e.Message})
		}
	}
	m.hide(outcome.Baselined)
	b.markKnown(run)
}

// SubtractRun hides the findings that the same run gave on an earlier revision, and marks the omissions that it had.
func SubtractRun(run, earlier *outcome.Run) {
	b := &Baseline{Uncovered: omissionsOf(earlier), isOfSameSearch: true}
	for _, f := range earlier.All() {
		e := entryOf(f)
		e.wasHidden = f.Status != outcome.Reported
		b.Findings = append(b.Findings, e)
	}
	b.match(run, Scope{}).hide(outcome.Old)
	b.markKnown(run)
}

// matching says which finding each entry stands for.
type matching struct {
	*Baseline
	run   *outcome.Run
	scope Scope
	index *identity.Index
	// A finding that is already hidden claims its entry too, which then excuses no other.
	claimedBy  map[*entry]*outcome.Finding
	hasClaimed map[*outcome.Finding]bool
}

func (b *Baseline) match(run *outcome.Run, scope Scope) *matching {
	m := &matching{b, run, scope, identity.NewIndex(run.Sources), map[*entry]*outcome.Finding{}, map[*outcome.Finding]bool{}}
	m.claim(m.inPlace())
	m.claim(m.afterMoves())
	return m
}

// claim takes the likeliest first, so that of two findings alike it is the new one that is reported.
func (m *matching) claim(pairings []pairing) {
	slices.SortStableFunc(pairings, func(p, q pairing) int { return slices.Compare(q.rank, p.rank) })
	for _, p := range pairings {
		isLaidBare := p.entry.wasHidden && p.finding.Status == outcome.Reported
		if m.claimedBy[p.entry] == nil && !m.hasClaimed[p.finding] && !isLaidBare {
			m.claimedBy[p.entry], m.hasClaimed[p.finding] = p.finding, true
		}
	}
}

func (m *matching) hide(status outcome.Status) {
	for f := range m.hasClaimed {
		if f.Status == outcome.Reported {
			f.Status = status
		}
	}
	m.run.Refile()
}

func (m *matching) lookedFor(e *entry) bool {
	return m.isOfSameSearch || m.scope.lookedFor(e) && !m.index.LeavesOut(e.function())
}

func (m *matching) isStale(e *entry) bool {
	f := m.claimedBy[e]
	isOfUse := f != nil && f.Status != outcome.Suppressed && f.Status != outcome.Excluded
	return !isOfUse && m.lookedFor(e)
}

// pairing is an entry with a finding that it may stand for.
type pairing struct {
	entry   *entry
	finding *outcome.Finding
	// rank holds the evidence, the weightiest first.
	rank []int
}

func pair(e *entry, f *outcome.Finding, likeness likeness) pairing {
	return pairing{e, f, []int{
		oneIf(f.Status != outcome.Undecided), int(likeness), oneIf(e.Rule == f.Rule), sharedLines(e.Near, f.Site.Near),
		oneIf(e.Message == f.Message), oneIf(e.fitsNames(f)), oneIf(e.wasHidden == (f.Status != outcome.Reported)),
	}}
}

// inPlace pairs entries with the findings that touch their function.
func (m *matching) inPlace() (all []pairing) {
	findings := map[identity.Function][]*outcome.Finding{}
	for _, f := range m.run.All() {
		touched := map[identity.Function]bool{functionOf(f): true}
		for _, spot := range f.Site.Traced {
			touched[identity.Function{Package: spot.Package, Name: spot.Function}] = true
		}
		for in := range touched {
			findings[in] = append(findings[in], f)
		}
	}
	for i := range m.Findings {
		e := &m.Findings[i]
		for _, f := range findings[e.function()] {
			if likeness := e.likenessTo(f); likeness != unrelated {
				all = append(all, pair(e, f, likeness))
			}
		}
	}
	return all
}

func functionOf(f *outcome.Finding) identity.Function {
	return identity.Function{Package: f.Package, Name: f.Function}
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
