package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// missesSuccess reports whether the state that is worth waiting for goes into the status only once the wait is over.
func (w *Wait) missesSuccess() bool {
	looksAtState := w.On == OtherStatus || w.On == ExternalState && (w.read.Action == flow.ReadsOutside || w.isPending())
	if !w.event.IsBranch() || !looksAtState || w.isDeleting || !w.isNotYet() {
		return false
	}
	return slices.ContainsFunc(w.otherwise.Effects(), func(edit *paths.Event) bool {
		// What the test itself encloses is a mirror.
		return setsOwnStatus(edit) && setsReadyState(edit) && !w.event.OtherSide().Encloses(edit.Site) && !slices.ContainsFunc(w.after.Effects(), func(twin *paths.Event) bool {
			return twin.EditsOwn() && flow.Overlap(twin.Effect.Path, edit.Effect.Path) && (!twin.Does(framework.SetField) || twin.Effect.Stored.Open || setsReadyState(twin))
		})
	})
}

// deniesWhatOtherSideAffirms reports whether the two sides of a test of some state set one condition to false and to true.
func (r *review) deniesWhatOtherSideAffirms(w *Wait) bool {
	if !w.event.IsBranch() || w.On != OtherStatus && w.On != ExternalState || w.isDeleting || !w.isNotYet() {
		return false
	}
	setsCondition := func(edit, side *paths.Event) bool {
		return setsOwnStatus(edit) && edit.Does(framework.SetCondition) && side.Encloses(edit.Site)
	}
	return slices.ContainsFunc(w.after.Effects(), func(denial *paths.Event) bool {
		return setsCondition(denial, w.event) && !r.reportsSuccess(denial) && slices.ContainsFunc(w.otherwise.Effects(), func(success *paths.Event) bool {
			return setsCondition(success, w.event.OtherSide()) && success.Effect.Path == denial.Effect.Path && r.reportsSuccess(success)
		})
	})
}
