package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// EarlyStop is a return with no timer that leaves its function's work unfinished, for a state that is not the object's own.
// It is told by its shape, where a Wait is told by what it tests.
type EarlyStop struct {
	WorkLeft
	// Why completes "stops early", as in "on the state that Describe reports".
	Why string

	returned flow.Site
}

func (s *EarlyStop) conclude() { s.Wakes = s.wakes() }

// listEarlyStops lists those that may lack a waker, and that no other answer stands for.
func (r *review) listEarlyStops() []*EarlyStop {
	return r.earlyStops.get(func() (stops []*EarlyStop) {
		if r.model.Framework != framework.ControllerRuntime {
			return nil
		}
		for _, graph := range r.model.Graphs() {
			stops = append(stops, r.earlyStopsIn(graph)...)
		}
		return stops
	})
}

func (r *review) earlyStopsIn(graph *paths.Graph) (stops []*EarlyStop) {
	bySite := map[flow.Site]*EarlyStop{}
	for _, event := range graph.Events() {
		if _, isSeen := bySite[event.Site]; isSeen || !r.setsNoTimer(event) {
			continue
		}
		stop := r.earlyStopAt(graph, event.Site)
		if stop != nil && (r.explains || r.wakesAnyway(stop.need).Truth == No) && !r.isNamedElsewhere(event.Site) {
			bySite[event.Site], stops = stop, append(stops, stop)
		} else {
			bySite[event.Site] = nil
		}
	}
	if len(stops) == 0 {
		return nil
	}
	step := func(stop *EarlyStop, event *paths.Event, next func(*EarlyStop)) {
		switch {
		case event.IsUnexpectedFailure(), letsGo(graph, event, stop != nil), stop == nil && r.deletesOnce(graph, event):
			return
		case stop == nil && event.Kind == paths.Returned && bySite[event.Site] != nil && r.setsNoTimer(event):
			next(bySite[event.Site])
		}
		next(stop)
	}
	for _, end := range follow(r, graph, search[*EarlyStop]{hasBegun: func(stop *EarlyStop) bool { return stop != nil }, step: step}) {
		if end.ending.returned.Error != paths.Yes {
			end.state.endings = append(end.state.endings, end.ending)
		}
	}
	return slices.DeleteFunc(stops, func(s *EarlyStop) bool {
		at, isPlaced := r.model.PlaceWired(s.returned)
		s.At, s.reason = at, "when the pass stops early "+s.Why
		s.doubtIf(Ending.polls)
		return len(s.endings) == 0 || !isPlaced && !r.explains
	})
}

// setsNoTimer recognises a successful return that writes out an empty Result.
func (r *review) setsNoTimer(event *paths.Event) bool {
	if event.Kind != paths.Returned || event.Retry != paths.NoRetry || event.Error != paths.No || event.Spent || event.Instr().Op != ir.Return || event.Frame.Depth < r.model.Work.Depth {
		return false
	}
	isResult := func(t *ir.Type) bool { return t.Is(ir.Result) }
	// A function that is handed a Result passes on what its caller has decided.
	return slices.ContainsFunc(event.Frame.Func.Results, isResult) && !slices.ContainsFunc(event.Frame.Func.Params, isResult) && makesResult(event.Site)
}

// isNamedElsewhere reports whether a wait or a lapse already ends at a return.
func (r *review) isNamedElsewhere(returned flow.Site) bool {
	return slices.ContainsFunc(r.listLapses(), func(l *Lapse) bool { return l.returned.Site == returned && l.wakes().Truth == No }) ||
		slices.ContainsFunc(r.listWaits(), func(w *Wait) bool {
			return w.wakes().Truth == No && (w.place() == returned || w.event.IsBranch() && w.event.Encloses(returned))
		})
}

func (r *review) earlyStopAt(graph *paths.Graph, returned flow.Site) *EarlyStop {
	if test := r.dropsDelayOfError(returned); test.IsValid() {
		stop := &EarlyStop{Why: "for an error that carries a delay", returned: returned}
		stop.add(test, "the error is recognised here, and its delay goes into no timer")
		return stop
	}
	if stop := r.stopsForAbsence(graph, returned); stop != nil {
		return stop
	}
	f := r.forkTo(returned)
	if f == nil {
		return nil
	}
	g, stop := r.groundsOf(f.tests), &EarlyStop{returned: returned}
	isAsked := graph.Line.IsValid() && graph.Line.File == returned.Position().File && graph.Line.Line == returned.Position().Line
	if g.isUnknown && g.reply == nil || !isAsked && g.reply == nil && !g.readsClock && len(g.progress)+len(g.settings) == 0 {
		return nil
	}
	isOutsideSpec := func(field *flow.Object) bool { return field.Part() != flow.Spec }
	if findsUnset(f.tests[0]) && !comparesByCall(f.tests[0]) && len(f.tests) == 1 && len(g.own) == 0 && !slices.ContainsFunc(g.settings, isOutsideSpec) {
		// What another object does not have yet may be filled in.
		g.progress, g.settings = slices.Concat(g.progress, g.settings), nil
	}
	f.sortEffects(graph)
	stop.add(f.tests[0], "this test decides to stop")
	if !r.readCause(stop, graph, f, g) {
		return nil
	}
	work, isUnfinished := f.unfinishedWork(graph, g)
	if work != nil {
		stop.add(work.Beside(returned), "this work is skipped")
	}
	// A question about a return is answered with its watches even where no work is seen to be left, unless the goal is reached.
	if isUnfinished || isAsked && r.announces(stop.need).Truth == Yes && (f.startsSomething(g) || !f.isConclusive(graph)) {
		return stop
	}
	return nil
}

