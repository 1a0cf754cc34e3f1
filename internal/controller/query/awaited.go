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

// waitAt returns what a path that has just met event may be waiting on, or nil.
func (r *review) waitAt(graph *paths.Graph, event *paths.Event) *Wait {
	read := event.Effect
	switch {
	case event.Kind == paths.Branched && !event.TestsError():
		return r.waitAtBranch(graph, event)
	case read == nil || read.Op != framework.Get && read.Op != framework.Delete || read.Own || len(read.Kinds()) != 1:
		return nil
	case event.Kind == paths.Acted, event.Kind == paths.Failed && event.Reason == framework.NotFound:
		return r.waitOnPresence(graph, event, read, event.Kind == paths.Acted)
	}
	return nil
}

// waitOnPresence takes a live object to wait for what is missing, and one under deletion for what is still there.
func (r *review) waitOnPresence(graph *paths.Graph, event *paths.Event, call *flow.Effect, isThere bool) *Wait {
	switch {
	case graph.Deleting && isThere:
		w := r.waitOnObject(event, Removal, call, call.Kinds()[0], wiring.Deleted)
		w.hasActed = call.Op == framework.Delete
		return w
	case !graph.Deleting && !isThere && call.Op == framework.Get && !goesWithObject(call) && !r.isInstalled(call):
		w := r.waitOnObject(event, Arrival, call, call.Kinds()[0], wiring.Created)
		if awaited := &w.need.changes[0]; awaited.whose == anybodys && r.makesOnlyOthers(call) {
			awaited.whose = anothers
		}
		return w
	}
	return nil
}

// missedBefore returns the Get that has just found nothing, if a test of the spec then says whether the pass can do without.
func missedBefore(test *paths.Event) *flow.Effect {
	if ownParts(test) != flow.Spec {
		return nil
	}
	for _, branch := range test.Frame.Func.BranchesTo(test.Reg) {
		asked := test.Frame.Step(branch.Condition).Effect
		if !branch.Taken || asked == nil || asked.Op != framework.HasReason || asked.Detail != framework.NotFound {
			continue
		}
		if origins := asked.Argument(asked.Arg).Origins(); len(origins) == 1 && origins[0].Source == flow.Failure {
			if read := origins[0].Made; read.Op == framework.Get && !read.Own && len(read.Kinds()) == 1 {
				return read
			}
		}
	}
	return nil
}

// blankAfterGet returns the Get of another object, if a test finds it to have left its variable with no name.
func blankAfterGet(test *paths.Event) *flow.Effect {
	origins := test.Condition().Origins()
	if len(origins) != 1 || origins[0].Holder() == nil || origins[0].Path() != framework.NameField || test.Comparison() == nil || !findsUnset(test) {
		return nil
	}
	if read := origins[0].Holder().API.Read; read != nil && read.Op == framework.Get && !read.Own && len(read.Kinds()) == 1 {
		return read
	}
	return nil
}

// isInstalled reports whether a read names one object for all passes, which is there before the controller starts.
func (r *review) isInstalled(read *flow.Effect) bool {
	isFixed := read.Key != framework.None && len(read.KeyOrigins) == 0
	// A controller of no kind has nothing but such objects.
	return isFixed && framework.IsKnown(r.model.Primary) && !slices.ContainsFunc(r.model.Run.Effects, func(effect *flow.Effect) bool {
		return effect.Op == framework.Create && actsOn(effect, read.Kinds()[0])
	})
}

// creates reports whether the pass makes objects of a kind other than its own.
func (r *review) creates(kind framework.Kind) bool {
	return !framework.SameKind(kind, r.model.Primary) &&
		slices.ContainsFunc(r.written.get(r.listChildren), func(c child) bool { return c.isMade() && framework.SameKind(c.kind, kind) })
}

// findsTerminating is for a test of a deletion timestamp, and recognises the side on which it is set.
func findsTerminating(test *paths.Event) bool {
	if test.Comparison() != nil {
		return findsUnset(test.OtherSide())
	}
	call := test.Frame.Step(test.Instr().Args[0]).Effect
	return call != nil && call.Op == framework.IsZero && !test.Taken
}

