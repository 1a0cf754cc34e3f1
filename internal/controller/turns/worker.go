// Package turns follows the key of one turn of a worker through the calls on its work queue.
package turns

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Worker is one turn of a loop that takes keys from a queue.
type Worker struct {
	// Get is the call that takes the key.
	Get *flow.Effect

	pass *model.Reconcile
	// neighbours holds the functions of the package, which may use the queue too.
	neighbours      []*ir.Func
	firstUnfollowed *paths.Event
}

// standInFor lets one value that was given up stand for all. A state for each would have every callee searched that often.
func (w *Worker) standInFor(unfollowed *paths.Event) *paths.Event {
	w.firstUnfollowed = cmp.Or(w.firstUnfollowed, unfollowed)
	return w.firstUnfollowed
}

// Doubt is something that keeps a result from being certain. Its zero value is none.
type Doubt struct {
	flow.Site
	Reason string
}

func unfollowed(event *paths.Event) Doubt {
	return Doubt{event.Site, "this branch tests a value that was given up"}
}

// Of returns the worker that a pass is a turn of, or nil.
func Of(pass *model.Reconcile, unit *ir.Unit) *Worker {
	get := pass.QueueGet()
	if get == nil || pass.NotDeleting == nil {
		return nil
	}
	return &Worker{Get: get, pass: pass, neighbours: unit.Funcs}
}

// IsExhausted reports whether the turn has too many paths, so that nothing can be said of it.
func (w *Worker) IsExhausted() bool { return w.pass.NotDeleting.Exhausted }

// QueueField returns the field that holds the queue, or "" for one in a variable, a slice or a map.
func (w *Worker) QueueField() string { return fieldName(w.pass.Queue.Only()) }

func fieldName(queue *flow.Object) string {
	if queue == nil || strings.HasPrefix(queue.Label(), "[") {
		return ""
	}
	return queue.Label()
}

// isOn says whether an effect is a call with the given op on the worker's queue. Two unknown values can be one queue.
func (w *Worker) isOn(effect *flow.Effect, op framework.Op) framework.Truth {
	if effect.Op != op || len(effect.Args) == 0 {
		return framework.No
	}
	own, other := w.pass.Queue, effect.Args[0]
	switch {
	case len(own.Objects()) > 0 && slices.Equal(own.Objects(), other.Objects()):
		return framework.Yes
	case areApart(own.Only(), other.Only()):
		return framework.No
	}
	return framework.Unknown
}

// areApart tells two queues by the fields that hold them, unless one may wrap or stand for the other.
func areApart(a, b *flow.Object) bool {
	if fieldName(a) == "" || fieldName(b) == "" || fieldName(a) == fieldName(b) {
		return false
	}
	return (a.Made != nil) == (b.Made != nil) && !b.Within(a)
}

// mayCall reports whether an event may be a call with the given op on the worker's queue.
func (w *Worker) mayCall(event *paths.Event, op framework.Op) bool {
	return event.Kind == paths.Acted && w.isOn(event.Effect, op) != framework.No
}

// hidden returns a place where op may be done though the paths do not show it.
func (w *Worker) hidden(op framework.Op) Doubt {
	for _, effect := range w.pass.Run.Effects {
		isShown := func(event *paths.Event) bool { return event.Effect == effect }
		if w.isOn(effect, op) != framework.No && !w.isPostponed(effect) && !slices.ContainsFunc(w.pass.NotDeleting.Events(), isShown) {
			return Doubt{effect.Site, "this call runs apart from the turn, as on another goroutine"}
		}
		if effect.Action == flow.CallsOutOfView && w.mayReachQueue(effect) {
			return Doubt{effect.Site, "this code is out of view, and may use the queue"}
		}
	}
	if sites := w.elsewhere(op); len(sites) > 0 {
		return Doubt{sites[0], "another function makes the call, and may do so for this turn"}
	}
	return Doubt{}
}

// mayReachQueue reports whether a call is given the queue, or is one that the loop makes for its effect alone.
func (w *Worker) mayReachQueue(call *flow.Effect) bool {
	queue := w.pass.Queue.Only()
	isGiven := queue != nil && slices.ContainsFunc(call.Args, func(arg *flow.Value) bool { return arg.Only() == queue })
	isStatement := call.Frame == w.Get.Frame && len(call.Instr().Call.Results) == 0
	return isGiven || isStatement
}

// elsewhere lists the calls on the queue's field in the functions that this turn does not run.
// Their frames hold no values.
func (w *Worker) elsewhere(op framework.Op) (sites []flow.Site) {
	queue := fieldOf(w.Get.Frame.Func, w.Get.Instr().Args[0])
	if queue.name == "" {
		return nil
	}
	ran := w.pass.Run.Root.Funcs()
	for _, fn := range w.neighbours {
		for reg := 0; reg < len(fn.Instrs) && !ran[fn]; reg++ {
			instr := &fn.Instrs[reg]
			if instr.Call != nil && instr.Call.Meaning.Op == op && len(instr.Args) > 0 && fieldOf(fn, instr.Args[0]) == queue {
				sites = append(sites, flow.Site{Frame: &flow.Frame{Func: fn}, Reg: ir.Reg(reg)})
			}
		}
	}
	return sites
}

type field struct{ owner, name string }

// fieldOf names the field that a value was read from.
func fieldOf(fn *ir.Func, reg ir.Reg) field {
	for reg != ir.NoReg && (fn.Instrs[reg].Op == ir.Load || fn.Instrs[reg].Op == ir.Convert) {
		reg = fn.Instrs[reg].Args[0]
	}
	if reg == ir.NoReg || fn.Instrs[reg].Op != ir.Field {
		return field{}
	}
	return field{fn.Instrs[reg].Owner.Name, fn.Instrs[reg].Name}
}

func (w *Worker) loops() bool {
	fn := w.Get.Frame.Func
	return fn.Blocks[fn.BlockOf(w.Get.Reg)].InLoop
}

// isPostponed recognises a call that is deferred in the loop itself, and so never runs between turns.
func (w *Worker) isPostponed(effect *flow.Effect) bool {
	call, ok := effect.In(w.Get.Frame)
	return ok && call.Instr().Op == ir.Defer && w.loops()
}
