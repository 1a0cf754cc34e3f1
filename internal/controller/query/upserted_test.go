package query_test

import (
	"slices"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
)

func TestEndingsTakeAHelpersWordForAChange(t *testing.T) {
	const fixture, controller = "awaitchange/upserted", "upserted.Upserts"
	file := askControllers(t, func(_ *query.Package, r *query.Reconcile) string { return r.Controller.At.File }, fixture)[controller]
	for side, wakesItself := range map[string]bool{"Created": true, "Changed": true, "Condition": true, "Unchanged": false} {
		question := &query.EndingsQuestion{Line: lineWith(t, file, "// asked about: "+side)}
		got := askExplained(t, question, func(_ *query.Package, r *query.Reconcile) []verdict { return verdictsOf(r.Endings) }, fixture)[controller]
		isOther := func(v verdict) bool { return !v.meets(verdict{query.Yes, "changes something that a watch admits"}) }
		if len(got) == 0 || slices.ContainsFunc(got, isOther) == wakesItself {
			t.Errorf("%s: got %v; want its own write to wake it: %t", side, got, wakesItself)
		}
	}
}
