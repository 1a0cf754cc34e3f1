// Package saving follows the changes that code makes to API objects in memory, to the writes that store or drop them.
package saving

import (
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Scope is a reconcile pass, or a function that no pass reaches.
type Scope struct {
	Run *flow.Run
	// Pass is nil outside a pass.
	Pass   *model.Reconcile
	graphs []*paths.Graph

	// savedUnseen keeps the answers of maySaveUnseen.
	savedUnseen map[*flow.Object]bool
}

// isWhole reports whether nobody saves the object after the run.
func (s *Scope) isWhole() bool {
	return s.Pass != nil && !s.Pass.Framework.SavesObject() && s.Pass.Framework != framework.PolicyMachinery
}

const (
	// maxWeight leaves out functions that start a whole program.
	maxWeight = 20_000
	// maxWriteDepth is how many calls may lie between a function that edits and the write.
	maxWriteDepth = 2
)

// OfPass returns the scope of a pass whose paths are held.
func OfPass(pass *model.Reconcile) *Scope {
	return &Scope{Run: pass.Run, Pass: pass, graphs: pass.Graphs()}
}

// OutsidePasses runs the functions that edit and write an object outside any pass: handlers, timers,
// commands. They get a heap of their own, so that the model stays as it is.
func OutsidePasses(pkg *model.Package, guard func(*ir.Func, func()), examine func(*Scope)) {
	world := flow.NewWorld(pkg.Program)
	for _, fn := range pkg.Unit.Funcs {
		ranInParent := fn.Anonymous && world.Entered(fn)
		if pkg.InPass[fn.ID] || ranInParent || fn.Synthetic || fn.Weight > maxWeight {
			continue
		}
		if editsObject(fn) && writes(pkg.Program, fn, maxWriteDepth) {
			guard(fn, func() { examine(runAlone(world, fn)) })
		}
	}
}

func runAlone(world *flow.World, fn *ir.Func) *Scope {
	args := make([]*flow.Value, len(fn.Params))
	for i, t := range fn.Params {
		if framework.IsKnown(t.Kind) && !t.List && t.Shape == ir.Pointer {
			args[i] = world.APIValue(flow.APIObject{Kind: t.Kind, Own: true})
		}
	}
	run := world.Call(flow.Callable{Func: fn}, args, flow.Options{})
	graphs := []*paths.Graph{paths.Walk(run, paths.Scenario{})}
	if run.Root.Actions&flow.SeesDeletion != 0 {
		graphs = append(graphs, paths.Walk(run, paths.Scenario{Deleting: true}))
	}
	return &Scope{Run: run, graphs: graphs}
}

// editsObject reports whether fn stores to a status or a spec, hands one to a call, or computes a patch.
func editsObject(fn *ir.Func) bool {
	for i := range fn.Instrs {
		instr := &fn.Instrs[i]
		if instr.Call != nil && instr.Call.Meaning.Role == framework.PatchBase {
			return true
		}
		if len(instr.Args) == 0 || instr.Args[0] == ir.NoReg {
			continue
		}
		lendsField := instr.Call != nil && fn.Instrs[instr.Args[0]].Op == ir.Field
		mayWrite := lendsField || instr.Op == ir.Store || instr.Op == ir.MapStore
		if mayWrite && isInStatusOrSpec(fn, instr.Args[0]) {
			return true
		}
	}
	return false
}

func isInStatusOrSpec(fn *ir.Func, address ir.Reg) bool {
	for ; address != ir.NoReg; address = fn.Instrs[address].Args[0] {
		instr := &fn.Instrs[address]
		if instr.Op != ir.Field && instr.Op != ir.Element && instr.Op != ir.Load {
			break
		}
		if instr.Op == ir.Field && instr.Owner.Kind != "" {
			return instr.Name == framework.StatusField || instr.Name == framework.SpecField
		}
	}
	return false
}

// writes reports whether fn updates or patches an object within so many calls.
func writes(program *ir.Program, fn *ir.Func, depth int) bool {
	for i := 0; fn.Traits&ir.Acts != 0 && i < len(fn.Instrs); i++ {
		instr := &fn.Instrs[i]
		if instr.Call != nil && isChange(instr.Call.Meaning.Op) {
			return true
		}
		if callee := program.Callee(instr); callee != nil && depth > 0 && writes(program, callee, depth-1) {
			return true
		}
	}
	return false
}

// isChange reports whether op sends an object that exists already.
func isChange(op framework.Op) bool { return op == framework.Update || op == framework.Patch }
