package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// waitOnRecord is for a test of one field of the reconciled object's status, whose side only looks at another system again
// and notes the answer in that field. The pass then waits on that system.
func (r *review) waitOnRecord(graph *paths.Graph, test *paths.Event) *Wait {
	origins := test.Condition().Origins()
	// The no of a helper says nothing of whether the field is set.
	findsBlank := findsUnset(test) && (test.Comparison() != nil || !asksHelper(test))
	if len(origins) != 1 || !isOwnField(origins[0]) || origins[0].Part() != flow.Status || findsBlank || test.Rejoins() {
		return nil
	}
	for _, edit := range r.model.Run.Effects {
		if edit.Op != framework.SetField || !edit.Own || edit.Path != origins[0].Path() || !test.Encloses(edit.Site) {
			continue
		}
		isLook := func(origin *flow.Object) bool {
			return origin.Source == flow.Reply && origin.Made.Action == flow.ReadsOutside && test.Encloses(origin.Made.Site)
		}
		if i := slices.IndexFunc(edit.Stored.Origins(), isLook); i >= 0 && graph.Acted(edit) != nil {
			look := edit.Stored.Origins()[i].Made
			return &Wait{WorkLeft: WorkLeft{need: Need{isOutside: true}}, On: ExternalState, Call: model.CallName(model.ExternalCall(look)), read: look, event: test, isSaidToBePending: true}
		}
	}
	return nil
}
