package forgottenerror

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// trail follows one failure from the call that fails to the end of the pass.
type trail struct {
	fault *paths.Event
	// call is the outermost call that has returned the error so far.
	call flow.Site
	// named is that call, or the one inside it that a reader would point at.
	named flow.Site
	// check is the branch that found the error there, and dropped the return that left it behind.
	check, dropped  *paths.Event
	mention, forget *paths.Event
	// classified says that a positive match on the error led here.
	classified bool
}

// loss is a trail that ends with no retry.
type loss struct {
	trail
	end *paths.Event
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

type follower struct {
	// passedOn holds the calls whose failure is retried on some path.
	passedOn map[source.Position]bool
	strict   bool
	drops    map[exit]trail
	pkg      *model.Package
	pass     *model.Reconcile
	graph    *paths.Graph
	// timed holds the failures after which a timer may still be set. A controller that
	// polls is not stuck, even if one of its exits sets none.
	timed    map[exit]bool
	examples map[example]*paths.Event
	contexts map[source.Position][]*flow.Frame
}

// maxContexts is how many callers of one function its dropped error is followed through.
const maxContexts = 2

// isWorthFollowing spares the rest of the pass for an error that was dropped far away, or
// at a place that has been followed often enough.
func (f *follower) isWorthFollowing(t trail) bool {
	if t.classified || f.pkg.IsDistant(t.named) || isExcused(loss{trail: t}, f.strict) {
		return false
	}
	at := t.named.Position()
	if !slices.Contains(f.contexts[at], t.named.Frame) && len(f.contexts[at]) < maxContexts {
		f.contexts[at] = append(f.contexts[at], t.named.Frame)
	}
	return slices.Contains(f.contexts[at], t.named.Frame)
}

// firstDrop lets the first trail that a return drops stand for the others of that call.
func (f *follower) firstDrop(t trail) trail {
	key := exit{t.named, t.dropped}
	if _, ok := f.drops[key]; !ok {
		f.drops[key] = t
	}
	return f.drops[key]
}

// example is a class of failures that one call returns.
type example struct {
	call   flow.Site
	action flow.Action
	own    bool
	hints  ir.Hint
}

// canonical lets one failure stand for all like it that the same call returns, which keeps trails few.
func (f *follower) canonical(t trail) trail {
	if t.check != nil || t.mention != nil || t.dropped != nil || t.call == t.fault.Site || t.named != t.call {
		return t
	}
	class := example{t.call, t.fault.Effect.Action, t.fault.Effect.Own, t.fault.Hints()}
	if f.examples[class] == nil {
		f.examples[class] = t.fault
	}
	t.fault = f.examples[class]
	return t
}

func findLosses(c *rule.ModelContext, pass *model.Reconcile, graph *paths.Graph, passedOn map[source.Position]bool) []loss {
	f := &follower{
		pkg: c.Package, strict: c.Strict, pass: pass, graph: graph, drops: map[exit]trail{}, passedOn: passedOn,
		timed: map[exit]bool{}, examples: map[example]*paths.Event{}, contexts: map[source.Position][]*flow.Frame{},
	}
	var losses []loss
	for _, end := range paths.TraceSharing(graph, trail{}, f.step, newSharer(graph).within) {
		switch retry := pass.Retry(end.Return); {
		case end.State.fault == nil:
		case retry != paths.NoRetry:
			f.timed[end.State.exit()] = f.timed[end.State.exit()] || end.Return.Error == paths.No && end.Return.Retry != paths.Immediate
		case end.Return.Error == paths.No || end.Return.Terminal && end.Return.Transient || pass.Framework == framework.ClientGo:
			losses = append(losses, loss{end.State, end.Return})
		}
	}
	if len(losses) == 0 {
		return nil
	}
	past := pastReturn(graph, losses)
	return slices.DeleteFunc(losses, func(lost loss) bool {
		// A timer on another path does not bring back what this one failed to save.
		return past[lost.fault] || f.timed[lost.exit()] && (!lost.fault.Effect.Own || !lost.fault.Effect.Op.IsWrite() || f.pollsAfter(lost))
	})
}

// pollsAfter reports whether the function that drops an error goes on to set a timer itself.
func (f *follower) pollsAfter(lost loss) bool {
	fn := lost.call.Frame.Func
	later := fn.Reach(fn.BlockOf(lost.call.Reg), -1)
	return lost.call.Instr().Op != ir.Defer && slices.ContainsFunc(f.pass.Run.Timers, func(timer flow.Timer) bool {
		site, inside := timer.In(lost.call.Frame)
		_, isConst := timer.Delay.Const()
		return inside && isConst && site.Reg > lost.call.Reg && later[fn.BlockOf(site.Reg)] && (lost.check == nil || lost.check.Rejoins()) ||
			timer.Instr().Op != ir.Store
	})
}

func (f *follower) step(t trail, event *paths.Event, next func(trail)) {
	switch {
	case t.fault == nil && event.IsFault():
		next(trail{fault: event, call: event.Site, named: event.Site})
	case t.fault == nil:
		// What goes wrong while another error is being dealt with is secondary.
		if !event.Did(flow.Enqueues) && (event.Kind != paths.Failed || event.Reason != framework.OtherReason) {
			next(t)
		}
	case event.Did(flow.Enqueues):
		f.timed[t.exit()] = f.timed[t.exit()] || event.Retry != paths.Immediate
	case !f.settles(t, event):
		if t.passesOn(event) {
			f.passedOn[t.named.Position()] = true
		}
		switch later := f.canonical(t.after(event)); {
		case later.dropped == nil || t.dropped != nil:
			next(later)
		case f.isWorthFollowing(later):
			next(f.firstDrop(later))
		}
	}
}

// passesOn reports whether a return hands this very failure on, or answers it with a requeue.
func (t trail) passesOn(event *paths.Event) bool {
	if event.Kind != paths.Returned || t.dropped != nil || t.classified || event.Frame != t.call.Frame || event.Terminal {
		return false
	}
	return event.Transient || event.Retry > paths.MaybeRetry && t.check != nil && t.check.Encloses(event.Site)
}

func (t trail) after(event *paths.Event) trail {
	switch {
	case event.Does(framework.QueueForget):
		t.forget = event
	case t.dropped != nil:
	case event.Kind == paths.Classified || !t.classified && event.Matches(t.fault.Effect):
		t.classified = true
	case event.Kind == paths.Checked && event.Frame == t.call.Frame && t.check == nil:
		t.check = event
	case event.Kind == paths.Mentioned && (t.mention == nil || event.Frame != t.mention.Frame && takesError(event)):
		t.mention = event
	case event.Kind == paths.Returned && event.Frame == t.call.Frame:
		if (event.Carries || event.Error == paths.Yes || event.Retry != paths.NoRetry) && event.Frame.Caller.IsValid() {
			carried := trail{fault: t.fault, call: event.Frame.Caller, named: event.Frame.Caller}
			// Sorting an error in order to wrap it decides nothing yet, unless the verdict goes along.
			carried.classified = t.classified && (!event.Transient || event.Terminal || slices.ContainsFunc(event.Frame.Func.Results, func(t *ir.Type) bool {
				return t.Is(ir.Bool) || t.Is(ir.Enum) || t.Is(ir.Record)
			}))
			carried.classified = carried.classified || returnsSentinel(event)
			if len(event.Frame.Func.Results) == 0 {
				// The error was left in a variable, and this call is the one to show.
				carried.named, carried.mention = t.named, t.mention
			}
			return carried
		}
		t.dropped = event
	}
	return t
}
