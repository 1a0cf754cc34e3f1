package query_test

import (
	"slices"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/query"
)

func TestEndingsInFailureBranch(t *testing.T) {
	const fixture = "forgottenerror/excused"
	table := map[string][]verdict{
		"AtInterval":    {{query.Yes, "a delay that is a setting"}},
		"InSeconds":     {{query.Yes, "a delay that is a setting"}},
		"HandsOn":       {{query.Yes, "a delay that is a setting"}},
		"BySpec":        {{query.Unknown, "its delay may be zero"}},
		"SpecOrDefault": {{query.Yes, "a delay that is a setting"}, {query.Yes, "after a delay"}},
		"AsksHelper":    {{query.Yes, "after a delay"}, {query.Yes, "a delay that is a setting"}},
		"Secondary":     {{query.Yes, "the pass returns an error"}},
		"Resends":       {{query.Yes, "a later write sends all"}},
		"FindsIt":       {{query.Yes, "a later read finds the object"}, {query.Yes, "the pass returns an error"}},
		"Waits":         {{query.Yes, "after a delay"}},
		"CountsDown":    {{query.Yes, "after a delay"}},
		"LetsGo":        {{query.Yes, "goes with the object"}},
		"Loses":         {{query.No, "if the Update of the Service fails"}},
	}
	starts := askControllers(t, func(_ *query.Package, r *query.Reconcile) query.Position { return r.Controller.At }, fixture)
	for name, want := range table {
		t.Run(name, func(t *testing.T) {
			line := lineAskedAbout(t, starts["excused."+name])
			ask := func(_ *query.Package, r *query.Reconcile) []digest.Ending { return r.Endings }
			endings := askExplained(t, &query.EndingsQuestion{Line: line}, ask, fixture)["excused."+name]
			checkVerdicts(t, verdictsOf(endings), want)
			for _, ending := range endings {
				if !slices.ContainsFunc(ending.Related, func(step query.Step) bool { return step.At.Line == line.Line-1 }) {
					t.Errorf("%q does not cite the failed call", ending.Reason)
				}
			}
		})
	}
}
