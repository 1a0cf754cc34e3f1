package baseline

import (
	"go/token"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/command/identity"
	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
)

// afterMoves pairs the entries and findings that are left, for code that was extracted, inlined, moved or renamed.
func (m *matching) afterMoves() (all []pairing) {
	unclaimed := slices.DeleteFunc(m.run.All(), func(f *outcome.Finding) bool { return m.hasClaimed[f] })
	for i := range m.Findings {
		e := &m.Findings[i]
		if m.claimedBy[e] != nil || len(unclaimed) == 0 || !m.lookedFor(e) {
			continue
		}
		for _, f := range unclaimed {
			if likeness := m.likenessAfterMove(e, f); likeness != unrelated {
				all = append(all, pair(e, f, likeness))
			}
		}
	}
	return all
}

func (m *matching) likenessAfterMove(e *entry, f *outcome.Finding) likeness {
	from, to := e.function(), functionOf(f)
	if !slices.Contains(e.rules(), f.Rule) || e.isComplaint() != (f.Form == "") || !m.index.Declares(to) {
		return unrelated
	}
	isGone, isSubjectRenamed := !m.index.Declares(from), m.isSubjectRenamed(e, f)
	isUnchanged := e.Near == f.Site.Near && (e.Code == f.Site.Code || !e.hasCode())
	switch {
	case !e.fitsSubject(f) && !isSubjectRenamed:
		return unrelated
	case isUnchanged && (isGone || isSubjectRenamed):
		return sameCode
	case e.Rule != f.Rule || !e.hasCauseOf(f) || m.staysBehind(e, f):
		return unrelated
	}
	// Code that goes from one step of a pass to another must be all but the same.
	needed, keepsLine := identity.Lineal, sharedLines(e.Near, f.Site.Near) > 0
	if e.Message == f.Message && keepsLine {
		needed = identity.Cousins
	}
	hasOwnEvidence := keepsLine || len(e.About) > 0 || from.Package == to.Package
	if isGone && hasOwnEvidence || m.index.Kinship(from, to) >= needed {
		return sameNames
	}
	return unrelated
}

// isSubjectRenamed is for a subject that has a reconcile function after its kind.
func (m *matching) isSubjectRenamed(e *entry, f *outcome.Finding) bool {
	kind, reconcile, namesOne := strings.Cut(e.Subject, " ")
	return namesOne && e.Subject != f.Subject && strings.HasPrefix(f.Subject, kind+" ") &&
		!m.index.Declares(identity.Function{Package: e.Package, Name: reconcile})
}

// staysBehind tells a finding that was mended, while one like it was written elsewhere, from one that has moved.
func (m *matching) staysBehind(e *entry, f *outcome.Finding) bool {
	origin := originOf(f)
	if e.Origin != "" && e.Origin == origin {
		return false
	}
	return e.Near != f.Site.Near && m.index.HasLine(e.function(), e.Near) || e.Origin != "" && m.index.HasLine(e.function(), e.Origin)
}

// originOf returns the Near of the place where a finding's trace starts.
func originOf(f *outcome.Finding) string {
	if len(f.Site.Traced) == 0 {
		return ""
	}
	return f.Site.Traced[0].Near
}

// hasCauseOf reports whether both are about the same things, whichever helpers lie between.
func (e *entry) hasCauseOf(f *outcome.Finding) bool {
	if len(e.About) == 0 {
		return e.Message == f.Message || e.fitsCalls(f) && e.fitsNames(f)
	}
	return containsAll(words(f.Message+" "+originStep(f)), e.About) && containsAll(append(words(e.Message), e.About...), aboutOf(f))
}

// aboutOf names the kinds, fields and remote calls of a finding, and none of the functions that a refactoring may rename.
func aboutOf(f *outcome.Finding) []string {
	functions := strings.Split(f.Function, ".")
	for _, spot := range f.Site.Traced {
		functions = append(functions, strings.Split(spot.Function, ".")...)
	}
	names := append(without(namesIn(f.Message, nil), f.Site.AllCalls), namesIn(originStep(f), nil)...)
	names = slices.DeleteFunc(without(names, functions), func(name string) bool { return !token.IsExported(name) })
	slices.Sort(names)
	return slices.Compact(names)
}

func originStep(f *outcome.Finding) string {
	if len(f.Trace) == 0 {
		return ""
	}
	return f.Trace[0].Message
}

func without(all, unwanted []string) []string {
	return slices.DeleteFunc(all, func(word string) bool { return slices.Contains(unwanted, word) })
}
