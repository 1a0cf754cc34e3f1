package wiring

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// addFeeders records the code, other than handlers and the pass itself, that adds to a queue.
func (s *Setup) addFeeders(passes map[*Controller][]*flow.Run) {
	if !slices.ContainsFunc(s.Controllers, func(c *Controller) bool { return c.Queue != nil }) {
		return
	}
	idle := idleWorkers(s.Controllers)
	for _, c := range s.Controllers {
		for _, run := range passes[c] {
			s.feed(run, c)
		}
	}
	for _, fn := range s.unit.Funcs {
		if (!s.World.Entered(fn) || idle[fn.Receiver]) && !fn.Anonymous && !fn.Synthetic && s.enqueues(fn, feederDepth) {
			s.contain(fn, func() {
				for _, callable := range s.Receivers(fn) {
					s.feed(s.World.Call(callable, nil, flow.Options{}), nil)
				}
			})
		}
	}
	for _, run := range s.runs {
		s.feedFromCallbacks(run)
		for _, effect := range run.Effects {
			for _, c := range s.fedBy(effect) {
				// A key added once at the start wakes nothing later, so it matters only where there is no other.
				if len(c.Watches) == 0 || isInBackground(effect.Site) {
					c.addWatch(&Watch{Site: effect.Site, Role: Other})
				}
			}
		}
	}
}

// idleWorkers names the types with a worker whose queue no handler fills. Their methods may
// so far have run only on a stand-in for the value behind an interface.
func idleWorkers(controllers []*Controller) map[string]bool {
	receivers := map[string]bool{}
	for _, c := range controllers {
		if c.Framework == framework.ClientGo && len(c.Watches) == 0 && c.Entries[0].Func.Receiver != "" {
			receivers[c.Entries[0].Func.Receiver] = true
		}
	}
	return receivers
}

func (s *Setup) fedBy(effect *flow.Effect) (fed []*Controller) {
	if !effect.Op.IsEnqueue() {
		return nil
	}
	for _, c := range s.Controllers {
		if effect.Argument(0).Meets(c.Queue) || c.sharesQueue(effect.Kind) {
			fed = append(fed, c)
		}
	}
	return fed
}

// feed records what a run adds to queues other than that of from, which may be nil.
func (s *Setup) feed(run *flow.Run, from *Controller) {
	for _, effect := range run.Effects {
		for _, c := range s.fedBy(effect) {
			if from == nil || !from.Queue.Meets(c.Queue) && !c.sharesQueue(from.Primary) {
				c.addWatch(&Watch{Site: effect.Site, Role: Other})
			}
		}
	}
}

// feedFromCallbacks runs the literals that set-up code made and that nothing in view has called.
func (s *Setup) feedFromCallbacks(run *flow.Run) {
	for _, callback := range literalsOf(run) {
		if fn := callback.Func; !s.World.Entered(fn) && s.enqueues(fn, feederDepth) {
			s.contain(fn, func() { s.feed(s.World.Call(callback, nil, flow.Options{}), nil) })
		}
	}
}

// literalsOf lists the function literals that a run makes, with what they capture.
func literalsOf(run *flow.Run) (literals []flow.Callable) {
	if run.Root == nil {
		return nil
	}
	for site := range run.Root.Sites(ir.Closure) {
		for _, literal := range flow.Callables(site.Frame.Value(site.Reg)) {
			if literal.Func.Anonymous {
				literals = append(literals, literal)
			}
		}
	}
	return literals
}

func isInBackground(site flow.Site) bool {
	for call := range site.Stack() {
		if effect := call.Step().Effect; call.Instr().Op == ir.Go || effect != nil && effect.Op == framework.Spawn {
			return true
		}
	}
	return false
}

// feederDepth is how many calls may lie between a feeder and its call on the queue.
const feederDepth = 2

// enqueues reports whether fn may add to a queue, through a project's own interface too.
func (s *Setup) enqueues(fn *ir.Func, depth int) bool {
	if fn == nil || fn.Traits&(ir.Acts|ir.Dispatches) == 0 || flow.IsWorker(fn) {
		return false
	}
	for i := range fn.Instrs {
		instr := &fn.Instrs[i]
		if instr.Call != nil && instr.Call.Meaning.Op.IsEnqueue() || depth > 0 && s.enqueues(s.World.Program.Callee(instr), depth-1) {
			return true
		}
		if depth == 0 || instr.Call == nil || instr.Call.Dispatch != ir.Dynamic {
			continue
		}
		for _, decl := range s.World.Program.Implementers(instr.Call.Interface) {
			if s.enqueues(s.World.Program.Func(decl.Method(instr.Call.Name)), depth-1) {
				return true
			}
		}
	}
	return false
}
