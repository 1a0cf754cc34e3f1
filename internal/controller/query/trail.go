package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// trail follows one transient failure from the call that fails to the end of the pass.
type trail struct {
	fault *paths.Event
	// call is the outermost call that has returned the error so far.
	call flow.Site
	// named is that call, or the one inside it that a reader would point at.
	named flow.Site
	// check is the branch that found the error there, and dropped the return that left it behind.
	check, dropped  *paths.Event
	mention, forget *paths.Event
	// unseen is where the error went out of sight.
	unseen *paths.Event
	// release is the removal of the finalizer, and isReleased says that it was saved. A failure starts both afresh.
	release    *paths.Event
	isReleased bool
	// singledOut is where the path treats the failure as others do not: it finds it to be transient, takes it
	// for an error that it is joined with, or makes the call again without a look at it.
	singledOut *paths.Event
	// classified says that a positive match on the error led here.
	classified bool
	// isReplaced says that call returns an error of its own making in place of the failure, so that no check is seen.
	isReplaced bool
	// missesObject says that the failure's branch has gone on to miss some object, which may be what it asks for another pass for.
	missesObject bool
	// hasEdits says, before any failure, that the pass has changed its object in memory.
	hasEdits bool
}

func (t trail) hasBegun() bool { return t.fault != nil }

func (t trail) origin() *paths.Event { return t.fault }

func (t trail) isMasked() bool { return t.singledOut != nil && t.singledOut.Kind == paths.Masked }

func (t trail) isUnread() bool {
	return t.check == nil && t.mention == nil && t.singledOut == nil && !t.classified
}

// inBranch reports whether a site runs in the failure's own branch, while the error is at hand.
func (t trail) inBranch(site flow.Site) bool {
	return t.dropped == nil && t.check != nil && t.check.Encloses(site)
}

// exit is how a failure leaves the function that drops it.
type exit struct {
	call    flow.Site
	dropped *paths.Event
}

// exit names a return only if the failure's own branch takes it.
func (t trail) exit() exit {
	if t.check != nil && t.dropped != nil && t.check.Encloses(t.dropped.Site) {
		return exit{t.call, t.dropped}
	}
	return exit{call: t.call}
}

// tracker follows all the transient failures of one graph.
type tracker struct {
	r     *review
	graph *paths.Graph
	// releases says that the graph is that of a deletion, on which a finalizer can come off.
	releases bool
	// seesEdits says that the pass's changes to its own status are in view.
	seesEdits bool
	// passedOn holds the calls whose failure is retried on some path.
	passedOn map[Position]bool
	// handedUp holds the failures that are retried on all, and that needsTrail has therefore passed over.
	handedUp   map[*paths.Event]bool
	needsTrail func(fault *paths.Event) bool
	drops      map[drop]trail
	examples   map[witnessClass]*paths.Event
	contexts   map[Position][]*flow.Frame
	// rereads keeps the answers of looksAgain, and skips those of skippedBy.
	rereads memos[loopExit, bool]
	skips   memos[witnessClass, *flow.Effect]
	// retryLoops holds the loop, if any, that tries again after each check of an error.
	retryLoops memos[*paths.Event, *retryLoop]
	// unjudged lists the calls whose dropped error has more callers than are followed.
	unjudged []flow.Site
	ends     []arrival[trail]
	// lineFaults are the failures whose branch holds the line that is explained, and excused is why they leave no work, if known.
	lineFaults []*paths.Event
	excused    *Step
}

func (r *review) track() (trackers []*tracker) {
	for _, graph := range r.model.Graphs() {
		f := &tracker{
			r: r, graph: graph, passedOn: map[Position]bool{}, handedUp: map[*paths.Event]bool{}, lineFaults: faultsAtLine(graph),
			drops: map[drop]trail{}, examples: map[witnessClass]*paths.Event{}, contexts: map[Position][]*flow.Frame{},
			// A worker for deletions need not look at the timestamp.
			releases:  r.model.HasFinalizer() && (graph.Deleting || r.model.Deleting == nil),
			seesEdits: slices.ContainsFunc(graph.Events(), editsStatus),
		}
		f.needsTrail = f.mayBeLost()
		f.ends = follow(r, graph, search[trail]{hasBegun: trail.hasBegun, step: f.step, standIn: newSharer(graph).within, origin: trail.origin, ignores: f.ignores})
		trackers = append(trackers, f)
	}
	return trackers
}

func editsStatus(event *paths.Event) bool {
	return event.EditsOwn() && flow.PartOf(event.Effect.Path)&flow.Status != 0
}

