package baseline

// successors has, for a rule, the more specific ones that now report some of what it did in the
// days of format version 1.
var successors = map[string][]string{
	"forgottenerror": {"finalizerleak", "awaitchange", "retrybudget"},
}

// rules lists those whose findings the entry can stand for, its own first.
func (e *entry) rules() []string {
	if e.hasCode() {
		return []string{e.Rule}
	}
	return append([]string{e.Rule}, successors[e.Rule]...)
}

// hasCode is false for an entry of version 1.
func (e *entry) hasCode() bool { return e.Code != "" }
