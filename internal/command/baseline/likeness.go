package baseline

import (
	"slices"
	"strings"
	"unicode"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
)

// likeness is the best evidence that an entry and a finding are the same.
type likeness int

const (
	unrelated likeness = iota
	// sameNames is for a finding whose lines have changed, but which is about the same things.
	sameNames
	// moved is for a finding that now stands elsewhere, and whose trace passes the entry's place.
	moved
	samePlace
	sameCode
)

func (e *entry) likenessTo(f *outcome.Finding) likeness {
	isTraced := !e.hasCode() && slices.Contains(f.Site.Traced, outcome.Spot{Package: e.Package, Function: e.Function, Near: e.Near})
	isElsewhere := e.Package != f.Package || e.Function != f.Function
	switch {
	case !slices.Contains(e.rules(), f.Rule), e.isComplaint() != (f.Form == ""), !e.fitsSubject(f):
		return unrelated
	case isElsewhere && isTraced && e.Rule != f.Rule:
		// A helper dropped the error, and it is its caller that waits.
		return moved
	case isElsewhere:
		return unrelated
	case e.hasCode() && e.Code == f.Site.Code:
		return sameCode
	case e.Near != "" && e.Near == f.Site.Near && e.fitsCalls(f):
		return samePlace
	case isTraced:
		return moved
	case e.fitsCalls(f) && e.fitsNames(f):
		return sameNames
	}
	return unrelated
}

// fitsSubject tells apart the findings at one place. Version 1 has the subject only inside its message.
func (e *entry) fitsSubject(f *outcome.Finding) bool {
	if e.hasCode() {
		return e.Subject == f.Subject
	}
	if containsAll(words(e.Message), namesIn(f.Subject, nil)) {
		return true
	}
	// The message may spell the subject in another way, as in the plural.
	recorded := namesIn(firstClause(e.Message), nil)
	return len(recorded) > 0 && containsAll(words(f.Message), recorded)
}

// fitsCalls allows for calls that were added to the finding's code or taken from it, but not for both.
func (e *entry) fitsCalls(f *outcome.Finding) bool {
	return containsAll(f.Site.Calls, e.Calls) || containsAll(e.Calls, f.Site.Calls)
}

// fitsNames reports whether both messages open with the same kinds, fields and functions, which a rewording keeps.
func (e *entry) fitsNames(f *outcome.Finding) bool {
	if e.Message == f.Message {
		return true
	}
	recorded, said := namesIn(firstClause(e.Message), f.Site.AllCalls), words(f.Message+" "+f.Subject)
	keepsLine := sharedLines(e.Near, f.Site.Near) > 0
	if keepsLine {
		for _, step := range f.Trace {
			said = append(said, words(step.Message)...)
		}
	}
	// A mend may have removed the call that the entry names, so the finding must also name no other.
	namesOtherCall := slices.ContainsFunc(words(firstClause(f.Message)), func(word string) bool {
		return slices.Contains(f.Site.AllCalls, word) && !slices.Contains(words(e.Message), word)
	})
	hasEvidence := keepsLine || len(recorded) > 0
	return hasEvidence && containsAll(said, recorded) && !namesOtherCall
}

// sharedLines counts the lines, from the finding's own upwards, that two values of Near have in common.
func sharedLines(a, b string) int {
	const digitsPerLine = 2
	shared := 0
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	return shared / digitsPerLine
}

// firstClause leaves out a message's consequence and remedy.
func firstClause(message string) string {
	if end := strings.IndexAny(message, ",;"); end >= 0 {
		return message[:end]
	}
	return message
}

// namesIn picks the words that come from the code. Messages are in lower case, so those are the
// ones with a capital, and the calls.
func namesIn(text string, calls []string) []string {
	return slices.DeleteFunc(words(text), func(word string) bool {
		return !strings.ContainsFunc(word, unicode.IsUpper) && !slices.Contains(calls, word)
	})
}

func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func containsAll(all, wanted []string) bool {
	return !slices.ContainsFunc(wanted, func(word string) bool { return !slices.Contains(all, word) })
}