func (f *tracker) step(t trail, event *paths.Event, next func(trail)) {
	switch {
	case !t.hasBegun():
		f.lookForFault(t, event, next)
	case t.isReleased:
		next(t)
	case event.IsUnexpectedFailure():
		// A second failure has a trail of its own, and what the pass does about the two says nothing of this one.
	case t.unseen != nil:
		next(t)
	case f.isHandled(t, event):
		if f.lineFaults != nil {
			f.excuse(t.fault, event, f.describeHandling(t, event))
		}
	case t.release != nil:
		// The finding stays at the call that was running when the finalizer came off.
		next(f.withRelease(t, event))
	case f.leavesRetryLoop(t, event):
		next(f.firstDrop(trail{fault: t.fault, call: t.call, named: t.named, unseen: t.check, dropped: t.check}))
	case f.losesSight(t, event):
		next(f.firstDrop(trail{fault: t.fault, call: t.call, named: t.named, unseen: event, dropped: event}))
	default:
		if t.passesOn(event) {
			f.passedOn[t.named.Position()] = true
		}
		later := f.canonical(f.withRelease(t.after(event), event))
		if later.dropped == nil || t.dropped != nil {
			next(later)
		} else if f.isWorthFollowing(later) {
			next(f.firstDrop(later))
		}
	}
}

// ignores spares step the many events that matter only while an error is at hand.
func (f *tracker) ignores(t trail) paths.Kinds {
	switch {
	case t.hasBegun() && t.isReleased:
		return ^paths.Kinds(0)
	case t.hasBegun() && t.dropped == nil:
		return 0
	}
	kinds := paths.KindsOf(paths.Returned, paths.Checked, paths.Mentioned, paths.Kept, paths.Flagged)
	if !t.hasBegun() || f.r.model.Run.Root.Actions&flow.Enqueues == 0 {
		kinds |= paths.KindsOf(paths.Branched)
	}
	return kinds
}

func (f *tracker) lookForFault(t trail, event *paths.Event, next func(trail)) {
	switch {
	case event.IsFault() && f.lineFaults != nil && !slices.Contains(f.lineFaults, event):
		// The question is about the failures that lead to the line.
	case event.IsFault() && f.savesNothing(t, event.Effect) && t.isReleased:
		f.excuse(event, event, goesWithItsObject)
	case event.IsFault() && f.savesNothing(t, event.Effect):
		f.excuse(event, event, "the pass has not changed the status that it fails to save")
	case event.IsFault() && !f.needsTrail(event):
		f.handedUp[event] = true
	case event.IsFault():
		next(trail{fault: event, call: event.Site, named: event.Site})
	case event.IsError():
		// What goes wrong while another error is being dealt with is secondary.
	default:
		t.hasEdits = t.hasEdits || editsStatus(event) || f.seesEdits && mayEditOwn(event)
		next(f.withRelease(t, event))
	}
}

// savesNothing recognises a write of the status on a path that has not touched it, or that has let the object go.
func (f *tracker) savesNothing(t trail, write *flow.Effect) bool {
	isOwnStatus := write.Own && write.Op.IsWrite() && write.Has(framework.StatusOnly)
	isUntouched := f.seesEdits && !t.hasEdits && len(write.Objects) == 1 && write.Objects[0].API.CopyOf == nil && write.Objects[0].IsOpen()
	return isOwnStatus && (isUntouched || t.isReleased)
}

// mayEditOwn reports whether a call whose body is not followed is given the reconciled object.
func mayEditOwn(event *paths.Event) bool {
	isUnfollowed := event.Did(flow.CallsOutOfView) || event.Does(framework.KubeHelper)
	return isUnfollowed && (event.Effect.Own || len(event.Effect.Args) == 0 || slices.ContainsFunc(event.Effect.Args, func(arg *flow.Value) bool {
		return slices.ContainsFunc(arg.Objects(), isOwnField)
	}))
}

// withRelease follows the finalizer's removal up to the write that saves it.
func (f *tracker) withRelease(t trail, event *paths.Event) trail {
	switch {
	case !f.releases:
	case event.Releases() && t.release == nil && !t.keepsFinalizer(event):
		t.release, t.isReleased = event, event.Effect.Detail == framework.RemovesFinalizer
	case t.release != nil && savesFinalizers(event):
		t.isReleased = true
	}
	return t
}

// keepsFinalizer reports whether the finalizers are set to a list that the failure's own branch adds to.
func (t trail) keepsFinalizer(set *paths.Event) bool {
	return t.check != nil && set.Effect.Stored != nil && slices.ContainsFunc(set.Effect.Stored.Refs, func(list *flow.Object) bool {
		return list.Site.IsValid() && list.Site.Instr().Op == ir.Append && t.check.Encloses(list.Site)
	})
}

func savesFinalizers(event *paths.Event) bool {
	return event.Kind == paths.Acted && event.Effect.Own && model.MaySaveFinalizers(event.Effect)
}

// maxContexts is how many callers of one function its dropped error is followed through.
const maxContexts = 8

// isWorthFollowing spares the rest of the pass for an error that costs no work, or that was
// dropped at a place which has been followed often enough.
func (f *tracker) isWorthFollowing(t trail) bool {
	if t.classified || t.fault.Hints()&ir.BestEffort != 0 || !f.releases && t.losesNothing() {
		return false
	}
	at := t.named.Position()
	if !slices.Contains(f.contexts[at], t.named.Frame) {
		if f.contexts[at] = append(f.contexts[at], t.named.Frame); len(f.contexts[at]) == maxContexts+1 {
			f.unjudged = append(f.unjudged, t.named)
		}
	}
	return slices.Index(f.contexts[at], t.named.Frame) < maxContexts
}

