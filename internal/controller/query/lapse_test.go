package query_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/query"
)

func TestEndingOfLapseWakesNothing(t *testing.T) {
	const fixture, name = "awaitchange/lapses", "lapses.Busy"
	start := askControllers(t, func(_ *query.Package, r *query.Reconcile) query.Position { return r.Controller.At }, fixture)[name]
	lines := sourceOf(t, start)
	line := &query.Line{File: start.File, First: start.Line, Last: start.Line + len(lines) - 1}
	line.Line = start.Line + slices.IndexFunc(lines, func(text string) bool { return strings.Contains(text, "awaitchange/lapse") })
	ask := func(_ *query.Package, r *query.Reconcile) []digest.Ending { return r.Endings }
	checkVerdicts(t, verdictsOf(askExplained(t, &query.EndingsQuestion{Line: line}, ask, fixture)[name]), []verdict{{query.No, "stops early"}})
}
