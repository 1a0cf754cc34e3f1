package baseline

import (
	"regexp"
	"strings"
)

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

// listOfKinds finds the kinds that one finding of unwatchedchild named together in version 1.
var listOfKinds = regexp.MustCompile(`^(the \w+ controls )(.+ and \w+)( that nothing watches.*)`)

// splitByKind gives each of those kinds an entry, since each now has a finding.
func splitByKind(entries []entry) []entry {
	// A file that has no list of findings must stay known as such.
	split := entries[:0:0]
	for _, e := range entries {
		parts := listOfKinds.FindStringSubmatch(e.Message)
		if e.hasCode() || e.Rule != "unwatchedchild" || parts == nil {
			split = append(split, e)
			continue
		}
		for kind := range strings.SplitSeq(strings.Replace(parts[2], " and ", ", ", 1), ", ") {
			e.Message = parts[1] + kind + parts[3]
			split = append(split, e)
		}
	}
	return split
}

// hasCode is false for an entry of version 1.
func (e *entry) hasCode() bool { return e.Code != "" }
