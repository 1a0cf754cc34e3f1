package model

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Reconcile is one call of a reconcile function, or one turn of a worker, joined to its controller.
type Reconcile struct {
	*wiring.Controller
	Entry wiring.Entry
	Run   *flow.Run
	// Digest describes its controller.
	Digest *digest.Controller
	// Work is the frame of the function that does the controller's own work, inside any wrappers.
	Work *flow.Frame
	// NotDeleting holds the paths for an object that is not under deletion, and Deleting those for one
	// that is. Deleting is nil if the pass never looks; NotDeleting is nil if it runs only on deletion.
	NotDeleting, Deleting *paths.Graph

	pkg *Package
}

func (p *Package) newReconcile(c *wiring.Controller, entry wiring.Entry) *Reconcile {
	args := entry.Args
	if args == nil && c.Framework != framework.ClientGo {
		params := entry.Func.Params
		if entry.Receiver != nil {
			params = params[1:]
		}
		args = make([]*flow.Value, len(params))
		if last := len(params) - 1; entry.TakesObject {
			args[last] = p.World.APIValue(flow.APIObject{Kind: params[last].Kind, Own: true})
		} else if last >= 0 && !c.Framework.RunsTasks() {
			args[last] = p.World.Key(params[last])
		}
	}
	pass := &Reconcile{Controller: c, Entry: entry, Digest: new(digest.Controller), pkg: p}
	pass.Run = p.World.Call(entry.Callable, args, flow.Options{Primary: c.Primary})
	c.Primary = pass.Run.Primary
	if get := pass.QueueGet(); get != nil && c.Framework == framework.ClientGo {
		c.Queue = get.Args[0]
	}
	pass.Work = pass.findWork()
	return pass
}

// Package returns the model as the pass sees it.
func (p *Reconcile) Package() *Package { return p.pkg }

// QueueGet returns the call by which a worker takes its key, or nil.
func (p *Reconcile) QueueGet() *flow.Effect {
	for _, effect := range p.Run.Effects {
		if effect.Op == framework.QueueGet && effect.Frame == p.Run.Root {
			return effect
		}
	}
	return nil
}

// findWork picks the outermost named function of this package that makes remote calls, or that an import has
// found to be the work, or else the nearest thing to it. A worker loop is passed over for the function that it hands the key to.
func (p *Reconcile) findWork() *flow.Frame {
	root := p.Run.Root
	isOwn := func(frame *flow.Frame) bool { return frame.Func.Package == p.pkg.Path }
	acts := func(frame *flow.Frame) bool { return frame == root || frame.Actions&flow.Remote != 0 }
	best := p.outermost(func(frame *flow.Frame) bool { return isOwn(frame) && acts(frame) || p.isImportedWork(frame) })
	if best == nil && !isOwn(root) {
		best = cmp.Or(p.outermost(acts), root)
		if best == root {
			best = p.outermost(isOwn)
		}
	}
	return cmp.Or(best, root)
}

// isImportedWork reports whether an import has resolved the controller with that function as its work.
func (p *Reconcile) isImportedWork(frame *flow.Frame) bool {
	return p.pkg.importsController(frame, func(d digest.Controller) bool { return d.Resolved() && d.Primary == p.Primary })
}

func (p *Reconcile) outermost(wanted func(*flow.Frame) bool) *flow.Frame {
	var best *flow.Frame
	for frame := range p.Run.Root.Frames() {
		fn := frame.Func
		isLoop := p.Framework == framework.ClientGo && (frame == p.Run.Root || frame.Actions&flow.UsesQueue != 0 && usesDone(frame))
		if fn.Anonymous || fn.Synthetic || isLoop || !wanted(frame) {
			continue
		}
		if best == nil || frame.Depth < best.Depth || frame.Depth == best.Depth && fn.Weight > best.Func.Weight {
			best = frame
		}
	}
	return best
}