// storeLookup returns the read of another object from a store, if a branch tests its word on whether that exists.
func storeLookup(branch *paths.Event) *flow.Effect {
	reg := branch.Instr().Args[0]
	if reg == ir.NoReg || branch.Frame.Func.Instrs[reg].Op != ir.Extract {
		return nil
	}
	read := branch.Frame.Step(branch.Frame.Func.Instrs[reg].Args[0]).Effect
	if read == nil || read.Op != framework.Get || !read.Has(framework.Shared) || read.Own || len(read.Kinds()) != 1 {
		return nil
	}
	return read
}

func (r *review) waitOnObject(event *paths.Event, on Subject, read *flow.Effect, kind framework.Kind, change wiring.Change) *Wait {
	w := &Wait{On: on, Kind: kind, read: read, event: event}
	w.need = Need{changes: []awaited{{kind: kind, change: change, whose: r.whoseIs(read, change), name: r.fixedName(read)}}}
	return w
}

// goesWithObject reports whether a read looks up the object's owner or its namespace, without which the object soon goes too.
func goesWithObject(read *flow.Effect) bool {
	isOwner := func(origin *flow.Object) bool {
		return origin.Holder() != nil && origin.Part() == flow.Owners
	}
	isOtherName := func(origin *flow.Object) bool {
		return origin.Source != flow.Request && (origin.Holder() == nil || origin.Part() != flow.Identity && origin.Path() != "")
	}
	isNamespace := read.Kinds()[0].IsNamespace() && len(read.KeyOrigins) > 0 && !slices.ContainsFunc(read.KeyOrigins, isOtherName)
	return isNamespace || read.Detail == framework.OwnersField || slices.ContainsFunc(read.KeyOrigins, isOwner)
}

func (r *review) waitAtBranch(graph *paths.Graph, event *paths.Event) *Wait {
	if event.Condition().ReadsClock() {
		return waitOnClock(event)
	}
	if w := waitOnAdmission(event); w != nil {
		return w
	}
	if read := storeLookup(event); read != nil {
		return r.waitOnPresence(graph, event, read, event.Taken)
	}
	if read := blankAfterGet(event); read != nil {
		return r.waitOnPresence(graph, event, read, false)
	}
	if w := r.waitOnLimit(event); w != nil && !graph.Deleting {
		return w
	}
	if w := r.waitOnOtherFinalizer(graph, event); w != nil {
		return w
	}
	if searches(graph, event) {
		return r.waitAfterSearch(graph, event)
	}
	return r.waitOnOrigins(graph, event)
}

// searches reports whether a test looks for something, or for its end, and so is no wait by itself.
func searches(graph *paths.Graph, test *paths.Event) bool {
	if findsEnded(test) || test.Frame.Func.IsLoopTest(test.Reg) {
		return true
	}
	return comparesTwoStates(test) && !fallsShort(test) && !findsTooFew(test) && (!graph.Deleting || !findsReferrer(test))
}

// waitOnOrigins reads a wait from the objects and replies that a test is computed from.
func (r *review) waitOnOrigins(graph *paths.Graph, event *paths.Event) *Wait {
	var found *Wait
	var need Need
	for _, origin := range event.Condition().Origins() {
		holder := origin.Holder()
		var w *Wait
		switch {
		case origin.Source == flow.Reply && comparesWithOwn(event) && !findsPending(event) && !fallsShort(event):
			// Comparing the object with what was recorded of the outside is no wait.
			return nil
		case origin.Source == flow.Reply && origin.Made.Has(framework.Mutates) && (testsForNil(event) || findsAnyFailure(event)):
			// What the reply to a change leaves out is not on its way, nor is a change that was turned down.
			return nil
		case origin.Source == flow.Reply && graph.Deleting && findsEmpty(event):
			// Nothing is left to clean up.
			return nil
		case origin.Source == flow.Reply:
			w = &Wait{On: ExternalState, Call: model.CallName(model.ExternalCall(origin.Made)), read: origin.Made, event: event}
			need.isOutside = true
		case origin.Source == flow.Request || origin.Source == flow.Delay || isOwnField(origin), opensConnection(event, origin):
			continue
		case holder != nil && origin.Part() == flow.Status && slices.Contains(event.OwnFields(), origin.Path()):
			// One variable holds the reconciled object, or that of a twin kind which the same code serves.
			return nil
		case holder != nil && holder.API.Read != nil && framework.IsKnown(r.pkg.KindOf(holder)):
			// A loop over a list is about its items.
			isLoopOverItems := holder.API.List && !graph.Deleting && !findsEmpty(event) && !findsTooFew(event) && !r.findsOthersLeft(event, holder) && origin.Path() == framework.ItemsField
			if w = r.waitOnCount(graph, event, origin); w != nil {
				break
			}
			if isLoopOverItems || onlyQualifies(graph, event, origin) {
				continue
			}
			w = r.waitOnField(graph, event, origin)
		}
		// If any input is unknown, the wait may well be for that one.
		if w == nil {
			return nil
		}
		if found == nil || w.On == OtherStatus {
			found, need.changes = w, append(w.need.changes, need.changes...)
		} else {
			need.changes = append(need.changes, w.need.changes...)
		}
	}
	if found == nil {
		return r.waitAtOwnTest(graph, event)
	}
	found.need, found.isSaidToBePending = need, r.saysPending(graph, found)
	if looksIntoError(event.Frame.Func, event.Instr().Args[0], maxErrorDepth) || found.hasCaughtUp() {
		return nil
	}
	return found
}

