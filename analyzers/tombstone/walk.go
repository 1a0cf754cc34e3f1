package tombstone

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// fact is what a value is when the event carries a tombstone.
type fact uint8

const (
	unknown fact = iota
	// raw is the tombstone, still in its interface.
	raw
	// set is true or an error, and unset is false or nil.
	set
	unset
	// missing is the nil that a failed assertion yields.
	missing
)

// walk runs code on a tombstone, down the branches that it can take.
type walk struct {
	// arrives tells the instruction, if any, at which a worker receives the tombstone.
	arrives func(flow.Site) bool
	memory  map[*flow.Object]fact
	// holders names, for each frame, the parameter that has the tombstone.
	holders map[*flow.Frame]string

	// rejections lists the assertions and calls that fail for it; crash is the first that panics.
	rejections []flow.Site
	crash      flow.Site
	// handovers lists the calls that queue it and the stores that put it in a field.
	handovers []flow.Site
	// unwrapped says that it is recognised, and escaped that code out of view may do that.
	unwrapped, escaped bool
	// skips says that some work is out of its reach, and enqueues that a key is added all the same.
	skips, enqueues bool
}

func newWalk(arrives func(flow.Site) bool) *walk {
	return &walk{arrives: arrives, memory: map[*flow.Object]fact{}, holders: map[*flow.Frame]string{}}
}

// activation holds the facts of one frame. A register has one for each member of its tuple.
type activation struct {
	*walk
	frame *flow.Frame
	facts map[ir.Reg][]fact
	taken map[[2]int32]bool
}

func (a *activation) fact(reg ir.Reg) fact { return member(a.facts[reg], 0) }

func member(facts []fact, i int) fact {
	if i < len(facts) {
		return facts[i]
	}
	return unknown
}

// meet keeps what two alternatives agree on. Nil stands for no alternative yet.
func meet(a, b []fact) []fact {
	met := append([]fact{}, b...)
	for i := range met {
		if a != nil && member(a, i) != met[i] {
			met[i] = unknown
		}
	}
	return met
}

// run returns the facts of a frame's results.
func (w *walk) run(frame *flow.Frame, args []fact) (results []fact) {
	a := &activation{walk: w, frame: frame, facts: map[ir.Reg][]fact{}, taken: map[[2]int32]bool{}}
	for i, block := range frame.Func.Blocks {
		index := int32(i)
		reached := i == 0 || slices.ContainsFunc(block.Preds, func(pred int32) bool { return a.taken[[2]int32{pred, index}] })
		condition := unknown
		for reg := block.Start; reg < block.End; reg++ {
			site := flow.Site{Frame: frame, Reg: reg}
			switch instr := site.Instr(); {
			case !reached:
				w.skips = w.skips || isWork(site)
			case w.arrives != nil && w.arrives(site):
				a.facts[reg] = []fact{raw}
			case instr.Op == ir.Param:
				if a.facts[reg] = []fact{member(args, int(instr.Index))}; a.fact(reg) == raw {
					w.holders[frame] = instr.Name
				}
			case instr.Op == ir.If:
				condition = a.fact(instr.Args[0])
			case instr.Op == ir.Return:
				results = meet(results, a.operands(instr))
			default:
				a.facts[reg] = a.evaluate(site, index)
			}
		}
		for side, succ := range block.Succs {
			a.taken[[2]int32{index, succ}] = reached && condition != [...]fact{unset, set}[side]
		}
	}
	return results
}

func (a *activation) operands(instr *ir.Instr) []fact {
	facts := make([]fact, len(instr.Args))
	for i, arg := range instr.Args {
		facts[i] = a.fact(arg)
	}
	return facts
}

func (a *activation) evaluate(site flow.Site, block int32) []fact {
	instr := site.Instr()
	args := a.operands(instr)
	switch first := member(args, 0); instr.Op {
	case ir.Zero:
		return []fact{unset}
	case ir.Const:
		return []fact{set}
	case ir.Convert:
		return args
	case ir.Extract:
		return []fact{member(a.facts[instr.Args[0]], int(instr.Index))}
	case ir.Not:
		return []fact{map[fact]fact{set: unset, unset: set}[first]}
	case ir.Binary:
		return a.compare(instr, first)
	case ir.Phi:
		var met []fact
		for i, pred := range a.frame.Func.Blocks[block].Preds {
			if pred >= block || a.taken[[2]int32{pred, block}] {
				met = meet(met, args[i:i+1])
			}
		}
		return met
	case ir.Assert:
		if first == raw {
			return a.assert(site)
		}
	case ir.Field:
		a.crashIf(first == missing)
	case ir.Load:
		return []fact{a.memory[site.Operand(0).Only()]}
	case ir.Store:
		a.store(site, args[1])
	case ir.List, ir.MapStore, ir.Send:
		// A list of arguments is judged by the call that takes it.
		a.escaped = a.escaped || instr.Op != ir.List && slices.Contains(args, raw)
	case ir.Invoke, ir.Go, ir.Defer:
		return a.call(site, args)
	}
	return nil
}

