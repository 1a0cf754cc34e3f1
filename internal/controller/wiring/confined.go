package wiring

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// AdmitsAgain is Admits for the object that is being reconciled, which a test of the namespace has let through before.
func (w *Watch) AdmitsAgain(change Change) paths.Certainty {
	admits := w.Admits(change)
	if admits != paths.Maybe || w.Role != Primary || w.evaluator == nil {
		return admits
	}
	return w.remember(admission{change, true}, func() paths.Certainty {
		others := *w
		others.answers = nil
		others.Filters = slices.DeleteFunc(slices.Clone(w.Filters), func(filter Filter) bool { return w.testsOnlyNamespace(filter, change) })
		if len(others.Filters) == len(w.Filters) {
			return admits
		}
		return others.Admits(change)
	})
}

func (w *Watch) testsOnlyNamespace(filter Filter, change Change) bool {
	reaction := w.evaluator.react(filter.Predicate, change.Event, w.Kind)
	if reaction.Unknown || len(reaction.Runs) != 1 || reaction.Runs[0].Root.Actions != 0 {
		return false
	}
	root := reaction.Runs[0].Root
	tested := slices.Clone(root.Result(0).Origins())
	for test := range root.Sites(ir.If) {
		tested = append(tested, test.Operand(0).Origins()...)
	}
	return len(tested) > 0 && !slices.ContainsFunc(tested, func(origin *flow.Object) bool { return origin.Path() != framework.NamespaceField })
}
