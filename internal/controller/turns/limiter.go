package turns

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// countingAdd returns the call, in the turn or elsewhere in the package, that most surely counts a failure.
func (w *Worker) countingAdd() (add flow.Site, counts framework.Truth) {
	var adds []flow.Site
	for _, effect := range w.pass.Run.Effects {
		if w.isOn(effect, framework.QueueAddRateLimited) == framework.Yes && effect.Key != framework.None {
			adds = append(adds, effect.Site)
		}
	}
	counts = framework.No
	for _, site := range append(adds, w.elsewhere(framework.QueueAddRateLimited)...) {
		if asks := asksLimiter(site); asks > counts {
			add, counts = site, asks
		}
	}
	return add, counts
}

// takesKey reports whether a call on a queue is given the key of the turn.
func takesKey(call *flow.Effect) bool {
	if call.Name() != framework.AddWithOptions {
		return isKey(call.Argument(call.Key))
	}
	list := call.Args[len(call.Args)-1].Only()
	if list == nil || !list.Site.IsValid() || list.Site.Instr().Op != ir.List {
		return false
	}
	return slices.ContainsFunc(list.Site.Instr().Args, func(item ir.Reg) bool { return isKey(list.Site.Frame.Value(item)) })
}

// asksLimiter says whether an add takes its delay from the rate limiter. A priority queue does so only on request.
func asksLimiter(add flow.Site) framework.Truth {
	if add.Instr().Call.Name != framework.AddWithOptions {
		return framework.Yes
	}
	return setsRateLimited(add.Frame, add.Instr().Args[1])
}

// setsRateLimited reads the code that builds a struct of options, since the add may lie in a function that was not run.
func setsRateLimited(frame *flow.Frame, options ir.Reg) framework.Truth {
	if options == ir.NoReg {
		return framework.Unknown
	}
	fn := frame.Func
	switch instr := &fn.Instrs[options]; instr.Op {
	case ir.Zero:
		return framework.No
	case ir.Load:
		return setsRateLimited(frame, instr.Args[0])
	case ir.Param:
		if caller := frame.Caller; caller.IsValid() && len(caller.Instr().Args) == len(fn.Params) {
			return setsRateLimited(caller.Frame, caller.Instr().Args[instr.Index])
		}
	case ir.Alloc:
		sets := framework.No
		for _, user := range fn.Users(options) {
			sets = max(sets, useSetsRateLimited(frame, options, user))
		}
		return sets
	}
	return framework.Unknown
}

func useSetsRateLimited(frame *flow.Frame, variable, user ir.Reg) framework.Truth {
	fn := frame.Func
	switch use := &fn.Instrs[user]; {
	case use.Op == ir.Store && use.Args[0] == variable:
		return setsRateLimited(frame, use.Args[1])
	case use.Op != ir.Field && use.Op != ir.Load:
		return framework.Unknown
	case use.Op == ir.Load || use.Name != framework.RateLimitedField:
		return framework.No
	}
	sets := framework.No
	for _, access := range fn.Users(user) {
		switch store := &fn.Instrs[access]; {
		case store.Op != ir.Store || fn.Instrs[store.Args[1]].Op == ir.Zero:
		case fn.Instrs[store.Args[1]].Op == ir.Const:
			return framework.Yes
		default:
			sets = framework.Unknown
		}
	}
	return sets
}

// limiterIgnoresForget reports whether the queue's limiter keeps no count: a token bucket, or one whose Forget is empty.
func (w *Worker) limiterIgnoresForget() bool {
	queue := w.pass.Queue.Only()
	if queue == nil || queue.Made == nil {
		return false
	}
	limiter := queue.Made.Argument(0).Only()
	if limiter == nil || limiter.Type == nil {
		return false
	}
	program := w.pass.Run.World().Program
	if decl := program.Decl(limiter.Type.Name); decl != nil {
		forget := program.Func(decl.Method(framework.ForgetMethod))
		return forget != nil && !slices.ContainsFunc(forget.Instrs, func(instr ir.Instr) bool { return instr.Op != ir.Param && instr.Op != ir.Return })
	}
	return framework.CountsNoFailures(limiter.Type.Name)
}

// forgetInLimiter finds a call of the turn that resets a count in a rate limiter, past its queue.
func (w *Worker) forgetInLimiter() Doubt {
	for site := range w.pass.Run.Root.Sites(ir.Invoke) {
		if site.Instr().Call.Meaning.Role == framework.LimiterForget {
			return Doubt{site, "this limiter may be the queue's"}
		}
	}
	return Doubt{}
}
