package main

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"text/tabwriter"
)

// tally counts how many of some rows have a property.
type tally struct{ part, whole int }

func (t *tally) add(has bool) {
	t.whole++
	if has {
		t.part++
	}
}

func (t tally) String() string { return fmt.Sprintf("%d of %d", t.part, t.whole) }

func (t tally) percent() string {
	if t.whole == 0 {
		return "-"
	}
	return fmt.Sprintf("%.1f%%", 100*float64(t.part)/float64(t.whole))
}

func newTable(w io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(w, 0, 0, 2, ' ', 0) }

func printSites(w io.Writer, title string, sites []site, outcomes []outcome) {
	if len(sites) == 0 {
		return
	}
	fmt.Fprintf(w, "\n== %s\n", title)
	var found, flagged, right tally
	for i, s := range sites {
		o := outcomes[i]
		row := fmt.Sprintf("%s %s %s:%d-%d (%s)", s.Rule, s.folder(), s.File, s.Lines[0], s.Lines[1], s.Func)
		right.add(o.right)
		if s.Verdict == "bug" {
			found.add(o.right)
		} else if o.err == nil {
			flagged.add(!o.right)
		}
		switch {
		case o.err != nil:
			fmt.Fprintf(w, "unscored %s\n", row)
		case !o.right && s.Verdict == "bug":
			fmt.Fprintf(w, "missed   %s\n", row)
		case !o.right:
			fmt.Fprintf(w, "flagged  %s\n         %s\n", row, o.detail)
		}
	}
	fmt.Fprintf(w, "rows right: %s; bug rows found: %s; fine rows flagged: %s\n", right, found, flagged)
}

func printBugs(w io.Writer, title string, bugs []bug, outcomes []outcome) {
	if len(bugs) == 0 {
		return
	}
	fmt.Fprintf(w, "\n== %s\n", title)
	table := newTable(w)
	byKind := map[string]tally{}
	for i, b := range bugs {
		o := outcomes[i]
		word := "missed"
		if o.err != nil {
			word = "unscored"
		} else if o.right {
			word = "caught"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", word, b.ID, b.Kind, o.detail)
		count(byKind, b.Kind, o.right)
	}
	fmt.Fprintln(table)
	printRing := func(ring string, core bool) {
		var total tally
		for _, kind := range slices.Sorted(maps.Keys(byKind)) {
			if caught := byKind[kind]; slices.Contains(coreKinds, kind) == core {
				fmt.Fprintf(table, "  %s\t%s\n", kind, caught)
				total = tally{total.part + caught.part, total.whole + caught.whole}
			}
		}
		if total.whole > 0 {
			fmt.Fprintf(table, "%s caught\t%s\n", ring, total)
		}
	}
	printRing("core", true)
	printRing("second ring", false)
	table.Flush()
}

func printProjects(w io.Writer, projects []project, reports map[string]*report) {
	fmt.Fprintf(w, "\n== projects\n")
	table := newTable(w)
	fmt.Fprintln(table, "project\tset\tfindings\tproblems\tcontrollers resolved")
	for _, set := range projectSets {
		var total tally
		for _, p := range projects {
			if r := reports[p.String()]; r != nil && p.Set == set {
				resolved := tally{r.Controllers.Resolved, r.Controllers.Found}
				fmt.Fprintf(table, "%s\t%s\t%d\t%d\t%s\n", p.Repo, set, len(r.Findings), len(r.Problems), resolved)
				total = tally{total.part + resolved.part, total.whole + resolved.whole}
			}
		}
		if total.whole > 0 {
			fmt.Fprintf(table, "all\t%s\t\t\t%s, %s\n", set, total, total.percent())
		}
	}
	table.Flush()
}

func printPrecision(w io.Writer, samples []sample) {
	fmt.Fprintf(w, "\n== precision\n")
	table := newTable(w)
	fmt.Fprintln(table, "set\trule\tfindings\tdrawn\tno verdict\tright\tprecision")
	var wrong, unjudged []judged
	for _, s := range samples {
		open := s.with("")
		right := tally{len(s.with("right")), len(s.drawn) - len(open)}
		fmt.Fprintf(table, "%s\t%s\t%d\t%d\t%d\t%s\t%s\n", s.set, s.rule, s.total, len(s.drawn), len(open), right, right.percent())
		wrong, unjudged = append(wrong, s.with("wrong")...), append(unjudged, open...)
	}
	table.Flush()
	for _, j := range wrong {
		fmt.Fprintf(w, "wrong %s %s %s\n", j.Rule, j.project.folder(), j.place)
	}
	if len(unjudged) > 0 {
		fmt.Fprintf(w, "\n== drawn findings with no verdict, each with its row for verdicts.jsonl\n")
	}
	for _, j := range unjudged {
		fmt.Fprintf(w, "%s/%s: %s (%s)\n", j.project.folder(), j.place, j.Message, j.Rule)
		_ = json.NewEncoder(w).Encode(verdict{
			Repo: j.project.Repo, Commit: j.project.Commit, Rule: j.Rule, File: j.File, Line: j.Line, Fingerprint: j.Fingerprint,
		})
	}
}

func printChanges(w io.Writer, lines []string, unknown int) {
	fmt.Fprintf(w, "\n== changed since the accepted run: %d\n", len(lines))
	for _, line := range lines {
		fmt.Fprintln(w, line)
	}
	if unknown > 0 {
		fmt.Fprintf(w, "trees with no accepted run: %d\n", unknown)
	}
}
