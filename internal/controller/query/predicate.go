package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// GenerationTest is a predicate that passes an update only for a new generation.
type GenerationTest struct {
	At Position
	// IsShared says that it applies to all the watches of a builder.
	IsShared bool
	// Drops lists the updates that it keeps from a pass which needs them.
	Drops []DroppedUpdate
	// Blinds is the kind of the one watch that it is written for, if that has no generation.
	Blinds framework.Kind
	// Opposes is the first predicate beside it that is there for updates which it drops, or nil.
	Opposes *OpposedPredicate
}

// DroppedUpdate is a change to an object, with the code that depends on it.
type DroppedUpdate struct {
	Kind framework.Kind
	// Field is the part of the status that is read. It is empty for a kind with no generation.
	Field  string
	UsedAt Position
	// IsPolled says that a pass may poll after it has read the field, so that only a change after the last poll is missed.
	IsPolled bool
	// Drift says whether a pass that has finished hears of the change in another way.
	Drift
}

// listGenerationTests lists those that drop something. One that leaves a Wait with no waker is that wait's to name.
func (r *review) listGenerationTests() (tests []*GenerationTest) {
	bySite := map[flow.Site]*GenerationTest{}
	for _, watch := range r.model.Watches {
		i := slices.IndexFunc(watch.Filters, watch.TestsGeneration)
		if i < 0 {
			continue
		}
		filter := watch.Filters[i]
		at, isPlaced := placeIn(r.pkg, filter.Site)
		if !isPlaced {
			continue
		}
		test := bySite[filter.Site]
		if test == nil {
			test = &GenerationTest{At: at, IsShared: filter.Shared}
			bySite[filter.Site], tests = test, append(tests, test)
		}
		// An import has said all that does not rest on a service which this package injects.
		isJudged := r.model.IsWiringJudged(filter.Site)
		if !isJudged {
			test.readWiring(watch, filter)
		}
		if watch.MetadataOnly || slices.Index(r.model.WatchesOn(watch.Kind), watch) != 0 {
			continue
		}
		dropped, use := r.droppedUpdate(watch.Kind)
		if !use.IsValid() || isJudged && !r.isNewHere(use) {
			continue
		}
		if dropped.Field == "" || !r.isNamedByWait(filter) {
			test.Drops = append(test.Drops, dropped)
		}
	}
	return slices.DeleteFunc(tests, func(test *GenerationTest) bool {
		return len(test.Drops) == 0 && test.Blinds == "" && test.Opposes == nil
	})
}

// readWiring notes what a watch shows by itself, whatever the pass does.
func (test *GenerationTest) readWiring(watch *wiring.Watch, filter wiring.Filter) {
	if !filter.Shared && watch.Kind.Facts().HasGeneration == No && watch.Passes(filter, wiring.AnyUpdate) == paths.No {
		test.Blinds = watch.Kind
	}
	if test.Opposes == nil {
		test.Opposes = findOpposed(watch, filter)
	}
}

func (r *review) isNamedByWait(filter wiring.Filter) bool {
	return slices.ContainsFunc(r.listWaits(), func(w *Wait) bool {
		wakes := w.wakes()
		return wakes.Truth == No && slices.ContainsFunc(wakes.Why, func(step Step) bool { return step.At == filter.Position() })
	})
}

// isNewHere reports whether no import has seen a part of the pass.
func (r *review) isNewHere(site flow.Site) bool {
	_, isPlaced := r.model.PlaceWired(site)
	return isPlaced
}

// droppedUpdate also returns the place that depends on the update, which is not valid if there is none.
func (r *review) droppedUpdate(kind framework.Kind) (DroppedUpdate, flow.Site) {
	whose := aChild
	if framework.SameKind(kind, r.model.Primary) {
		whose = itself
	}
	dropped := func(part flow.Part, field string, used flow.Site) (DroppedUpdate, flow.Site) {
		return DroppedUpdate{Kind: kind, Field: field, UsedAt: used.Position(), Drift: r.driftOf(awaited{kind: kind, change: wiring.Updated(part), whose: whose})}, used
	}
	if kind.Facts().HasGeneration == No {
		if use, _ := r.firstUse(kind, flow.Spec); use != nil {
			return dropped(flow.Spec, "", use.Site)
		}
		// A watch by owner says what is among the objects that the pass renders and applies.
		isOwned := slices.ContainsFunc(r.model.WatchesOn(kind), func(watch *wiring.Watch) bool { return watch.Role == wiring.Owned })
		for _, effect := range r.model.Run.Effects {
			maintains := effect.Op == framework.Update || effect.Op == framework.Patch || effect.Op == framework.Upsert
			if maintains && !effect.Own && (actsOn(effect, kind) || isOwned && isRendered(effect)) {
				return dropped(flow.Spec, "", effect.Site)
			}
		}
	}
	if whose == itself {
		return DroppedUpdate{}, flow.Site{}
	}
	var update DroppedUpdate
	var used flow.Site
	if use, field := r.firstUse(kind, flow.Status); use != nil {
		update, used = dropped(flow.Status, field, use.Site)
		update.IsPolled = r.pollsAfter(use)
	} else if read := r.untracedStatusRead(kind); read.IsValid() {
		update, used = dropped(flow.Status, framework.StatusField+"."+read.Instr().Name, read)
		update.IsPolled = len(r.model.Run.Timers) > 0
	} else {
		return DroppedUpdate{}, flow.Site{}
	}
	// What runs once does not change again after the poll has seen it end.
	if update.IsPolled && kind.Facts().Has(framework.RunsOnce) {
		endings := r.endingsWhileRunning(kind)
		if len(endings) == 0 || slices.ContainsFunc(endings, Ending.polls) {
			return DroppedUpdate{}, flow.Site{}
		}
		update.IsPolled = false
	}
	return update, used
}

