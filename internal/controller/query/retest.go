package query

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
)

// retests pairs the tests that lead past a retry with the edits of the fields that they look at, and gives the part of the object for each.
// The paths do not follow what an object holds, so one that takes both may not be one that can happen.
type retests struct {
	tests, edits map[*paths.Event]flow.Part
}

func (r *review) retestsIn(graph *paths.Graph) retests {
	return r.retests.get(graph, func() retests { return findRetests(graph) })
}

func findRetests(graph *paths.Graph) retests {
	found := retests{tests: map[*paths.Event]flow.Part{}, edits: map[*paths.Event]flow.Part{}}
	edits := slices.DeleteFunc(slices.Clone(graph.Events()), func(event *paths.Event) bool { return !event.EditsOwn() })
	for _, test := range graph.Events() {
		if test.Kind != paths.Branched || ownParts(test) == 0 || !graph.SkipsRetry(test) {
			continue
		}
		for _, edit := range edits {
			isSet := func(field string) bool {
				return field != "" && flow.Overlap(wholeList(field), wholeList(edit.Effect.Path))
			}
			if part := flow.PartOf(edit.Effect.Path); part != flow.AnyPart && slices.ContainsFunc(test.OwnFields(), isSet) {
				found.tests[test] |= part
				found.edits[edit] = part
			}
		}
	}
	return found
}

// wholeList cuts a path at the first list in it, whose members are named in more than one way.
func wholeList(path string) string {
	whole, _, _ := strings.Cut(path, "[")
	return whole
}
