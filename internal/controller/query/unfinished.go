package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// unfinishedWork reports whether a return comes short of the goal, and not because all is as wanted or all is over.
// It returns what is skipped, if anything is.
func (f *fork) unfinishedWork(graph *paths.Graph, g *grounds) (work *paths.Event, isUnfinished bool) {
	if f.isConclusive(graph) {
		return nil, false
	}
	if graph.Deleting {
		work = f.skippedWork((*paths.Event).Releases)
		return work, work != nil
	}
	changesGrounds := func(event *paths.Event) bool { return g.isChangedBy(event) }
	work = f.skippedWork(func(*paths.Event) bool { return true })
	denies := func(edit *paths.Event) bool { return f.verdictOf(edit) == No }
	saysSo := slices.ContainsFunc(f.tests, findsPending) || slices.ContainsFunc(f.done, denies)
	lacks := findsLack(f.tests[0])
	switch {
	case saysSo:
		// Where the other way falls short too, the test only picks the words.
		return work, work != nil || !isLastReturn(f.returned) && !slices.ContainsFunc(f.skipped, denies)
	case f.restAlwaysPolls(graph):
		return nil, false
	case g.reply != nil && g.reply.Has(framework.Mutates) && testsForNil(f.tests[0]) && findsUnset(f.tests[0]):
		// What the reply to a change leaves out is not on its way.
		return nil, false
	case f.startsSomething(g):
		// What follows a change is not needed for something that was just made as it should be.
		work = f.skippedWork(func(event *paths.Event) bool { return !changesGrounds(event) })
		// A way that changes something else has work of its own.
		return work, work != nil && (slices.ContainsFunc(f.done, changesGrounds) || !slices.ContainsFunc(f.done, (*paths.Event).ChangesOthers) && !isLastReturn(f.returned))
	case g.readsClock:
		return work, work != nil
	case isLastReturn(f.returned), comparesByCall(f.tests[0]):
		return nil, false
	case slices.ContainsFunc(f.skipped, changesGrounds):
		// A test of what the other way changes mostly finds it as wanted.
		return work, work != nil && lacks && (g.namesStage || f.tests[0].Comparison() == nil && len(g.own) == 0)
	}
	return work, lacks && (work != nil || !findsEmpty(f.tests[0])) || work != nil && work.ChangesOthers() && f.tests[0].Comparison() == nil
}

// isConclusive reports whether the way to the return finds, or records, an outcome.
func (f *fork) isConclusive(graph *paths.Graph) bool {
	findsGoal := func(test *paths.Event) bool {
		state, equal, _ := test.Equates()
		return equal && framework.IsReadyState(state) || findsEnded(test)
	}
	return findsGoal(f.tests[0]) || slices.ContainsFunc(f.done, func(edit *paths.Event) bool {
		return edit.SetsOwn() && (f.verdictOf(edit) == Yes || failsWhole(edit) || graph.BarsLaterPasses(edit, f.returned) || fillsInBar(graph, edit, f.returned))
	})
}

// findsLack recognises the side of a test on which something is not the case.
func findsLack(test *paths.Event) bool { return (&Wait{event: test}).isNotYet() }

// startsSomething reports whether the return comes straight after a change, or is decided by the reply to one.
func (f *fork) startsSomething(g *grounds) bool {
	return slices.ContainsFunc(f.done, (*paths.Event).ChangesOthers) || g.reply != nil && g.reply.Has(framework.Mutates)
}

// isChangedBy reports whether an effect may change the very thing that was tested.
func (g *grounds) isChangedBy(event *paths.Event) bool {
	if !event.ChangesOthers() || event.Did(flow.MutatesOutside) {
		return g.reply != nil && event.Did(flow.MutatesOutside)
	}
	return slices.ContainsFunc(slices.Concat(g.progress, g.settings), func(field *flow.Object) bool { return mayActOn(event.Effect, field.Holder().API.Kind) })
}

// mend returns the write by which the way to the return changes an object whose spec it has tested, or nil.
func (f *fork) mend(g *grounds) *paths.Event {
	i := slices.IndexFunc(f.done, func(write *paths.Event) bool {
		return write.Did(flow.Writes) && !write.Effect.Own && write.Effect.Op != framework.Create && len(write.Effect.Kinds()) == 1 && !write.Effect.Has(framework.StatusOnly) &&
			slices.ContainsFunc(g.settings, func(field *flow.Object) bool {
				return field.Part() == flow.Spec && actsOn(write.Effect, field.Holder().API.Kind)
			})
	})
	if i < 0 {
		return nil
	}
	return f.done[i]
}

// handover returns an edit that the way to the return saves, and that changes the object: it sets what
// alone has led there, or holds the reply to a change. It returns nil if there is none.
func (f *fork) handover(g *grounds) *paths.Event {
	isOwnOnly := g.reply == nil && !g.readsClock && len(g.progress)+len(g.settings) == 0
	i := slices.IndexFunc(f.done, func(edit *paths.Event) bool {
		if !edit.EditsOwn() || flow.PartOf(edit.Effect.Path) == flow.AnyPart {
			return false
		}
		isTested := func(field *flow.Object) bool {
			return field.Path() != "" && flow.Overlap(field.Path(), edit.Effect.Path)
		}
		isReceipt := func(origin *flow.Object) bool {
			return origin.Source == flow.Reply && origin.Made == g.reply && g.reply.Has(framework.Mutates)
		}
		saves := func(write *paths.Event) bool {
			return write.Did(flow.Writes) && write.Effect.Own && savesStatus(write) == setsOwnStatus(edit)
		}
		state, equal, compares := f.tests[0].Equates()
		stored, _ := edit.Effect.Stored.Const()
		movesOn := !compares || equal != (state == stored)
		return (isOwnOnly && movesOn && slices.ContainsFunc(g.own, isTested) || slices.ContainsFunc(edit.Effect.Stored.Origins(), isReceipt)) && slices.ContainsFunc(f.done, saves)
	})
	if i < 0 {
		return nil
	}
	return f.done[i]
}
