package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// doubtByOtherPaths puts a wait in doubt if one of its paths may bring a pass, and nothing shows that this is only for other work.
func (r *review) doubtByOtherPaths(w *Wait, graph *paths.Graph) {
	// The pass that a write may bring finds that work done, and takes a path without it.
	isHidden := func(e Ending) bool {
		return e.signal.kind == crowded || e.signal.kind == doubt && !e.signal.event.Did(flow.Changes) || e.signal.kind == enqueue && !retriesAnError(e.signal.event)
	}
	if timer := r.timerBehindSameTest(w, graph); timer.IsValid() {
		w.doubt(stepAt(timer, "an earlier test of the same deadline sets this timer"))
	}
	mayPoll := func(e Ending) bool { return e.polls() || e.signal.kind == retested }
	if slices.ContainsFunc(w.endings, mayPoll) && w.wakes().Truth == No && r.pollsOnlyBySpec(w, graph) {
		w.doubtIf(isHidden)
		return
	}
	w.doubtIf(func(e Ending) bool { return mayPoll(e) || isHidden(e) })
}

// retriesAnError recognises the enqueue by which a worker answers an error, which says no more of other paths than a returned one does.
func retriesAnError(enqueue *paths.Event) bool {
	return enqueue.Does(framework.QueueAddRateLimited) && slices.ContainsFunc(slices.Collect(enqueue.Stack()), flow.Site.InFailureBranch)
}

// timerBehindSameTest is for a flag that only some arms set from the clock. Those may have returned with a timer before the flag is tested.
func (r *review) timerBehindSameTest(w *Wait, graph *paths.Graph) flow.Site {
	if !w.On.isTime() || w.event.Comparison() != nil {
		return flow.Site{}
	}
	isOfWait := func(origin *flow.Object) bool {
		return origin.Source == flow.Clock && slices.Contains(w.event.Condition().Origins(), origin)
	}
	for _, timer := range r.model.Run.Timers {
		if slices.ContainsFunc(graph.GuardsOf(timer.Site), func(test *paths.Event) bool {
			return test.Frame == w.event.Frame && test.Reg < w.event.Reg && test.Encloses(timer.Site) && slices.ContainsFunc(test.Condition().Origins(), isOfWait)
		}) {
			return timer.Site
		}
	}
	return flow.Site{}
}

// pollsOnlyBySpec reports whether each request beside a wait is made by another step, which a spec can turn off and leave the wait on.
// Those requests are for other work, and some objects have none.
func (r *review) pollsOnlyBySpec(w *Wait, graph *paths.Graph) bool {
	guards := slices.Clone(graph.GuardsOf(w.event.Site))
	if w.event.IsBranch() {
		guards = append(guards, w.event)
	}
	var ofWait []*flow.Object
	for _, guard := range guards {
		ofWait = append(ofWait, withOriginsOfDelays(guard.Condition().Origins())...)
	}
	mayGoWithWait := func(origin *flow.Object) bool {
		return origin.Holder() == nil || origin.Part() != flow.Spec || slices.ContainsFunc(ofWait, func(other *flow.Object) bool {
			return other.Holder() == origin.Holder() && other.Path() != "" && flow.Overlap(other.Path(), origin.Path())
		})
	}
	optional := 0
	for _, request := range r.requestSites() {
		isSwitch := func(test *paths.Event) bool {
			origins := test.Condition().Origins()
			// One on the way to the wait may well pause the whole pass.
			call, isAboveWait := w.event.In(test.Frame)
			mayPause := isAboveWait && canLeadTo(test.Site, call)
			return !mayPause && len(origins) > 0 && testsOneValue(test) && !slices.ContainsFunc(origins, mayGoWithWait) && r.hasQuietSide(test)
		}
		switch {
		case request.InFailureBranch(), slices.ContainsFunc(guards, func(guard *paths.Event) bool { return guard.OtherSide().Guards(request) }):
		case slices.ContainsFunc(graph.GuardsOf(request), isSwitch):
			optional++
		default:
			return false
		}
	}
	return optional > 0
}

// testsOneValue leaves out a comparison with the clock, or with a count that the pass has taken.
func testsOneValue(test *paths.Event) bool {
	comparison := test.Comparison()
	return !test.Condition().ReadsClock() && (comparison == nil || slices.ContainsFunc(comparison.Args, func(arg ir.Reg) bool { return isLiteral(test.Frame.Func, arg) }))
}

// hasQuietSide reports whether the other side of a test leads to no request of its own.
func (r *review) hasQuietSide(test *paths.Event) bool {
	return !slices.ContainsFunc(r.requestSites(), test.OtherSide().Guards)
}

// requestSites lists the places that ask for another pass. A block that copies from one Result to another only hands a request on.
func (r *review) requestSites() []flow.Site {
	return r.requestPlaces.get(func() (sites []flow.Site) {
		for _, timer := range r.model.Run.Timers {
			sites = append(sites, timer.Site)
		}
		var copies []flow.Site
		for store := range r.model.Run.Root.Sites(ir.Store) {
			field, stored := resultField(store.Input(0)), store.Input(1)
			switch {
			case field == "":
			case stored.Reg != ir.NoReg && stored.Instr().Op == ir.Load && resultField(stored.Input(0)) == field:
				copies = append(copies, store)
			case field == framework.RequeueField && !stored.Value().IsZero():
				sites = append(sites, store)
			}
		}
		return slices.DeleteFunc(sites, func(site flow.Site) bool {
			fn := site.Frame.Func
			return slices.ContainsFunc(copies, func(copied flow.Site) bool {
				return copied.Frame == site.Frame && fn.BlockOf(copied.Reg) == fn.BlockOf(site.Reg)
			})
		})
	})
}

// resultField names the field of a Result at an address, if it is one.
func resultField(address flow.Site) string {
	if address.Reg == ir.NoReg || address.Instr().Op != ir.Field || !address.Instr().Owner.Is(ir.Result) {
		return ""
	}
	return address.Instr().Name
}
