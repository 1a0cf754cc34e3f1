package query

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// withEdit records a change to the reconciled object in memory, which a later write may save.
func (r *review) withEdit(s signal, graph *paths.Graph, edit *paths.Event, hasBegun bool) signal {
	part := flow.PartOf(edit.Effect.Path)
	if s.kind >= selfWake || part == flow.AnyPart {
		return s
	}
	// A change that no watch admits wakes nothing.
	mayWake := r.mayAdmit(graph, part)
	if mayWake && r.certainlyChanges(graph, edit) {
		s.changed |= part
	}
	if hasBegun {
		deciding := r.retestsIn(graph).edits[edit]
		s.edited |= deciding
		if r.notesFailure(edit) {
			if s.blamed |= deciding; mayWake {
				s.noted |= part
			}
		}
	}
	return s
}

// admitted is a question to the watches about the reconciled object.
type admitted struct {
	graph *paths.Graph
	part  flow.Part
}

func (r *review) mayAdmit(graph *paths.Graph, part flow.Part) bool {
	return r.admits.get(admitted{graph, part}, func() bool { return r.admitsOwn(updateIn(graph, part)) != No })
}

// notesFailure reports whether an edit stores something of an error, or is made only when there is one.
func (r *review) notesFailure(edit *paths.Event) bool {
	return r.notes.get(edit, func() bool {
		for site := range edit.Stack() {
			if site.InFailureBranch() {
				return true
			}
		}
		return isOfFailure(edit.Effect.Stored)
	})
}

// certainlyChanges reports whether an edit, whenever a path makes it, leaves the object other than it was.
func (r *review) certainlyChanges(graph *paths.Graph, edit *paths.Event) bool {
	return r.changes.get(edit, func() bool {
		return r.isStamp(edit) || isCount(edit) || !graph.Deleting && isTestedFinalizer(graph, edit) || isFirstCondition(graph, edit)
	})
}

// isStamp reports whether an event puts the current time in one stored object.
func (r *review) isStamp(event *paths.Event) bool {
	if !event.Does(framework.SetField) || !event.Did(flow.Edits) || len(event.Effect.Kinds()) != 1 {
		return false
	}
	stored := putInBy(event)
	if stored == nil || len(stored.Objects()) > 0 {
		return r.model.Run.World().HoldsNow(stored)
	}
	// Text or a number counts only if nothing but the clock goes into it.
	return len(stored.Consts) == 0 && !event.Instr().Type.Is(ir.Bool) && stored.ReadsClock() &&
		!slices.ContainsFunc(stored.Origins(), func(origin *flow.Object) bool { return origin.Source != flow.Clock })
}

// putInBy returns what an edit stores, or for an append only the new members.
func putInBy(edit *paths.Event) *flow.Value {
	if added := appendedBy(edit); added != nil {
		return added
	}
	return edit.Effect.Stored
}

// appendedBy returns the list of members that a store adds to a slice, or nil.
func appendedBy(edit *paths.Event) *flow.Value {
	store := edit.Instr()
	if store.Op != ir.Store || store.Args[1] == ir.NoReg {
		return nil
	}
	if grown := (flow.Site{Frame: edit.Frame, Reg: store.Args[1]}); grown.Instr().Op == ir.Append && len(grown.Instr().Args) == 2 {
		return grown.Operand(1)
	}
	return nil
}

// isCount recognises a field that is set to what it holds plus or minus a constant.
func isCount(edit *paths.Event) bool {
	store := edit.Instr()
	if store.Op != ir.Store || store.Args[1] == ir.NoReg || edit.Effect.Op != framework.SetField {
		return false
	}
	sum := flow.Site{Frame: edit.Frame, Reg: store.Args[1]}
	if sum.Instr().Op != ir.Binary || sum.Instr().Name != "+" && sum.Instr().Name != "-" {
		return false
	}
	_, isConstant := sum.Operand(1).Const()
	return isConstant && !sum.Operand(1).IsZero() && slices.ContainsFunc(sum.Operand(0).Origins(), func(origin *flow.Object) bool {
		return isOwnField(origin) && origin.Path() == edit.Effect.Path
	})
}

// isTestedFinalizer recognises a finalizer that is put on, or taken off, after a look at whether it is there.
func isTestedFinalizer(graph *paths.Graph, edit *paths.Event) bool {
	if op := edit.Effect.Op; op != framework.AddFinalizer && op != framework.RemoveFinalizer {
		return false
	}
	return slices.ContainsFunc(graph.GuardsOf(edit.Site), func(guard *paths.Event) bool {
		return guard.TestsOwn(framework.FinalizersField) && guard.Encloses(edit.Site)
	})
}

// isFirstCondition recognises a condition that is set where the object is found to have none.
func isFirstCondition(graph *paths.Graph, edit *paths.Event) bool {
	return edit.Does(framework.SetCondition) && followsLength(edit.Site) && slices.ContainsFunc(graph.GuardsOf(edit.Site), func(guard *paths.Event) bool {
		fields := guard.OwnFields()
		return len(fields) == 1 && strings.HasSuffix(fields[0], framework.ConditionsField) && findsEmpty(guard) && guard.Encloses(edit.Site)
	})
}

// movesOn recognises an edit that turns the test before it: a field of the status is filled in where it is found to be unset, as an id is,
// or such a field, a label or an annotation is cleared where it is found to be set.
func (r *review) movesOn(graph *paths.Graph, edit *paths.Event) bool {
	if !edit.EditsOwn() || !edit.Does(framework.SetField) || flow.PartOf(edit.Effect.Path)&^(flow.Status|flow.Labels|flow.Annotations) != 0 {
		return false
	}
	return r.movers.get(edit, func() bool {
		return slices.ContainsFunc(graph.GuardsOf(edit.Site), func(guard *paths.Event) bool {
			isFirstValue := guard.TestsOwn(edit.Effect.Path) && guard.Encloses(edit.Site) && fillsIn(guard, edit) && r.waitOnRecord(graph, guard) == nil
			return isFirstValue || clears(guard, edit)
		})
	})
}