// delegates lists the reconcile functions of other packages that the work calls.
func (p *Reconcile) delegates() (places []source.Position) {
	for frame := range p.Work.Frames() {
		if fn := frame.Func; fn.Entry.Framework != framework.NoFramework && fn.Package != p.Work.Func.Package && !slices.Contains(places, fn.At) {
			places = append(places, fn.At)
		}
	}
	return places
}

func usesDone(frame *flow.Frame) bool {
	return slices.ContainsFunc(frame.Func.Instrs, func(instr ir.Instr) bool {
		return instr.Call != nil && (instr.Call.Meaning.Op == framework.QueueDone || instr.Call.Meaning.Op == framework.QueueForget)
	})
}

func (p *Reconcile) repeats(other *Reconcile) bool {
	return p.Queue != nil && p.Controller != other.Controller && p.Entry.Func == other.Entry.Func &&
		p.Work.Func == other.Work.Func && slices.Equal(p.Queue.Objects(), other.Queue.Objects())
}

// isJudged reports whether the pass runs no code of this package, and an import has resolved it.
func (p *Reconcile) isJudged() bool {
	if p.Work.Func.Package == p.pkg.Path {
		return false
	}
	ran := map[source.Position]bool{}
	for frame := range p.Run.Root.Frames() {
		if ran[frame.Func.At] = true; frame.Func.Package == p.pkg.Path && frame.Actions&flow.Remote != 0 {
			return false
		}
	}
	return slices.ContainsFunc(p.pkg.Imported, func(d digest.Controller) bool {
		return ran[d.ReconcileAt] && !d.Partial && d.Resolved() && d.Primary == p.Primary && !p.runsInjected(&d)
	})
}

// OverMemoryBudget is why a pass is left out.
var OverMemoryBudget = fmt.Sprintf("following it takes more than the memory budget of %d MB", flow.MemoryBudget>>20)

func (p *Reconcile) walk() {
	p.walkWith(paths.Scenario{})
	if p.IsOverBudget() && !p.Run.Exhausted {
		p.Graphs()[0].Free()
		p.walkWith(paths.Scenario{Detail: paths.Coarse})
	}
	if graphs := p.Graphs(); !p.IsOverBudget() && graphs[len(graphs)-1].IsWorthRefining() {
		p.refine()
	}
	if p.IsOverBudget() {
		fn := p.Work.Func
		p.pkg.Problems.overBudget(displayName(fn), fn.At, OverMemoryBudget)
		p.AddGap(fn.At, OverMemoryBudget)
		p.Digest.Gaps = p.Gaps
	}
}

// refine walks the pass again in more detail, and keeps those paths if they fit.
func (p *Reconcile) refine() {
	fine := *p
	if fine.walkWith(paths.Scenario{Detail: paths.Fine}); fine.IsOverBudget() {
		fine.Graphs()[0].Free()
		return
	}
	p.Graphs()[0].Free()
	p.NotDeleting, p.Deleting = fine.NotDeleting, fine.Deleting
}

// IsOverBudget reports whether the pass has too many paths to follow.
func (p *Reconcile) IsOverBudget() bool {
	return slices.ContainsFunc(p.Graphs(), func(graph *paths.Graph) bool { return graph.Exhausted })
}

func (p *Reconcile) walkWith(scenario paths.Scenario) {
	if scenario.Deleting = p.Entry.Deleting; scenario.Deleting {
		p.Deleting = paths.Walk(p.Run, scenario)
	} else {
		p.NotDeleting, p.Deleting = paths.WalkBoth(p.Run, scenario)
	}
}

// Through returns a copy whose paths are marked where they run a line.
func (p *Reconcile) Through(line source.Position) *Reconcile {
	marked := *p
	marked.walkWith(paths.Scenario{Line: line, Detail: p.Graphs()[0].Detail})
	return &marked
}

// Graphs lists NotDeleting and Deleting, as far as they exist.
func (p *Reconcile) Graphs() []*paths.Graph {
	return slices.DeleteFunc([]*paths.Graph{p.NotDeleting, p.Deleting}, func(graph *paths.Graph) bool { return graph == nil })
}
