package query_test

import (
	"slices"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
)

func TestEndingsSayThatAllInputsAreWatched(t *testing.T) {
	const fixture = "awaitchange/allwatched"
	file := askControllers(t, func(_ *query.Package, r *query.Reconcile) string { return r.Controller.At.File }, fixture)["allwatched.Watched"]
	for name, want := range map[string]bool{"Watched": true, "Selects": true, "Unwatched": false, "Remembers": false} {
		question := &query.EndingsQuestion{Line: lineWith(t, file, "// asked about: "+name)}
		got := askExplained(t, question, func(_ *query.Package, r *query.Reconcile) []verdict { return verdictsOf(r.Endings) }, fixture)["allwatched."+name]
		saysSo := func(v verdict) bool { return v.meets(verdict{query.Yes, "watches report every change"}) }
		if len(got) == 0 || slices.ContainsFunc(got, saysSo) != want {
			t.Errorf("%s: got %v; want all its inputs to be watched: %t", name, got, want)
		}
	}
}