func (a *activation) compare(instr *ir.Instr, subject fact) []fact {
	other := instr.Args[1]
	if subject == unknown || other == ir.NoReg || a.frame.Func.Instrs[other].Op != ir.Zero || instr.Name != "==" && instr.Name != "!=" {
		return nil
	}
	if (subject == unset || subject == missing) == (instr.Name == "==") {
		return []fact{set}
	}
	return []fact{unset}
}

func (a *activation) assert(site flow.Site) []fact {
	instr := site.Instr()
	switch t := instr.Type; {
	case t.Shape == ir.Struct && framework.RoleOf(t.Name) == framework.Tombstone:
		a.unwrapped = true
		return []fact{unknown, set}
	case t.Shape == ir.Interface && t.Name == "" && len(t.Methods) == 0:
		return []fact{raw, set}
	}
	a.rejections = append(a.rejections, site)
	a.crashIf(instr.Index == 0)
	if instr.Type.Shape == ir.Pointer || instr.Type.Shape == ir.Interface {
		return []fact{missing, unset}
	}
	return []fact{unknown, unset}
}

// crashIf blames the latest rejection for a panic.
func (w *walk) crashIf(panics bool) {
	if panics && !w.crash.IsValid() && !w.escaped {
		w.crash = w.rejections[len(w.rejections)-1]
	}
}

func (a *activation) store(site flow.Site, value fact) {
	if value != raw {
		value = unknown
	} else if address := site.Instr().Args[0]; address != ir.NoReg && a.frame.Func.Instrs[address].Op == ir.Field {
		a.handovers = append(a.handovers, site)
	}
	for _, location := range site.Operand(0).Objects() {
		a.memory[location] = value
	}
}

func (a *activation) call(site flow.Site, args []fact) []fact {
	call, step := site.Instr().Call, site.Step()
	a.crashIf(call.Dispatch == ir.Dynamic && member(args, 0) == missing)
	isGiven := slices.Contains(args, raw)
	isLent := slices.ContainsFunc(site.Instr().Args, func(arg ir.Reg) bool { return a.memory[a.frame.Value(arg).Only()] == raw })
	var results []fact
	for _, callee := range step.Callees {
		switch {
		case step.Followed && (isGiven || isLent || slices.Contains(args, missing)):
			results = meet(results, a.run(callee, args))
		case callee.Func.Anonymous:
			a.run(callee, nil)
		default:
			a.enqueues = a.enqueues || callee.Actions&flow.Enqueues != 0
		}
	}
	switch meaning := call.Meaning; {
	case step.Followed:
		return results
	case meaning.Op == framework.NewError:
		return []fact{set}
	case meaning.Op.IsEnqueue() && isGiven:
		a.handovers = append(a.handovers, site)
	case meaning.Op.IsEnqueue():
		a.enqueues = true
	case !isGiven || meaning.Op.IsQueue():
	case meaning.Role == framework.TombstoneKeyFunc:
		a.unwrapped = true
	case meaning.Role == framework.KeyFunc || framework.RejectsTombstone(call.Func):
		a.rejections = append(a.rejections, site)
		return []fact{unknown, set}
	default:
		a.escaped = true
	}
	return nil
}

// isWork reports whether an instruction does more than compute and log.
func isWork(site flow.Site) bool {
	instr, step := site.Instr(), site.Step()
	switch instr.Op {
	case ir.MapStore, ir.MapDelete, ir.Send, ir.Go:
		return true
	case ir.Store:
		return slices.ContainsFunc(site.Operand(0).Objects(), func(location *flow.Object) bool {
			return location.IsOpen() || location.Root().Site.IsValid() && location.Root().ID < site.Frame.FirstObject
		})
	}
	for _, callee := range step.Callees {
		for reg := range callee.Func.Instrs {
			if isWork(flow.Site{Frame: callee, Reg: ir.Reg(reg)}) {
				return true
			}
		}
	}
	return step.Effect != nil && (step.Effect.Action != 0 || step.Effect.Op == framework.Fill)
}