// waitAtOwnTest is for a test of nothing but the reconciled object, which may stand for something else.
func (r *review) waitAtOwnTest(graph *paths.Graph, event *paths.Event) *Wait {
	if read := missedBefore(event); read != nil {
		return r.waitOnPresence(graph, event, read, false)
	}
	if w := r.waitBeforeSwitch(graph, event); w != nil {
		return w
	}
	if w := r.waitOnRecord(graph, event); w != nil {
		return w
	}
	if w := r.waitOnOwnMark(graph, event); w != nil {
		return w
	}
	return r.waitOnOwnStatus(graph, event)
}

// comparesWithOwn reports whether a test may hold a reply against the reconciled object. A helper's result depends on
// all its tests, so where it is one comparison, only the operands of that count.
func comparesWithOwn(test *paths.Event) bool {
	if comparison, _ := test.ComparisonBehind(); comparison.IsValid() {
		return slices.ContainsFunc(flow.Join(comparison.Operand(0), comparison.Operand(1)).Origins(), isOwnField)
	}
	return len(test.OwnFields()) > 0
}

// opensConnection recognises credentials among the origins of a test of a reply.
func opensConnection(test *paths.Event, origin *flow.Object) bool {
	holder := origin.Holder()
	return holder != nil && holder.API.Kind.Facts().Has(framework.HoldsCredentials) &&
		slices.ContainsFunc(test.Condition().Origins(), func(other *flow.Object) bool { return other.Source == flow.Reply })
}

// maxErrorDepth is how many operations may lie between an error and a test of its details.
const maxErrorDepth = 10

// looksIntoError reports whether a value is taken from an error, which has the origins of all that the failed call was given.
func looksIntoError(fn *ir.Func, reg ir.Reg, depth int) bool {
	if reg == ir.NoReg || depth == 0 || fn.Instrs[reg].Op == ir.Phi {
		return false
	}
	instr := &fn.Instrs[reg]
	return instr.Type.Is(ir.Error) && instr.Op != ir.Invoke || slices.ContainsFunc(instr.Args, func(arg ir.Reg) bool { return looksIntoError(fn, arg, depth-1) })
}

// waitOnClock finds a wait only on the side that time will leave. A time that no object tells is the controller's own pace.
func waitOnClock(event *paths.Event) *Wait {
	isOfObject := slices.ContainsFunc(event.Condition().Origins(), isToldByObject)
	direction := clockDirection(event.Frame, event.Instr().Args[0])
	if !isOfObject || direction == 0 || (direction > 0) == event.Taken {
		return nil
	}
	w := &Wait{On: Deadline, event: event}
	w.need.isOutside = true
	return w
}

// isToldByObject sees through a helper that is given an object and returns the time left.
func isToldByObject(origin *flow.Object) bool {
	isOfObject := func(origin *flow.Object) bool { return origin.Holder() != nil || origin.IsOverflow() }
	if origin.Source != flow.Delay {
		return isOfObject(origin)
	}
	helper := origin.Site.Frame
	for param := range ir.Reg(len(helper.Func.Params)) {
		if slices.ContainsFunc(helper.Value(param).Origins(), isOfObject) {
			return true
		}
	}
	return false
}
