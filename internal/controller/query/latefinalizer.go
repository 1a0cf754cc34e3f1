package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// LateFinalizer is one that a pass tries to put on an object under deletion.
type LateFinalizer struct {
	At    Position
	Trace []Step
}

// lateAdd follows a deletion pass on which the finalizer is absent, up to the write that would store it.
type lateAdd struct{ add, write *paths.Event }

func (r *review) listLateFinalizers() (late []LateFinalizer) {
	graph := r.model.Deleting
	if !slices.ContainsFunc(graph.Events(), addsNamedFinalizer) {
		return nil
	}
	// An add that the pass can take back before it writes is not what that write is for.
	isTakenBack := map[*paths.Event]bool{}
	ends := paths.Trace(graph, lateAdd{}, func(s lateAdd, event *paths.Event, next func(lateAdd)) {
		switch {
		case s.write != nil:
		case event.Releases():
			isTakenBack[s.add] = true
			return
		case !event.IsFaultFree(), event.Kind == paths.Unfollowed, event.Did(flow.CallsOutOfView):
			return
		case s.add == nil && event.Kind == paths.Branched && (findsFinalizer(event) || mayTestDeletion(graph, event)):
			return
		case s.add != nil && event.Kind == paths.Branched && event.Instr().Args[0] == s.add.Reg && event.Frame == s.add.Frame && !event.Taken:
			// The add has answered that the finalizer was there.
			return
		case s.add == nil && addsNamedFinalizer(event):
			s.add = event
		case s.add != nil && event.Kind == paths.Acted && event.Effect.Own && model.MaySaveFinalizers(event.Effect):
			s.write = event
		}
		next(s)
	})
	for _, end := range ends {
		if s := end.State; s.write != nil && !isTakenBack[s.add] && liesBesideRelease(graph, s.add) {
			if at, ok := r.model.Place(s.add.Site); ok {
				late = append(late, LateFinalizer{At: at, Trace: []Step{stepAt(s.write, "the API server refuses this write")}})
			}
		}
	}
	return late
}

func addsNamedFinalizer(event *paths.Event) bool {
	if !event.Does(framework.AddFinalizer) || !event.Effect.Own {
		return false
	}
	_, isNamed := finalizerName(event.Effect)
	return isNamed
}

// findsFinalizer reports whether a branch takes the side on which the object has a finalizer.
func findsFinalizer(test *paths.Event) bool {
	if !test.TestsOwn(framework.FinalizersField) {
		return false
	}
	if comparison := test.Comparison(); comparison != nil {
		isCount := slices.ContainsFunc(comparison.Args, func(arg ir.Reg) bool { return test.Frame.Value(arg).IsZero() })
		return (comparison.Name == "==" || comparison.Name == "!=") && !isCount && test.Taken == (comparison.Name == "==")
	}
	effect := test.Frame.Step(test.Instr().Args[0]).Effect
	return test.Taken != (effect != nil && effect.Op == framework.AddFinalizer)
}

// mayTestDeletion recognises a look at the deletion timestamp that the walk could not decide.
func mayTestDeletion(graph *paths.Graph, test *paths.Event) bool {
	return graph.Opposite(test) != nil && slices.ContainsFunc(test.OwnFields(), func(field string) bool { return flow.PartOf(field)&flow.Deletion != 0 })
}

// liesBesideRelease reports whether an add comes before the release, or a look at the finalizers chooses between the two.
// Otherwise something that the walk did not understand may keep them apart.
func liesBesideRelease(graph *paths.Graph, add *paths.Event) bool {
	releases := graph.Goal((*paths.Event).Releases)
	adds := graph.Goal(func(event *paths.Event) bool { return event == add })
	return releases.CanFollow(add) || slices.ContainsFunc(graph.Events(), func(test *paths.Event) bool {
		return test.TestsOwn(framework.FinalizersField) && adds.CanFollow(test) && releases.CanFollow(graph.Opposite(test))
	})
}
