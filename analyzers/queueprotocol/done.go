package queueprotocol

import (
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

// holding is a turn that has taken a key and not yet called Done.
type holding struct {
	taken bool
	// exit is the return that skips Done, in the innermost function that has one.
	exit *paths.Event
}

// missingDone finds the turns that end while the queue still counts their key as in progress.
func (w *worker) missingDone() []report.Finding {
	if w.get.Frame.Func.Package != w.context.Path || w.mayHide(framework.QueueDone) {
		return nil
	}
	var done *flow.Effect
	for _, effect := range w.Run.Effects {
		if done == nil && w.isOn(effect, framework.QueueDone) != paths.No {
			done = effect
		}
	}
	if done == nil && w.handsKeyOn() || w.collectsKeys() {
		return nil
	}
	step := func(h holding, event *paths.Event, next func(holding)) {
		switch {
		case w.may(event, framework.QueueDone), event.Kind == paths.Unfollowed:
			return
		case event.Kind == paths.Branched && findsNoKey(flow.Site{Frame: event.Frame, Reg: event.Instr().Args[0]}, event.Taken):
			return
		case event.Effect == w.get:
			h.taken = true
		case event.Kind == paths.Returned && h.taken && h.exit == nil && done != nil:
			if _, isCaller := done.In(event.Frame); isCaller {
				h.exit = event
			}
		}
		next(h)
	}
	for _, end := range paths.Trace(w.NotDeleting, holding{}, step) {
		exit := end.State.exit
		if !end.State.taken || w.stops(end.Return) || exit != nil && exit.IsBehind(findsNoKey) {
			continue
		}
		site, how := w.get.Site, "is never passed to Done"
		switch {
		case done != nil && exit != nil && exit.Instr().Op == ir.Return:
			site, how = exit.Site, "is not passed to Done before this return"
		case done != nil && w.isPostponed(done):
			site, how = done.Site, "is passed to Done only when the whole loop ends"
		case done != nil:
			how = "is not passed to Done on every path"
		}
		finding, ok := w.place(site, fmt.Sprintf(
			"the key taken from %s %s, so it counts as in progress and is never handed out again; call Done at the end of every turn", w.queueName(), how))
		if ok {
			finding.Add(w.get, "the key is taken here")
			if done != nil {
				finding.Add(done, "this Done does not run in that turn")
			}
			return []report.Finding{finding}
		}
	}
	return nil
}

func (w *worker) loops() bool {
	fn := w.get.Frame.Func
	return fn.Blocks[fn.BlockOf(w.get.Reg)].InLoop
}

// isPostponed recognises a call that is deferred in the loop itself, and so never runs between turns.
func (w *worker) isPostponed(effect *flow.Effect) bool {
	call, ok := effect.In(w.get.Frame)
	return ok && call.Instr().Op == ir.Defer && w.loops()
}

// collectsKeys recognises a worker that takes a batch of keys before it finishes any.
func (w *worker) collectsKeys() bool {
	frame := w.get.Frame
	return slices.ContainsFunc(frame.Func.Instrs, func(instr ir.Instr) bool {
		if instr.Op != ir.Append || len(instr.Args) < 2 || instr.Args[1] == ir.NoReg {
			return false
		}
		added := &frame.Func.Instrs[instr.Args[1]]
		return added.Op == ir.List && slices.ContainsFunc(added.Args, func(reg ir.Reg) bool {
			return slices.ContainsFunc(frame.Value(reg).Origins(), func(origin *flow.Object) bool { return origin.Source == flow.Request })
		})
	})
}

// handsKeyOn reports whether the worker may give the key to code that calls Done later.
func (w *worker) handsKeyOn() bool {
	for frame := range w.Run.Root.Frames() {
		for reg, instr := range frame.Func.Instrs {
			isStored := instr.Op == ir.MapStore && isKey(flow.Site{Frame: frame, Reg: ir.Reg(reg)}.Operand(1))
			if instr.Op == ir.Send || frame == w.get.Frame && (instr.Op == ir.Go || isStored) {
				return true
			}
		}
	}
	return slices.ContainsFunc(w.get.Frame.Func.Results, func(t *ir.Type) bool { return !t.Is(ir.Bool) && !t.Is(ir.Error) })
}

// stops reports whether a return ends the worker, as the one for a queue that has shut down does.
func (w *worker) stops(returned *paths.Event) bool {
	fn, instr := w.get.Frame.Func, returned.Instr()
	if instr.Op != ir.Return || w.loops() {
		return instr.Op == ir.Return
	}
	shutdown := fn.ResultOf(w.get.Reg, 1)
	isShutdown := func(test flow.Site, taken bool) bool { return test.Reg == shutdown && taken }
	for reg := range fn.Instrs {
		if fn.Instrs[reg].Op == ir.Return && (flow.Site{Frame: w.get.Frame, Reg: ir.Reg(reg)}).IsBehind(isShutdown) {
			return len(instr.Args) == 1 && returned.Truth == truthOf(fn, ir.Reg(reg))
		}
	}
	return false
}

// truthOf gives the constant that a return returns.
func truthOf(fn *ir.Func, returned ir.Reg) paths.Certainty {
	value := fn.Returned(returned, 0)
	return paths.Certain(value != ir.NoReg && fn.Instrs[value].Op == ir.Const)
}
