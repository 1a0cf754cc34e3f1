package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Handoff is a pass that stops after a write, and counts on the event that follows.
type Handoff struct {
	WorkLeft
	// Part names what the awaited update changes, as in "status".
	Part string
	// MetConflict says that the write failed, so that the event is another writer's.
	MetConflict bool
	// Child is the kind of the object that has met the conflict, if that is not the reconciled one.
	Child framework.Kind
	// AddsFinalizer says that the step is adding a finalizer, and At the return after it.
	AddsFinalizer bool
	// WriteToCarryOnFrom is valid if the function could go on after the write.
	WriteToCarryOnFrom Position
	// CarryOn is the safety of going on.
	CarryOn Safety
	// CanPoll says that a Result returned at At would reach the framework.
	CanPoll bool

	stop
	// work is what is left for the next pass.
	work flow.Site
}

// stop is a path on its way to a handoff.
type stop struct {
	// edited holds the parts changed in memory so far, and saved those that writes have stored.
	edited, saved flow.Part
	// edit is the step taken, and write the call that saved it or met a conflict.
	edit, write *paths.Event
	// last is the first return after that.
	last *paths.Event
}

// route is the same for all paths that take one step and leave by one return statement.
type route struct {
	edit, write *paths.Event
	last        flow.Site
}

func (st stop) ignores() paths.Kinds {
	if st.edit == nil && st.write == nil {
		return paths.KindsOf(paths.Returned, paths.Checked)
	}
	return 0
}

func (st stop) route() route { return route{st.edit, st.write, st.last.Site} }

var partNames = map[flow.Part]string{
	flow.Status: "status", flow.Finalizers: "finalizers", flow.Labels: "labels", flow.Annotations: "annotations", flow.Owners: "owners",
}

// handoffSearch looks for the handoffs of one graph.
type handoffSearch struct {
	r     *review
	graph *paths.Graph
	next  map[*paths.Event]flow.Site
}

// listHandoffs lists those whose event some watch may drop.
func (r *review) listHandoffs() (handoffs []*Handoff) {
	if r.model.Framework.SavesObject() {
		return nil
	}
	for _, graph := range r.model.Graphs() {
		s := &handoffSearch{r: r, graph: graph, next: map[*paths.Event]flow.Site{}}
		listsAll := r.explainsInFull(graph) || graph.Line.IsValid()
		if !listsAll && !slices.ContainsFunc([]flow.Part{flow.Status, flow.Finalizers, flow.Labels, flow.Annotations}, s.drops) {
			continue
		}
		ends := follow(r, graph, search[stop]{hasBegun: func(st stop) bool { return st.write != nil }, step: s.step, ignores: stop.ignores})
		ends = slices.DeleteFunc(ends, func(end arrival[stop]) bool { return end.state.last == nil || end.ending.returned.Error != paths.No })
		// A write whose every error is dropped is a Failure.
		dropsAll := map[*flow.Effect]bool{}
		polled := map[route]Ending{}
		for _, end := range ends {
			if end.ending.polls() {
				polled[end.state.route()] = end.ending
			}
			write := end.state.write
			dropsAll[write.Effect] = dropsAll[write.Effect] || write.IsFault() && end.ending.asks(Need{}).Truth == No
		}
		for _, end := range ends {
			if write := end.state.write; write.Kind == paths.Failed && dropsAll[write.Effect] || write.IsFault() {
				continue
			}
			if at, isPlaced := r.model.PlaceWired(end.state.last.Site); isPlaced || r.explains {
				handoff := s.handoff(end, at)
				if other, ok := polled[end.state.route()]; ok {
					handoff.doubt(pollsElsewhere(other))
				}
				handoffs = append(handoffs, handoff)
			}
		}
	}
	return append(handoffs, r.listChildConflicts()...)
}

func (s *handoffSearch) drops(parts flow.Part) bool {
	return s.r.admitsOwn(updateIn(s.graph, parts)) == No
}