// readCause says what a stop leaves to an event. It reports false if that is nothing, or is not known.
func (r *review) readCause(stop *EarlyStop, graph *paths.Graph, f *fork, g *grounds) bool {
	if edit := f.handover(g); edit != nil {
		// Whether a watch drops that is a Handoff's question.
		stop.Why, stop.need.changes = "after a write of its object", []awaited{{r.model.Primary, updateIn(graph, flow.PartOf(edit.Effect.Path)), itself}}
		stop.add(edit, "the object changes here")
		return r.announces(stop.need).Truth == Yes
	}
	if write := f.mend(g); write != nil {
		change := wiring.Updated(flow.Spec)
		stop.Why, stop.need.changes = "after "+model.Describe(write.Effect), []awaited{{write.Effect.Kinds()[0], change, anybodys}}
		stop.add(write, "the pass makes a change here")
		return true
	}
	mayWake := func(write *paths.Event) bool {
		// An edit stands for its write, which a caller may have deferred.
		savesStatus := write.Did(flow.Writes) && write.Effect.Own || editsStatus(write)
		return write.Did(flow.Writes) && r.isWatchedChild(write.Effect) || savesStatus && f.startsSomething(g) && r.mayAdmit(graph, flow.Status)
	}
	stop.need.changes = r.changesTo(g.progress)
	switch {
	case g.readsClock:
		test := f.tests[0]
		direction := clockDirection(test.Frame, test.Instr().Args[0])
		stop.Why, stop.need = "until a time that has not come yet", Need{isOutside: true}
		return direction != 0 && (direction > 0) != test.Taken
	case g.reply != nil:
		stop.Why, stop.need.isOutside = "on the state that "+model.CallName(model.ExternalCall(g.reply))+" reports", true
		stop.add(g.reply, "the state is read here")
		// A watch on another of its grounds may or may not tell of this one.
		return !slices.ContainsFunc(f.done, mayWake) && r.announces(stop.need).Truth != Yes
	case len(g.progress) == 1 && goesWithObject(g.progress[0].Holder().API.Read) && testsForNil(f.tests[0]) && g.progress[0].Path() == "":
		stop.Why, stop.need.changes = "while it has no owner", []awaited{{r.model.Primary, updateIn(graph, flow.Owners), itself}}
		return r.announces(stop.need).Truth == Yes
	case len(g.progress) > 0:
		object := g.progress[0].Holder().API
		stop.Why = "on the state of the " + object.Kind.Name()
		stop.add(object.Read, "the state is read here")
		return r.announcesAll(stop.need.changes).Truth == Yes || r.announces(stop.need).Truth != Yes && !slices.ContainsFunc(f.done, mayWake)
	case len(g.settings) > 0:
		// The rest of another object is configuration, which is not waited for.
		stop.Why, stop.need.changes = "on a setting of another object", r.changesTo(g.settings)
		return r.announcesAll(stop.need.changes).Truth == Yes
	}
	// With no work skipped, a return for the object's own settings may be where a period of theirs belongs.
	stop.Why, stop.need.changes = "on its own settings", r.ownSettings(graph, f, g)
	return len(stop.need.changes) > 0 && slices.ContainsFunc(f.skipped, (*paths.Event).ChangesOthers) && r.announcesAll(stop.need.changes).Truth == Yes
}

// ownSettings lists the changes to the reconciled object that would send a pass the other way, if nothing but what a user writes there decides.
func (r *review) ownSettings(graph *paths.Graph, f *fork, g *grounds) (changes []awaited) {
	isMixed := func(test *paths.Event) bool { return !isOfObjects(test.Frame, test.Instr().Args[0], 0) }
	if slices.ContainsFunc(f.tests, isMixed) || slices.ContainsFunc(f.done, (*paths.Event).ChangesOthers) {
		return nil
	}
	for _, field := range g.own {
		if field.Part()&^(flow.Spec|flow.Labels|flow.Annotations) != 0 {
			return nil
		}
		changes = append(changes, awaited{r.model.Primary, updateIn(graph, field.Part()), itself})
	}
	return changes
}
