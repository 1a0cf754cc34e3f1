package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// isNoticedLater reports whether the rest of the pass may see that a call has failed, and poll for that reason.
// A failed change of an object that is there leaves it as the last finished pass saw it. One that was to make
// or remove an object shows in a later read of its kind.
func (f *tracker) isNoticedLater(call *flow.Effect) bool {
	if call.Action&(flow.Writes|flow.Deletes) == 0 {
		return true
	}
	if call.Op != framework.Create && call.Op != framework.Delete {
		return false
	}
	succeeded := f.graph.Acted(call)
	return succeeded == nil || slices.ContainsFunc(f.graph.After(succeeded, nil).Effects(), func(later *paths.Event) bool {
		// A loop's next round reads another object.
		isEarlier := later.Beside(call.Site).Reg < call.Beside(later.Site).Reg
		return later.Did(flow.Reads) && !later.Effect.Own && !isEarlier && sharesKind(later.Effect, call)
	})
}

// savesOtherCopy returns a later write of the status of some object of the reconciled kind.
func (f *tracker) savesOtherCopy(failure *Failure) *paths.Event {
	failed := failure.fault.Effect
	succeeded := f.graph.Acted(failed)
	if failure.Loses != OwnWrite || !failed.Has(framework.StatusOnly) || succeeded == nil || failure.check != nil && !failure.carriesOn() && failure.call.Frame == f.r.model.Work {
		return nil
	}
	for _, later := range f.graph.After(succeeded, nil).Effects() {
		if write := later.Effect; later.Did(flow.Writes) && !write.Own && write.Has(framework.StatusOnly) && actsOn(write, f.r.model.Primary) {
			return later
		}
	}
	return nil
}

// storesObject tells a Create that the cluster is to keep from one that only asks or tells it something.
func storesObject(create *flow.Effect) bool {
	return !create.Has(framework.DryRun) && !slices.ContainsFunc(create.Kinds(), func(kind framework.Kind) bool { return kind.IsEvent() || kind.IsRequest() })
}

// deletesListed reports whether a Delete runs in a loop, in a pass that lists objects of its kind.
func (r *review) deletesListed(call *flow.Effect) bool {
	isInLoop := false
	for site := range call.Stack() {
		isInLoop = isInLoop || site.Frame.Depth >= r.model.Work.Depth && site.Frame.Func.Blocks[site.Frame.Func.BlockOf(site.Reg)].InLoop
	}
	return isInLoop && slices.ContainsFunc(r.model.Run.Effects, func(list *flow.Effect) bool { return list.Op == framework.List && sharesKind(list, call) })
}

// sharesKind also holds where the kind of either call is not known.
func sharesKind(a, b *flow.Effect) bool {
	return len(a.Kinds()) == 0 || len(b.Kinds()) == 0 || slices.ContainsFunc(a.Kinds(), func(kind framework.Kind) bool { return actsOn(b, kind) })
}
