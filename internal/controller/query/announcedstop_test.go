package query_test

import (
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
			start := starts["lapses."+name]
			lines := sourceOf(t, start)
			line := &query.Line{File: start.File, First: start.Line, Last: start.Line + len(lines) - 1}
			line.Line = start.Line + slices.IndexFunc(lines, func(text string) bool { return strings.Contains(text, "asked about") })
			ask := func(_ *query.Package, r *query.Reconcile) []verdict { return verdictsOf(r.Endings) }
			checkVerdicts(t, askExplained(t, &query.EndingsQuestion{Line: line}, ask, fixture)["lapses."+name], want)
		})
	}
}
