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
		return later.Did(flow.Reads) && !later.Effect.Own && !isEarlier && sharesKind(later.Effect, call) &&
			(call.Op != framework.Delete || f.r.mayFindLeftover(later.Effect, call))
	})
}

// restsWithoutObject reports whether a pass that has failed to make an object can look for it again, miss it each time, and still end with no waker.
func (f *tracker) restsWithoutObject(fault *paths.Event) bool {
	create := fault.Effect
	if create.Op != framework.Create || len(create.Kinds()) != 1 {
		return false
	}
	looksForIt := func(read *flow.Effect) bool {
		return read.Action&flow.Reads != 0 && !read.Own && mayActOn(read, create.Kinds()[0]) && f.r.mayAskFor(read, create)
	}
	step := func(state lack, event *paths.Event, next func(lack)) {
		switch {
		case event == fault:
			next(unnoticed)
		case event.IsUnexpectedFailure():
		case state == noLack || event.Effect == nil || !looksForIt(event.Effect):
			next(state)
		case event.Kind == paths.Failed:
			next(noticed)
		}
	}
	ends := follow(f.r, f.graph, search[lack]{hasBegun: func(state lack) bool { return state != noLack }, step: step})
	return slices.ContainsFunc(ends, func(end arrival[lack]) bool {
		return end.state == noticed && end.ending.Wakes(Need{isRetry: true}).Truth == No
	})
}

// lack is what a path knows of an object that it was to make.
type lack uint8

const (
	noLack lack = iota
	unnoticed
	noticed
)

// mayFindLeftover reports whether a read may turn up the very object that a Delete was for.
func (r *review) mayFindLeftover(read, deletion *flow.Effect) bool {
	return (len(read.Kinds()) > 0 || len(deletion.Kinds()) == 0) && r.mayAskFor(read, deletion)
}

// mayAskFor reports whether a read is a list, or a Get that may name the object of a write.
func (r *review) mayAskFor(read, write *flow.Effect) bool {
	return read.Op != framework.Get || !r.namesAnother(write, read)
}

// savesOtherCopy returns another write of the status of some object of the reconciled kind, which comes later or runs in a later goroutine.
func (f *tracker) savesOtherCopy(failure *Failure) *flow.Effect {
	failed := failure.fault.Effect
	endsPass := !failure.carriesOn() && failure.call.Frame == f.r.model.Work
	if failure.Loses != OwnWrite || !failed.Has(framework.StatusOnly) || endsPass {
		return nil
	}
	for _, write := range f.r.model.Run.Effects {
		if !write.Op.IsWrite() || !write.Has(framework.StatusOnly) || !actsOn(write, f.r.model.Primary) || isSameCode(write.Site, failed.Site) {
			continue
		}
		first, then := failed.Beside(write.Site), write.Beside(failed.Site)
		// One that is made for each of many objects may pass for the reconciled one's.
		isOfAny := !write.Own || runsInLoop(write, then.Frame.Depth+1)
		if fn := first.Frame.Func; isOfAny && then.Reg > first.Reg && fn.Reach(fn.BlockOf(first.Reg), -1)[fn.BlockOf(then.Reg)] {
			return write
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
	return runsInLoop(call, r.model.Work.Depth) &&
		slices.ContainsFunc(r.model.Run.Effects, func(list *flow.Effect) bool { return list.Op == framework.List && sharesKind(list, call) })
}

// runsInLoop reports whether a frame at the given depth or below makes a call from within a loop.
func runsInLoop(call *flow.Effect, depth int) bool {
	for site := range call.Stack() {
		if fn := site.Frame.Func; site.Frame.Depth >= depth && fn.Blocks[fn.BlockOf(site.Reg)].InLoop {
			return true
		}
	}
	return false
}

// sharesKind also holds where the kind of either call is not known.
func sharesKind(a, b *flow.Effect) bool {
	return len(a.Kinds()) == 0 || len(b.Kinds()) == 0 || slices.ContainsFunc(a.Kinds(), func(kind framework.Kind) bool { return actsOn(b, kind) })
}
