package query_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
)

func TestEndingsAtEarlyReturn(t *testing.T) {
	checkEndingsAskedAbout(t, "lapses", map[string][]verdict{
		"Follows":  {{query.Yes, "the watch on Gadgets admits the change"}},
		"Reports":  {{query.Yes, "the watch on Gadgets admits the change"}},
		"Begins":   {{query.Yes, "changes something that a watch admits"}},
		"Replaces": {{query.Yes, "changes something that a watch admits"}},
	})
	checkEndingsAskedAbout(t, "early", map[string][]verdict{
		"ScalesOwned": {{query.Yes, "the watch on Deployments admits the change"}},
		"Paused":      {{query.Yes, "the watch on Widgets admits the change"}},
		"Advances":    {{query.Yes, "the watch on Widgets admits the change"}},
	})
}

// checkEndingsAskedAbout asks of each controller in a folder how it ends after the line that says "asked about".
func checkEndingsAskedAbout(t *testing.T, folder string, table map[string][]verdict) {
	t.Helper()
	fixture := "awaitchange/" + folder
	starts := askControllers(t, func(_ *query.Package, r *query.Reconcile) query.Position { return r.Controller.At }, fixture)
	for name, want := range table {
		t.Run(name, func(t *testing.T) {
			start := starts[folder+"."+name]
			lines := sourceOf(t, start)
			line := &query.Line{File: start.File, First: start.Line, Last: start.Line + len(lines) - 1}
			line.Line = start.Line + slices.IndexFunc(lines, func(text string) bool { return strings.Contains(text, "asked about") })
			ask := func(_ *query.Package, r *query.Reconcile) []verdict { return verdictsOf(r.Endings) }
			checkVerdicts(t, askExplained(t, &query.EndingsQuestion{Line: line}, ask, fixture)[folder+"."+name], want)
		})
	}
}
