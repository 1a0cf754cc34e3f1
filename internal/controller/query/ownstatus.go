package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// waitOnOwnStatus is for a test of nothing but the reconciled object's status, where that is another controller's to write and no watch reports it.
func (r *review) waitOnOwnStatus(graph *paths.Graph, event *paths.Event) *Wait {
	origins, change := event.Condition().Origins(), updateIn(graph, flow.Status)
	isOther := func(origin *flow.Object) bool { return !isOwnField(origin) || origin.Part() != flow.Status }
	if len(origins) == 0 || slices.ContainsFunc(origins, isOther) || r.mayAdmit(graph, flow.Status) || slices.ContainsFunc(origins, r.maySet) {
		return nil
	}
	w := &Wait{On: OtherStatus, Kind: r.model.Primary, Field: origins[0].Path(), read: origins[0].Holder().API.Read, event: event, IsOwnStatus: true}
	w.need.changes = []awaited{{kind: w.Kind, change: change, whose: itself}}
	if !w.isNotYet() {
		return nil
	}
	return w
}

// waitOnOwnMark is for a test of nothing but one label or annotation that others put on the reconciled object, where no watch reports that.
func (r *review) waitOnOwnMark(graph *paths.Graph, event *paths.Event) *Wait {
	if ownParts(event)&(flow.Labels|flow.Annotations) == 0 {
		return nil
	}
	marks := slices.DeleteFunc(slices.Clone(event.Condition().Origins()), func(origin *flow.Object) bool { return isOwnField(origin) && holdsTestedMark(event, origin) })
	if len(marks) != 1 || !isOwnField(marks[0]) || wholeList(marks[0].Path()) == marks[0].Path() {
		return nil
	}
	field := marks[0].Path()
	sets := func(edit *flow.Effect) bool {
		return edit.Action == flow.Edits && edit.Own && flow.Overlap(edit.Path, field)
	}
	// To ask the handlers about each key would cost a walk of them all for every one.
	if r.mayAdmit(graph, marks[0].Part()) || slices.ContainsFunc(r.model.Run.Effects, sets) {
		return nil
	}
	w := &Wait{On: OtherSwitch, Kind: r.model.Primary, Field: field, read: marks[0].Holder().API.Read, event: event, IsOwnMark: true}
	w.need.changes = []awaited{{kind: w.Kind, change: updateIn(graph, marks[0].Part()), whose: itself}}
	return w
}

// waitOnOtherFinalizer is for the side of a test that finds an object under deletion to have some finalizer, or several, where no watch reports their removal.
func (r *review) waitOnOtherFinalizer(graph *paths.Graph, event *paths.Event) *Wait {
	fields := event.OwnFields()
	if !graph.Deleting || len(fields) == 0 || len(fields) != len(event.Condition().Origins()) || r.mayAdmit(graph, flow.Finalizers) ||
		slices.ContainsFunc(fields, func(field string) bool { return flow.PartOf(field) != flow.Finalizers }) || !findsMoreFinalizers(event) {
		return nil
	}
	w := &Wait{On: OtherFinalizer, Kind: r.model.Primary, event: event}
	w.need.changes = []awaited{{kind: w.Kind, change: updateIn(graph, flow.Finalizers), whose: itself}}
	return w
}

func findsMoreFinalizers(branch *paths.Event) bool {
	if count, operator, bound := branch.Relation(); operator != "" {
		isMany := operator == ">" || operator == ">=" || operator == "!="
		return count.Instr().Op == ir.Len && isMany && !bound.Value().IsZero() && !branch.Frame.Func.IsLoopTest(branch.Reg)
	}
	test, holds := branch.TestBehind()
	return holds && test.IsValid() && test.Step().Effect != nil && test.Step().Effect.Op == framework.GetField
}

// maySet reports whether the pass may set a field of its object.
func (r *review) maySet(field *flow.Object) bool {
	whole := wholeList(field.Path())
	sets := func(event *paths.Event) bool {
		isUnseenEdit := event.Did(flow.CallsOutOfView) && mayEditOwn(event) || sendsOtherStatus(event, r.model.Primary)
		return isUnseenEdit || event.EditsOwn() && flow.Overlap(event.Effect.Path, whole)
	}
	return r.model.Framework.SavesObject() || r.setFields.get(whole, func() bool { return slices.ContainsFunc(r.model.NotDeleting.Events(), sets) })
}

// sendsOtherStatus recognises a write of the status of a kind that need not show in any edit of the object which was read.
func sendsOtherStatus(event *paths.Event, kind framework.Kind) bool {
	return event.Did(flow.Writes) && event.Effect.Has(framework.StatusOnly) && mayActOn(event.Effect, kind) && (!event.Effect.Own || sendsWrittenPatch(event, kind))
}

// savesOwnStatus tells the controller of a kind from one that serves another's, and so keeps its state in annotations.
func (r *review) savesOwnStatus() bool {
	return r.savesStatus.get(func() bool {
		return r.model.Framework.SavesObject() || slices.ContainsFunc(r.model.Run.Effects, func(write *flow.Effect) bool {
			return (write.Has(framework.StatusOnly) || write.Has(framework.WithStatus)) && mayActOn(write, r.model.Primary)
		})
	})
}

// reportsElsewhere recognises a write of another object's status, by a controller that has none of its own to report in.
func (r *review) reportsElsewhere(write *paths.Event) bool {
	return write.Did(flow.Writes) && write.Effect.Has(framework.StatusOnly) && len(write.Effect.Kinds()) == 1 && framework.IsBuiltIn(r.model.Primary) && !r.savesOwnStatus()
}

func cleansUp(event *paths.Event) bool {
	return event.Releases() || event.Did(flow.Deletes) || event.Did(flow.MutatesOutside) && isRemoval(event.Effect)
}
