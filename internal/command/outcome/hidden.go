package outcome

import (
	"maps"
	"slices"
)

// Status says whether a finding is reported, or why not.
type Status uint8

const (
	// Reported is the status of all that are not hidden.
	Reported Status = iota
	// Baselined findings have an entry in the baseline.
	Baselined
	// Off findings have a form that is not enabled.
	Off
	// Suppressed findings are covered by a directive.
	Suppressed
	// Excluded findings lie in a file that the configuration excludes.
	Excluded
	// Withdrawn findings rest on a premise that another package refutes.
	Withdrawn
	// Undecided ones would be findings, had their answer not been unknown.
	Undecided
	// Old findings are in the revision of -new-from-rev too.
	Old
)

func (s Status) String() string {
	return [...]string{"reported", "baselined", "off", "suppressed", "excluded", "withdrawn", "unknown", "old"}[s]
}

// All returns the findings of every status, for changing them in place. Refile must follow a change of status.
func (r *Run) All() []*Finding {
	var all []*Finding
	for _, list := range [][]Finding{r.Findings, r.Hidden} {
		for i := range list {
			all = append(all, &list[i])
		}
	}
	return all
}

// Refile puts each finding, once and in order, in the list for its status.
func (r *Run) Refile() {
	all := slices.Concat(r.Findings, r.Hidden)
	slices.SortStableFunc(all, Finding.Compare)
	r.Findings, r.Hidden = nil, nil
	for _, finding := range slices.CompactFunc(all, func(a, b Finding) bool { return a.Compare(b) == 0 }) {
		if finding.Status == Reported {
			r.Findings = append(r.Findings, finding)
		} else {
			r.Hidden = append(r.Hidden, finding)
		}
	}
}

// NotShown counts what a report leaves out.
type NotShown struct {
	Off, Suppressed, Baselined, Old int
	// Unknown counts the lines that have no finding, but an undecided ending or detail that was given up.
	Unknown int
}

// NotShown counts the hidden findings that the user may want to see.
func (r *Run) NotShown() NotShown {
	type line struct {
		file   string
		number int
	}
	count, undecided, decided := map[Status]int{}, map[line]bool{}, map[line]bool{}
	for _, f := range r.All() {
		count[f.Status]++
		switch at := (line{f.At.File, f.At.Line}); f.Status {
		case Undecided:
			undecided[at] = true
		case Withdrawn:
		default:
			decided[at] = true
		}
	}
	for _, at := range r.GivenUp {
		undecided[line{at.File, at.Line}] = true
	}
	maps.DeleteFunc(undecided, func(at line, _ bool) bool { return decided[at] })
	return NotShown{Off: count[Off], Suppressed: count[Suppressed], Baselined: count[Baselined], Old: count[Old], Unknown: len(undecided)}
}