// drop is the failures of one class that one return leaves behind.
type drop struct {
	witnessClass
	dropped, release, singledOut *paths.Event
	isReleased                   bool
}

// firstDrop lets the first trail that a return drops stand for the others like it.
func (f *tracker) firstDrop(t trail) trail {
	key := drop{classOf(t.fault, t.named), t.dropped, t.release, t.singledOut, t.isReleased}
	if _, ok := f.drops[key]; !ok {
		f.drops[key] = t
	}
	return f.drops[key]
}

// witnessClass is the failures that one call returns and that any question treats alike.
type witnessClass struct {
	call   flow.Site
	action flow.Action
	source flow.ReadSource
	own    bool
	hints  ir.Hint
}

func classOf(fault *paths.Event, call flow.Site) witnessClass {
	return witnessClass{call, fault.Effect.Action, fault.Effect.Source, fault.Effect.Own, fault.Hints()}
}

// canonical lets one failure stand for its class once a call has returned it, which keeps trails few.
func (f *tracker) canonical(t trail) trail {
	if t.check != nil || t.mention != nil || t.dropped != nil || t.call == t.fault.Site || t.named != t.call {
		return t
	}
	class := classOf(t.fault, t.call)
	if f.examples[class] == nil {
		f.examples[class] = t.fault
	}
	t.fault = f.examples[class]
	return t
}

// passesOn reports whether an event hands this very failure on, or answers it with a requeue.
func (t trail) passesOn(event *paths.Event) bool {
	if event.Kind != paths.Returned || t.dropped != nil || t.classified || event.Frame != t.call.Frame || event.Terminal {
		return false
	}
	return event.Transient || event.Retry > paths.MaybeRetry && t.inBranch(event.Site) && !t.missesObject
}

func (t trail) after(event *paths.Event) trail {
	switch {
	case event.Does(framework.QueueForget):
		t.forget = event
	case t.dropped != nil:
	case event.Kind == paths.Failed && event.Reason == framework.NotFound && t.inBranch(event.Site):
		t.missesObject = true
	case event.Kind == paths.Masked, event.Kind == paths.Confirmed && !onlyDescribes(event.Frame):
		t.singledOut, t.classified = event, false
	case event.Kind == paths.Classified && !onlyDescribes(event.Frame), !t.classified && !t.isMasked() && event.Matches(t.fault.Effect) && !asksHelper(event):
		t.classified = true
	case event.Kind == paths.Acted && event.Effect == t.fault.Effect && t.isUnread():
		t.singledOut = event
	case event.Kind == paths.Checked && event.Frame == t.call.Frame && t.check == nil:
		t.check = event
	case event.Kind == paths.Mentioned && (t.mention == nil || event.Frame != t.mention.Frame && takesError(event)):
		t.mention = event
	case event.Kind == paths.Returned && event.Frame == t.call.Frame:
		isCarried := event.Carries || event.Error == paths.Yes || event.Retry != paths.NoRetry || pollsOnUntilTimeout(event)
		if isCarried && event.Frame.Caller.IsValid() {
			return t.carriedBy(event)
		}
		t.dropped = event
	}
	return t
}

// asksHelper reports whether a branch tests the answer of a function that was followed, where any match on the error has been seen.
func asksHelper(branch *paths.Event) bool {
	condition := branch.Instr().Args[0]
	return condition != ir.NoReg && branch.Frame.Func.Instrs[condition].Op == ir.Invoke && branch.Frame.Step(condition).Followed
}

// carriedBy moves the trail to the caller of a function that returns the failure, or a request in its place.
func (t trail) carriedBy(returned *paths.Event) trail {
	results := returned.Frame.Func.Results
	carried := trail{fault: t.fault, call: returned.Frame.Caller, named: returned.Frame.Caller, singledOut: t.singledOut}
	carried.isReplaced = returned.Error == paths.Yes && !returned.Carries || pollsOnUntilTimeout(returned)
	// Sorting an error in order to wrap it decides nothing yet, unless the verdict goes along.
	hasVerdict := !returned.Transient || returned.Terminal ||
		slices.ContainsFunc(results, func(t *ir.Type) bool { return t.Is(ir.Bool) || t.Is(ir.Enum) || t.Is(ir.Record) })
	carried.classified = t.classified && hasVerdict || returnsSentinel(returned)
	// A request that the function makes after its success too is no answer to the failure.
	isLeftBehind := !returned.Carries && returned.Error == paths.No && t.isTestedAndLeft()
	if len(results) == 0 || isLeftBehind {
		// The error was left in a variable or in the log, and this call is the one to show.
		carried.named, carried.mention = t.named, t.mention
	}
	return carried
}
