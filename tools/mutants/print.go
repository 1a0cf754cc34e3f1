package main

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
)

// printResult shows a survivor in full, and of an explained mutant the reasons, which are there to be checked.
func printResult(w io.Writer, r result, verbose bool) {
	if !verbose && (r.fate == found || r.fate == harmless) {
		return
	}
	fmt.Fprintf(w, "== %s %s\n", r.fate, r.id)
	if verbose || r.fate == survived {
		fmt.Fprint(w, r.diff)
	}
	fmt.Fprintf(w, "%s\n\n", strings.Join(r.said, "\n"))
}

func printCounts(w io.Writer, projects []project, kinds []*kind, results []result) {
	printGrid(w, "mutants", projects, kinds, results, func(some []result) string { return fmt.Sprint(len(some)) })
}

func printScores(w io.Writer, projects []project, kinds []*kind, results []result) {
	printGrid(w, "right", projects, kinds, results, func(some []result) string {
		if len(some) == 0 {
			return "-"
		}
		return fmt.Sprintf("%d/%d", count(some, found)+count(some, explained), len(some))
	})
	for _, set := range []string{tuned, heldOut} {
		ofSet := keep(results, func(r result) bool { return r.project.Set == set })
		if len(ofSet) == 0 {
			continue
		}
		table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
		fmt.Fprintf(table, "\n%s\tmutants\tfound\texplained\tharmless\tsurvived\tright\twithout the harmless\n", set)
		row := func(name string, some []result) {
			right := count(some, found) + count(some, explained)
			fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%d\t%s\t%s\n", name, len(some), count(some, found), count(some, explained),
				count(some, harmless), count(some, survived), percent(right, len(some)), percent(right, len(some)-count(some, harmless)))
		}
		for _, k := range kinds {
			row(k.name, ofKind(ofSet, k))
		}
		row("all", ofSet)
		_ = table.Flush()
	}
}

// printGrid has a row for each project and a column for each kind.
func printGrid(w io.Writer, title string, projects []project, kinds []*kind, results []result, cell func([]result) string) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	row := func(name string, text func(*kind) string) {
		fmt.Fprint(table, name)
		for _, k := range kinds {
			fmt.Fprint(table, "\t", text(k))
		}
		fmt.Fprintln(table)
	}
	row(title, func(k *kind) string { return k.name })
	for _, p := range projects {
		own := keep(results, func(r result) bool { return r.project == p })
		row(p.Repo, func(k *kind) string { return cell(ofKind(own, k)) })
	}
	row("all", func(k *kind) string { return cell(ofKind(results, k)) })
	_ = table.Flush()
}

func ofKind(results []result, k *kind) []result {
	return keep(results, func(r result) bool { return r.kind == k })
}

func count(results []result, f fate) int {
	return len(keep(results, func(r result) bool { return r.fate == f }))
}

func percent(part, whole int) string {
	if whole == 0 {
		return "-"
	}
	return fmt.Sprintf("%.1f%%", 100*float64(part)/float64(whole))
}
