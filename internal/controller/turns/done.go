package turns

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Unfinished is a way for a turn to end while the queue still counts its key as in progress.
type Unfinished struct {
	// Done is the call that does not run in that turn, or nil if the worker has none.
	Done *flow.Effect
	// Postponed says that Done is deferred to the end of the whole loop.
	Postponed bool
	// IsForPart says that Done is given a field of the item.
	IsForPart bool
	// Return is the return that skips Done, if one does.
	Return flow.Site
	Doubt  Doubt
}

// holding is a turn on its way to Done.
type holding struct {
	taken bool
	// exit is the return that skips Done, in the innermost function that has one.
	exit *paths.Event
	// unfollowed is set once the path has met a branch that it may not be able to take.
	unfollowed *paths.Event
}

// WithoutDone returns a turn that ends without Done and does not stop the worker. It prefers a certain one.
func (w *Worker) WithoutDone() (turn Unfinished, found bool) {
	var done *flow.Effect
	if i := slices.IndexFunc(w.pass.Run.Effects, func(e *flow.Effect) bool { return w.isOn(e, framework.QueueDone) != framework.No }); i >= 0 {
		done = w.pass.Run.Effects[i]
	}
	for _, end := range paths.Trace(w.pass.NotDeleting, holding{}, w.holdUntil(done)) {
		held := end.State
		rejectsItem := held.exit != nil && held.exit.IsBehind(findsNoKey)
		if !held.taken || rejectsItem || w.stops(end.Return) {
			continue
		}
		turn, found = Unfinished{Done: done, Postponed: done != nil && w.isPostponed(done), IsForPart: done != nil && w.finishesPart(done)}, true
		if held.exit != nil && held.exit.Instr().Op == ir.Return {
			turn.Return = held.exit.Site
		}
		if held.unfollowed == nil {
			break
		}
		turn.Doubt = unfollowed(held.unfollowed)
	}
	if found {
		turn.Doubt = cmp.Or(w.hidden(framework.QueueDone), w.batch(), turn.Doubt)
	}
	if found && done == nil {
		turn.Doubt = cmp.Or(turn.Doubt, w.keyLeaves())
	}
	return turn, found
}

func (w *Worker) holdUntil(done *flow.Effect) paths.Step[holding] {
	return func(held holding, event *paths.Event, next func(holding)) {
		switch {
		case w.mayCall(event, framework.QueueDone) && !w.finishesPart(event.Effect):
			return
		case event.Kind == paths.Branched && findsNoKey(event.Input(0), event.Taken):
			return
		case event.Kind == paths.Unfollowed:
			held.unfollowed = w.standInFor(event)
		case event.Effect == w.Get:
			held.taken = true
		case event.Kind == paths.Returned && held.taken && held.exit == nil && done != nil:
			if _, isCaller := done.In(event.Frame); isCaller {
				held.exit = event
			}
		}
		next(held)
	}
}

// finishesPart reports whether Done is given only a field of the item, which the queue does not know.
func (w *Worker) finishesPart(done *flow.Effect) bool {
	return w.isOn(done, framework.QueueDone) == framework.Yes && len(done.Instr().Args) == 2 && isPartOfKey(done.Input(1))
}

// AddsKeysAgain reports whether the worker puts anything on its own queue.
func (w *Worker) AddsKeysAgain() bool {
	return slices.ContainsFunc(w.pass.Run.Effects, func(e *flow.Effect) bool { return e.Op.IsEnqueue() && w.isOn(e, e.Op) != framework.No })
}

// batch finds a worker that takes several keys before it finishes any.
func (w *Worker) batch() Doubt {
	frame := w.Get.Frame
	for reg, instr := range frame.Func.Instrs {
		if instr.Op != ir.Append || len(instr.Args) < 2 || instr.Args[1] == ir.NoReg {
			continue
		}
		added := &frame.Func.Instrs[instr.Args[1]]
		if added.Op == ir.List && slices.ContainsFunc(added.Args, func(member ir.Reg) bool { return comesFrom(frame.Value(member), flow.Request) }) {
			return Doubt{flow.Site{Frame: frame, Reg: ir.Reg(reg)}, "the key joins a batch, which is not followed"}
		}
	}
	return Doubt{}
}

// keyLeaves finds where the worker may give the key to code that calls Done later.
func (w *Worker) keyLeaves() Doubt {
	const reason = "the key may be handed to code that calls Done later"
	for frame := range w.pass.Run.Root.Frames() {
		for reg, instr := range frame.Func.Instrs {
			site := flow.Site{Frame: frame, Reg: ir.Reg(reg)}
			isKept := instr.Op == ir.MapStore && isKey(site.Operand(1))
			leavesLoop := frame == w.Get.Frame && (isKept || instr.Op == ir.Go)
			if leavesLoop || instr.Op == ir.Send {
				return Doubt{site, reason}
			}
		}
	}
	if slices.ContainsFunc(w.Get.Frame.Func.Results, func(t *ir.Type) bool { return !t.Is(ir.Bool) && !t.Is(ir.Error) }) {
		return Doubt{w.Get.Site, reason}
	}
	return Doubt{}
}

// stops reports whether a return ends the worker, as the one for a queue that has shut down does.
func (w *Worker) stops(returned *paths.Event) bool {
	fn, instr := w.Get.Frame.Func, returned.Instr()
	if instr.Op != ir.Return || w.loops() {
		return instr.Op == ir.Return
	}
	shutdown := fn.ResultOf(w.Get.Reg, 1)
	isShutdown := func(test flow.Site, taken bool) bool { return test.Reg == shutdown && taken }
	for reg := range ir.Reg(len(fn.Instrs)) {
		if fn.Instrs[reg].Op == ir.Return && (flow.Site{Frame: w.Get.Frame, Reg: reg}).IsBehind(isShutdown) {
			return len(instr.Args) == 1 && returned.Truth == paths.Certain(returnsTrue(fn, reg))
		}
	}
	return false
}

func returnsTrue(fn *ir.Func, returned ir.Reg) bool {
	value := fn.Returned(returned, 0)
	return value != ir.NoReg && fn.Instrs[value].Op == ir.Const
}
