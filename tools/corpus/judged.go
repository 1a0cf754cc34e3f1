package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
)

// ruling is the verdict on a finding that an earlier version reported. Its file is named from its module.
type ruling struct {
	tree
	place
	Rule string `json:"rule"`
	// Form, if set, tells it from other rulings on its line.
	Form    string `json:"form"`
	Verdict string `json:"verdict"`
	Cause   string `json:"cause"`
}

var rulingVerdicts = []string{"bug", "harmless", "false"}

func (r ruling) validate() error {
	return errors.Join(r.tree.validate(), oneOf("verdict", r.Verdict, rulingVerdicts...))
}

func (r ruling) String() string { return fmt.Sprintf("%s %s %s", r.Rule, r.tree, r.place) }

// reportedAs returns the findings that a ruling is about. A bug may have passed to another rule,
// whereas a harmless or false finding says nothing of another rule's claim.
func (r ruling) reportedAs(findings []finding) []finding {
	at := place{path.Join(r.Module, r.File), r.Line}
	here := keep(findings, func(f finding) bool { return f.place == at })
	if same := keep(here, func(f finding) bool { return f.Rule == r.Rule && f.Form == r.Form }); len(same) > 0 {
		return same
	}
	if own := ofRule(here, r.Rule); len(own) > 0 || r.Verdict != "bug" {
		return own
	}
	return here
}

// rulingScore is what a run makes of the rulings.
type rulingScore struct {
	// reported counts, by verdict, the rows that still have a finding.
	reported map[string]tally
	// bugs counts, by RULE/FORM, the bugs among those rows.
	bugs map[string]tally
	// remarks names the bugs that are lost, the false findings that remain, and the rows without a report.
	remarks []string
}

func scoreRulings(rulings []ruling, reports map[string]*report) rulingScore {
	score := rulingScore{reported: map[string]tally{}, bugs: map[string]tally{}}
	// Several rulings can share a line, as those on the kinds of one cache do. They take its findings in turn.
	turns := map[string]int{}
	for _, r := range rulings {
		if reports[r.tree.String()] == nil {
			score.remarks = append(score.remarks, "unscored  "+r.String())
			continue
		}
		findings := r.reportedAs(reports[r.tree.String()].Findings)
		count(score.reported, r.Verdict, len(findings) > 0)
		if len(findings) == 0 {
			if r.Verdict == "bug" {
				score.remarks = append(score.remarks, "lost bug  "+r.String())
			}
			continue
		}
		f := findings[turns[r.String()]%len(findings)]
		turns[r.String()]++
		count(score.bugs, f.name(), r.Verdict == "bug")
		if r.Verdict == "false" {
			score.remarks = append(score.remarks, fmt.Sprintf("false     %s (%s)\n          %s: %s", r, cmp.Or(r.Cause, "no cause given"), f.name(), f.Message))
		}
	}
	slices.Sort(score.remarks)
	return score
}

func count(tallies map[string]tally, key string, has bool) {
	t := tallies[key]
	t.add(has)
	tallies[key] = t
}

func (s rulingScore) printVerdicts(w io.Writer, manifest string) {
	if len(s.reported)+len(s.remarks) == 0 {
		return
	}
	fmt.Fprintf(w, "\n== %s\n", manifest)
	for _, remark := range s.remarks {
		fmt.Fprintln(w, remark)
	}
	table := newTable(w)
	fmt.Fprintln(table, "verdict\tstill reported")
	for _, verdict := range rulingVerdicts {
		fmt.Fprintf(table, "%s\t%s\t%s\n", verdict, s.reported[verdict], s.reported[verdict].percent())
	}
	table.Flush()
}

func (s rulingScore) printForms(w io.Writer) {
	if len(s.bugs) == 0 {
		return
	}
	table := newTable(w)
	fmt.Fprintln(table, "\nform\tbugs")
	for _, form := range slices.Sorted(maps.Keys(s.bugs)) {
		fmt.Fprintf(table, "%s\t%s\t%s\n", form, s.bugs[form], s.bugs[form].percent())
	}
	table.Flush()
}