// followsLength spares a look at the guards of a site where no function on the way takes a length.
func followsLength(site flow.Site) bool {
	for at := range site.Stack() {
		if len(at.Frame.Func.WithOp(ir.Len)) > 0 {
			return true
		}
	}
	return false
}

func isOwnField(origin *flow.Object) bool { return origin.Holder() != nil && origin.Holder().API.Own }

func isOwnSpec(origin *flow.Object) bool { return isOwnField(origin) && origin.Part() == flow.Spec }

// signalOfWrite says whether the pass's own write brings the key back. One that may leave the object
// as it is does not: in a steady state it does just that.
func (r *review) signalOfWrite(write *flow.Effect, s signal, graph *paths.Graph) signalKind {
	if write.Has(framework.DryRun) {
		return nothing
	}
	if !write.Own {
		return wakeBy(r.announcesChild(write))
	}
	admits := func(edited flow.Part) Truth {
		saved := edited & r.saved(write, edited)
		if saved == 0 {
			return No
		}
		return r.admitsOwn(updateIn(graph, saved))
	}
	if kind := wakeBy(admits(s.changed)); kind != nothing {
		return kind
	}
	if admits(s.noted) != No {
		return onePass
	}
	return wakeBy(admits(foundToDiffer(graph, write)))
}

// foundToDiffer returns the parts of the reconciled object that a deep comparison, or the setter of a condition, must find changed for a write to be made.
func foundToDiffer(graph *paths.Graph, write *flow.Effect) (parts flow.Part) {
	for _, guard := range graph.GuardsOf(write.Site) {
		if guard.FindsDifference() && guard.Encloses(write.Site) {
			parts |= ownParts(guard)
		}
		if setter := conditionSetterBehind(guard); setter != nil && setter.Own && guard.Encloses(write.Site) {
			parts |= flow.Status
		}
	}
	return parts
}

// conditionSetterBehind returns the library call that has said, on this side of a test, that it changed a condition.
func conditionSetterBehind(guard *paths.Event) *flow.Effect {
	if test, holds := guard.TestBehind(); test.IsValid() && holds && test.Step().Effect != nil && test.Step().Effect.Op == framework.SetCondition {
		return test.Step().Effect
	}
	return nil
}

func wakeBy(admitted Truth) signalKind {
	return [...]signalKind{nothing, doubt, selfWake}[admitted-No]
}

func updateIn(graph *paths.Graph, parts flow.Part) wiring.Change {
	change := wiring.Updated(parts)
	change.Deleting = graph.Deleting
	return change
}

// admitsOwn says whether a change to the reconciled object leads to a pass.
func (r *review) admitsOwn(change wiring.Change) Truth {
	if len(r.model.WatchesOn(r.model.Primary)) == 0 {
		return Unknown
	}
	return r.model.AdmitsOwn(change).Truth()
}

// announcesChild says whether a watch reports that the pass has made or deleted another object.
func (r *review) announcesChild(write *flow.Effect) Truth {
	switch write.Op {
	case framework.Create:
		return r.announcesOfChild(write, wiring.Created)
	case framework.Delete:
		return r.announcesOfChild(write, wiring.Deleted)
	default:
		return No
	}
}

// announcesOfChild says whether a watch enqueues this key for some change to the object of a write.
func (r *review) announcesOfChild(write *flow.Effect, change wiring.Change) Truth {
	announces := No
	for _, kind := range write.Kinds() {
		for _, watch := range r.model.WatchesOn(kind) {
			// An event of the reconciled kind is about another key.
			if watch.Role == wiring.Primary {
				continue
			}
			leadsHere := Unknown
			if watch.Role == wiring.Owned && (r.givesOwner(write) || r.deletesChild(write, kind)) {
				leadsHere = Yes
			}
			announces = max(announces, min(leadsHere, watch.Admits(change).Truth()))
		}
	}
	return announces
}

func hasOwner(object *flow.Object) bool { return len(object.API.Owners) > 0 }

// givesOwner reports whether the object of a write has been given an owner by a helper, or the reconciled object as its controller by hand.
func (r *review) givesOwner(write *flow.Effect) bool {
	return slices.ContainsFunc(write.Objects, hasOwner) ||
		slices.ContainsFunc(r.written.get(r.listChildren), func(c child) bool { return c.write == write && c.isControlled() })
}

// deletesChild reports whether a delete is of an object that the pass picks out, of a kind that it makes with an owner.
func (r *review) deletesChild(write *flow.Effect, kind framework.Kind) bool {
	isOthers := func(object *flow.Object) bool { return r.whoseIs(object.API.Read, wiring.Deleted) != anybodys }
	return write.Op == framework.Delete && !slices.ContainsFunc(write.Objects, isOthers) && slices.ContainsFunc(r.model.Run.Effects, func(other *flow.Effect) bool {
		return other.Creates() && actsOn(other, kind) && r.givesOwner(other)
	})
}

// isWatchedChild reports whether a write is to an object of an owned kind whose watch may admit a new spec.
func (r *review) isWatchedChild(write *flow.Effect) bool {
	return !write.Own && slices.ContainsFunc(write.Kinds(), func(kind framework.Kind) bool {
		return slices.ContainsFunc(r.model.WatchesOn(kind), func(watch *wiring.Watch) bool {
			return watch.Role == wiring.Owned && watch.Admits(wiring.Updated(flow.Spec)).Truth() != No
		})
	})
}
