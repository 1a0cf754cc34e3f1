package query

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// findFlip looks for a field of the reconciled object that every pass saves with one value and then with another.
func (r *review) findFlip() *Stamp {
	graph := r.model.NotDeleting
	var edits []*paths.Event
	writes := 0
	for _, event := range graph.Events() {
		if event.Did(flow.Writes) && event.Effect.Own {
			writes++
		} else if _, isFixed := r.fixedValue(event); isFixed {
			edits = append(edits, event)
		}
	}
	for _, first := range edits {
		if writes < 2 || !graph.IsFaultFree(first) || r.wakesItself(first.Effect).Truth != Yes {
			continue
		}
		s := &flipSearch{stampSearch: stampSearch{r: r, graph: graph, stamp: first, checks: map[*paths.Event]bool{}}}
		at, isPlaced := r.model.PlaceWired(first.Site)
		if !isPlaced || !slices.ContainsFunc(edits, s.undoes) || s.isChecked(first) {
			continue
		}
		if st, flips := s.repeatedFlip(); flips {
			return &Stamp{At: at, Kind: first.Effect.Kinds()[0], Field: first.Effect.Path, WakesItself: r.wakesItself(first.Effect), Trace: []Step{
				stepAt(st.write, "the first value is saved here"), stepAt(st.second, "another is set here, and saved too"),
			}}
		}
	}
	return nil
}

// repeatedFlip returns a path that saves both values and that the next pass can take again. The tests before the second
// value do not matter if every pass that ends well has saved one.
func (s *flipSearch) repeatedFlip() (flip flipping, flips bool) {
	canRest := false
	for _, end := range paths.TraceAmong(s.graph, s.cares, flipping{}, s.step) {
		switch st := end.State; {
		case end.Return.Error != paths.No || st.write == nil:
		case !st.isSavedAgain:
			canRest = true
		case !st.isChecked:
			return st, true
		case !flips:
			flip, flips = st, true
		}
	}
	return flip, flips && !canRest && !s.mayRest
}

// fixedValue returns the constant that an event gives to a field of the reconciled object, or as the status of one of its conditions.
func (r *review) fixedValue(event *paths.Event) (string, bool) {
	if !event.EditsOwn() || len(event.Effect.Kinds()) != 1 || event.Effect.Path == "" || strings.Contains(event.Effect.Path, "[]") {
		return "", false
	}
	switch edit := event.Effect; edit.Op {
	case framework.SetField:
		return edit.Stored.Const()
	case framework.SetCondition:
		return r.model.Run.World().Field(edit.Argument(edit.Key), framework.ConditionStatusField).Const()
	}
	return "", false
}

// flipSearch follows the first of two edits, which it holds as its stamp.
type flipSearch struct {
	stampSearch
	// mayRest says that some path was given up after the first write, so that it may end with that value.
	mayRest bool
}

type flipping struct {
	isSet, isSavedAgain bool
	// isChecked says that the second value lies behind a test that the next pass may fail.
	isChecked     bool
	write, second *paths.Event
}

// undoes reports whether an edit gives the field another value, on paths that have all set the first.
func (s *flipSearch) undoes(edit *paths.Event) bool {
	if edit.Effect.Path != s.stamp.Effect.Path {
		return false
	}
	before, _ := s.r.fixedValue(s.stamp)
	after, isFixed := s.r.fixedValue(edit)
	return isFixed && before != after && s.comesWith(s.stamp, edit)
}

// comesWith reports whether every test that leads to one event leads to a later one too.
func (s *flipSearch) comesWith(earlier, later *paths.Event) bool {
	guards := s.graph.GuardsOf(later.Site)
	return !slices.ContainsFunc(s.graph.GuardsOf(earlier.Site), func(guard *paths.Event) bool {
		return !slices.Contains(guards, guard) && !s.onlySparesWrite(guard)
	})
}

// onlySparesWrite recognises a test that finds the field to differ from the constant which it is then given. One that flips always does.
func (s *stampSearch) onlySparesWrite(test *paths.Event) bool {
	wanted, isEqual, compares := test.Equates()
	return compares && !isEqual && test.TestsOwn(s.stamp.Effect.Path) && slices.ContainsFunc(s.graph.Events(), func(edit *paths.Event) bool {
		value, isFixed := s.r.fixedValue(edit)
		return isFixed && value == wanted && edit.Effect.Path == s.stamp.Effect.Path && test.Guards(edit.Site)
	})
}

func (s *flipSearch) cares(event *paths.Event) bool {
	return event.Kind == paths.Failed || event.Kind == paths.Unfollowed || event.Did(flow.Changes) || event.EditsOwn()
}

func (s *flipSearch) step(st flipping, event *paths.Event, next func(flipping)) {
	part := flow.PartOf(s.stamp.Effect.Path)
	switch {
	case event.IsUnexpectedFailure(), event.Does(framework.Create), event.Does(framework.Delete), event.Releases():
		return
	case event.Kind == paths.Unfollowed:
		s.mayRest = s.mayRest || st.write != nil && !st.isSavedAgain
		return
	case st.isSavedAgain:
	case event == s.stamp && !st.isSet:
		st.isSet = true
	case !st.isSet:
	case event.EditsOwn() && flow.Overlap(event.Effect.Path, s.stamp.Effect.Path):
		if st.write == nil || !s.undoes(event) || !s.comesWith(st.write, event) {
			s.mayRest = s.mayRest || st.write != nil
			return
		}
		st.second, st.isChecked = event, s.isChecked(event)
	case event.Did(flow.Writes) && event.Effect.Own && event.Effect.Op != framework.KubeHelper && !event.Effect.Has(framework.DryRun):
		if s.r.saved(event.Effect, part)&part == 0 {
			break
		}
		if st.write == nil {
			st.write = event
		} else if st.second != nil && !s.isChecked(event) {
			st.isSavedAgain = true
		}
	}
	next(st)
}