func (s *handoffSearch) handoff(end arrival[stop], at Position) *Handoff {
	st := end.state
	h := &Handoff{WorkLeft: WorkLeft{At: at, endings: []Ending{end.ending}}, MetConflict: st.edit == nil, stop: st}
	part := flow.Finalizers
	if h.MetConflict {
		// A conflict on adding a finalizer mostly means that a stale pass is adding it again.
		if model.Saved(st.write.Effect, st.edited) != flow.Finalizers && s.drops(flow.Status) {
			part = flow.Status
		}
		h.describeConflict()
	} else {
		part = flow.PartOf(st.edit.Effect.Path)
		h.reason = "when the pass stops after writing the " + partNames[part]
		h.add(st.edit, "the %s change here", partNames[part])
		h.add(st.write, "it is saved here")
		h.work = s.nextStep(st.edit)
		h.add(h.work, "this work is left for the next pass")
	}
	h.Part = partNames[part]
	h.need.changes = []awaited{{kind: s.r.model.Primary, change: updateIn(s.graph, part|st.saved), whose: itself}}
	return h
}

func (h *Handoff) describeConflict() {
	h.reason = "if " + model.Describe(h.write.Effect) + " meets a conflict"
	h.add(h.write, "%s can meet a conflict", model.Describe(h.write.Effect))
	if call, isBelow := h.write.In(h.last.Frame); isBelow && call != h.write.Site {
		h.add(call, "this call returns it")
	}
}

func (s *handoffSearch) step(st stop, event *paths.Event, next func(stop)) {
	switch {
	case event.Releases(), event.IsGone(), event.TestsTries():
		return
	case event.Kind == paths.Failed && event.Effect.Own && event.Effect.Op.IsWrite():
		if st.write == nil && st.edit == nil && event.Reason != framework.OtherReason {
			next(stop{edited: st.edited, saved: st.saved, write: event})
		}
		return
	case event.IsError(), event.Did(flow.CallsOutOfView) && (st.edit != nil || st.write != nil):
		return
	case event.EditsOwn():
		part := flow.PartOf(event.Effect.Path)
		if st.edited |= part; st.edit == nil && st.write == nil && part&flow.Spec == 0 && s.nextStep(event).IsValid() {
			next(stop{edited: st.edited, saved: st.saved, edit: event})
		}
	case event.Did(flow.Changes) && event.Effect.Own:
		if st.write != nil && st.write.Kind == paths.Failed {
			return
		}
		saved := model.Saved(event.Effect, st.edited)
		if st.saved |= saved; st.edit != nil && st.write == nil && saved&flow.PartOf(st.edit.Effect.Path) != 0 {
			st.write = event
		}
	case event.ChangesOthers() && (st.edit != nil || s.mayBeWatched(event.Effect)):
		return
	case event.Kind == paths.Returned && st.last == nil && s.leaves(st, event):
		st.last = event
	}
	next(st)
}

// leaves reports whether a return is the one that gives up, in the function that holds the work left.
func (s *handoffSearch) leaves(st stop, returned *paths.Event) bool {
	if st.edit != nil {
		return returned.Frame == s.nextStep(st.edit).Frame && returned.Error == paths.No
	}
	if st.write == nil {
		return false
	}
	_, onStack := st.write.In(returned.Frame)
	return onStack && returned.Error == paths.No
}

func (s *handoffSearch) mayBeWatched(write *flow.Effect) bool {
	return write.Op != framework.External && slices.ContainsFunc(s.r.model.Watches, func(watch *wiring.Watch) bool { return mayActOn(write, watch.Kind) })
}

func (h *Handoff) conclude() {
	h.Wakes, h.CanPoll = h.wakes(), h.endings[0].r.forwardsResult(h.last.Frame)
	h.AddsFinalizer = h.edit != nil && h.edit.Does(framework.AddFinalizer) && h.last.Position() == h.At
	// A clientset leaves its argument at the old version, so a later write in the same pass would conflict.
	if h.write.Frame == h.last.Frame && !h.write.Effect.Has(framework.Uncached) {
		h.WriteToCarryOnFrom = h.write.Position()
		if h.AddsFinalizer && h.Wakes.Truth != Unknown {
			h.CarryOn = h.carryOnSafety(h.work)
		}
	}
}
