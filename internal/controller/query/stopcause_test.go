package query_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
)

func TestEndingsAtEarlyReturn(t *testing.T) {
	const fixture = "awaitchange/lapses"
	table := map[string][]verdict{
		"Follows":  {{query.Yes, "the watch on Gadgets admits the change"}},
		"Reports":  {{query.Yes, "the watch on Gadgets admits the change"}},
		"Unfilled": {{query.Yes, "the watch on Widgets admits the change"}},
		"Orphan":   {{query.Yes, "the watch on Widgets admits the change"}},
		"Begins":   {{query.Yes, "changes something that a watch admits"}},
		"Replaces": {{query.Yes, "changes something that a watch admits"}},
	}
	starts := askControllers(t, func(_ *query.Package, r *query.Reconcile) query.Position { return r.Controller.At }, fixture)
	for name, want := range table {
		t.Run(name, func(t *testing.T) {
			line := lineAskedAbout(t, starts["lapses."+name])
			ask := func(_ *query.Package, r *query.Reconcile) []verdict { return verdictsOf(r.Endings) }
			checkVerdicts(t, askExplained(t, &query.EndingsQuestion{Line: line}, ask, fixture)["lapses."+name], want)
		})
	}
}

func TestEndingsNameTheCauseOfAStop(t *testing.T) {
	const fixture = "awaitchange/causes"
	unexplained := []verdict{{query.Yes, "no work is left"}}
	allWatched := []verdict{{query.Yes, "watches report every change to what the pass has looked at"}}
	table := map[string][]verdict{
		"BySentinel":    {{query.Yes, "the watch on Jobs admits the change"}},
		"ByFlag":        {{query.Yes, "the Update of the Widget changes something that a watch admits"}, {query.Yes, "the watch on Widgets admits the change"}},
		"Paused":        {{query.Yes, "the watch on Widgets admits the change"}},
		"PicksDelay":    allWatched,
		"LooksOutside":  unexplained,
		"DecidesItself": allWatched,
		"HasNoFallback": unexplained,
	}
	file := askControllers(t, func(_ *query.Package, r *query.Reconcile) string { return r.Controller.At.File }, fixture)["causes.Paused"]
	for name, want := range table {
		t.Run(name, func(t *testing.T) {
			question := &query.EndingsQuestion{Line: lineWith(t, file, "// asked about: "+name)}
			ask := func(_ *query.Package, r *query.Reconcile) []verdict { return verdictsOf(r.Endings) }
			checkVerdicts(t, askExplained(t, question, ask, fixture)["causes."+name], want)
		})
	}
}

// lineWith returns the line of a file that ends in a mark, with the top-level function around it.
func lineWith(t *testing.T, file, mark string) *query.Line {
	t.Helper()
	content, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(string(content), "\n")
	marked := slices.IndexFunc(lines, func(text string) bool { return strings.HasSuffix(text, mark) })
	first := marked
	for !strings.HasPrefix(lines[first], "func ") {
		first--
	}
	return &query.Line{File: file, Line: marked + 1, First: first + 1, Last: marked + 1 + slices.Index(lines[marked:], "}")}
}

// lineAskedAbout returns the marked line of the function at start.
func lineAskedAbout(t *testing.T, start query.Position) *query.Line {
	t.Helper()
	lines := sourceOf(t, start)
	marked := slices.IndexFunc(lines, func(text string) bool { return strings.Contains(text, "asked about") })
	return &query.Line{File: start.File, Line: start.Line + marked, First: start.Line, Last: start.Line + len(lines) - 1}
}

func TestEndingsSayThatThePassGoesOn(t *testing.T) {
	const fixture = "awaitchange/goeson"
	file := askControllers(t, func(_ *query.Package, r *query.Reconcile) string { return r.Controller.At.File }, fixture)["goeson.Whole"]
	for name, want := range map[string]bool{"Whole": true, "Partial": false} {
		question := &query.EndingsQuestion{Line: lineWith(t, file, "// asked about: "+name)}
		got := askExplained(t, question, func(_ *query.Package, r *query.Reconcile) []verdict { return verdictsOf(r.Endings) }, fixture)["goeson."+name]
		goesOn := func(v verdict) bool {
			return v.meets(verdict{query.Yes, "after the Create of the Service the pass goes on"})
		}
		if len(got) == 0 || slices.ContainsFunc(got, goesOn) != want {
			t.Errorf("%s: got %v; want the pass to go on: %t", name, got, want)
		}
	}
}

func TestEndingsNameTheEventOfAChangedChild(t *testing.T) {
	const fixture = "awaitchange/rebuilt"
	file := askControllers(t, func(_ *query.Package, r *query.Reconcile) string { return r.Controller.At.File }, fixture)["rebuilt.Watched"]
	question := &query.EndingsQuestion{Line: lineWith(t, file, "// asked about: Watched")}
	got := askExplained(t, question, func(_ *query.Package, r *query.Reconcile) []verdict { return verdictsOf(r.Endings) }, fixture)["rebuilt.Watched"]
	if want := (verdict{query.Yes, "the watch on Secrets admits the change"}); len(got) != 1 || !got[0].meets(want) {
		t.Errorf("got %v, want only %v", got, want)
	}
}