// isRendered reports whether a write applies unstructured objects, whose kinds only the run shows.
func isRendered(write *flow.Effect) bool {
	isUnstructured := func(object *flow.Object) bool { return object.API.Kind == framework.Dynamic }
	return len(write.Kinds()) == 0 && write.Has(framework.Upserts) && slices.ContainsFunc(write.Objects, isUnstructured)
}

// firstUse returns the first branch or edit that depends on one of the parts of an object of kind,
// with the field that it reads. The event is nil if there is none.
func (r *review) firstUse(kind framework.Kind, parts flow.Part) (use *paths.Event, field string) {
	for _, event := range r.model.NotDeleting.Events() {
		for _, origin := range usedBy(event).Origins() {
			holder, part := origin.Holder(), origin.Part()
			if holder != nil && framework.SameKind(holder.API.Kind, kind) && part != flow.AnyPart && part&parts != 0 && !r.keepsRecordIn(origin) {
				return event, origin.Path()
			}
		}
	}
	return nil, ""
}

// untracedStatusRead returns the first read of a field in the status of a kind that the pass fetches, where the
// object has come by a way that is not followed, such as a channel, or the value goes on by one, such as a map.
func (r *review) untracedStatusRead(kind framework.Kind) flow.Site {
	if !slices.ContainsFunc(r.model.Run.Effects, func(read *flow.Effect) bool { return read.Action&flow.Reads != 0 && mayActOn(read, kind) }) {
		return flow.Site{}
	}
	for field := range r.model.Run.Root.Sites(ir.Field) {
		fn, within := field.Frame.Func, field.Instr().Args[0]
		if within == ir.NoReg {
			continue
		}
		status := &fn.Instrs[within]
		if status.Op != ir.Field || status.Name != framework.StatusField || status.Owner == nil || !framework.SameKind(status.Owner.Kind, kind) {
			continue
		}
		isUsed := func(load ir.Reg) bool { return fn.Instrs[load].Op == ir.Load && len(fn.Users(load)) > 0 }
		if slices.ContainsFunc(fn.Users(field.Reg), isUsed) && !slices.ContainsFunc(field.Value().Objects(), r.isBesideLiveWork) {
			return field
		}
	}
	return flow.Site{}
}

// isBesideLiveWork recognises a field that is the pass's own record, or that only a deletion fetches.
func (r *review) isBesideLiveWork(field *flow.Object) bool {
	holder := field.Holder()
	return holder != nil && holder.API.Read != nil && (r.model.NotDeleting.Acted(holder.API.Read) == nil || r.keepsRecordIn(field))
}

// keepsRecordIn reports whether a field is one of another object's status that the pass itself sets.
func (r *review) keepsRecordIn(field *flow.Object) bool {
	return field.Part() == flow.Status && slices.ContainsFunc(r.model.Run.Effects, func(edit *flow.Effect) bool {
		return edit.Action == flow.Edits && !edit.Own && edit.Path == field.Path() && actsOn(edit, field.Holder().API.Kind)
	})
}

// DroppedCreates is a predicate that drops every create event of the reconciled kind.
type DroppedCreates struct {
	At Position
	// IsMissed says whether nothing starts a pass for the objects that the controller finds at a restart.
	IsMissed Answer
}

func (r *review) findDroppedCreates() *DroppedCreates {
	watches := r.model.WatchesOn(r.model.Primary)
	// One that drops updates too is meant for deletions, and one that changes nothing only passes events on.
	hasWork := len(watches) > 0 && r.model.Run.Root.Actions&flow.Changes != 0 && r.admitsOwn(wiring.AnyUpdate) != No
	if !hasWork || slices.ContainsFunc(r.model.Watches, func(w *wiring.Watch) bool { return w.Admits(wiring.Created) != paths.No }) {
		return nil
	}
	for _, filter := range watches[0].Filters {
		at, isPlaced := placeIn(r.pkg, filter.Site)
		if !isPlaced || watches[0].Passes(filter, wiring.Created) != paths.No {
			continue
		}
		drops := Answer{Truth: Yes}
		for _, run := range r.pkg.React(filter.Predicate, framework.CreateEvent, r.model.Primary).Runs {
			drops.Why = append(drops.Why, stepAt(run.Root.Func.At, "this always returns false"))
		}
		return &DroppedCreates{at, drops.And(r.periodic(Need{}).Not())}
	}
	return nil
}
