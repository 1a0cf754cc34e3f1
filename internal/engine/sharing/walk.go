package sharing

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// walk runs one function and the calls that matter, each loop once.
type walk struct {
	*Finder
	memory memory
	roots  int32
	steps  int
	writes []Write
}

// target is a function to run.
type target struct {
	fn       *ir.Func
	free     []value
	resolved *flow.Frame
}

type activation struct {
	*walk
	target
	args []value
	// values holds for each register the members of its tuple.
	values [][]value
}

func (w *walk) fresh() value {
	w.roots++
	return value{place: place{root: w.roots}}
}

// snapshot returns the struct at an address as a value.
func (w *walk) snapshot(address value) value {
	copied := w.fresh()
	w.memory.assign(copied.place, address)
	return copied
}

func member(values []value, i int) value {
	if i < 0 || i >= len(values) {
		return value{}
	}
	return values[i]
}

func (a *activation) value(reg ir.Reg) value {
	if reg == ir.NoReg {
		return value{}
	}
	return member(a.values[reg], 0)
}

func (a *activation) operands(instr *ir.Instr) []value {
	values := make([]value, len(instr.Args))
	for i, arg := range instr.Args {
		values[i] = a.value(arg)
	}
	return values
}

func (w *walk) enter(frame *flow.Frame, callee target, args []value) (results []value) {
	fn := callee.fn
	w.steps += len(fn.Instrs)
	a := &activation{walk: w, target: callee, args: args, values: make([][]value, len(fn.Instrs))}
	after := make([]memory, len(fn.Blocks))
	var final memory
	results = make([]value, len(fn.Results))
	for index, block := range fn.Blocks {
		if index > 0 {
			w.memory = nil
			for _, pred := range block.Preds {
				w.memory = merge(w.memory, after[pred])
			}
		}
		for reg := block.Start; reg < block.End; reg++ {
			a.values[reg] = a.evaluate(flow.Site{Frame: frame, Reg: reg})
			if instr := &fn.Instrs[reg]; instr.Op == ir.Return {
				final = merge(final, w.memory)
				for i, result := range a.operands(instr) {
					results[i] = final.join(results[i], result)
				}
			}
		}
		after[index] = w.memory
		for _, succ := range block.Succs {
			if int(succ) <= index {
				a.closeLoop(frame, succ, after)
			}
		}
	}
	if final != nil {
		w.memory = final
	}
	return results
}

// closeLoop lets what follows a loop, or a loop around it, see what its body did.
func (a *activation) closeLoop(frame *flow.Frame, inner int32, after []memory) {
	for head := inner; head >= 0; head = a.fn.Blocks[head].Dominator {
		if !slices.ContainsFunc(a.fn.Blocks[head].Preds, func(pred int32) bool { return pred >= inner }) {
			continue
		}
		after[head] = merge(after[head], a.memory)
		for reg := a.fn.Blocks[head].Start; a.fn.Instrs[reg].Op == ir.Phi; reg++ {
			a.values[reg] = a.evaluate(flow.Site{Frame: frame, Reg: reg})
		}
	}
}

func (a *activation) evaluate(site flow.Site) []value {
	instr := site.Instr()
	args := a.operands(instr)
	first, result := member(args, 0), value{}
	switch instr.Op {
	case ir.Param:
		result = member(a.args, int(instr.Index))
	case ir.Free:
		// A function literal that is walked alone starts with its captured variables empty.
		if result = member(a.free, int(instr.Index)); site.Frame.Depth == 0 {
			result = a.fresh()
		}
	case ir.Alloc:
		result = a.fresh()
		if instr.Type.Shape == ir.Struct {
			result.made = instr.Type.Name
		}
	case ir.Closure:
		result.closure = &closure{a.program.Func(instr.Name), args}
	case ir.Field:
		result = first.part("." + instr.Name)
	case ir.Element:
		result = first.part(elements)
	case ir.Load:
		result = a.load(first, instr.Type)
	case ir.Lookup:
		result = a.load(first.part(elements), instr.Type)
	case ir.Next:
		return []value{{}, {}, a.load(first.part(elements), instr.Type)}
	case ir.Extract:
		if instr.Args[0] != ir.NoReg {
			result = member(a.values[instr.Args[0]], int(instr.Index))
		}
	case ir.Assert:
		// A case of a type switch that is for another struct never gets this one.
		if first.made == "" || instr.Type.Shape >= ir.Interface || instr.Type.Name == first.made {
			result = a.retype(first, instr.Type)
		}
	case ir.Convert, ir.Slice:
		result = a.retype(first, instr.Type)
	case ir.Phi:
		for _, arg := range args {
			result = a.memory.join(result, arg)
		}
	case ir.List, ir.Append:
		result = a.collect(site, args)
	case ir.Store:
		a.store(site, first, args[1])
	case ir.MapStore:
		a.store(site, first.part(elements), args[2])
	case ir.MapDelete:
		a.write(site, first)
	case ir.Invoke, ir.Go, ir.Defer:
		return a.call(site, args)
	}
	if result == (value{}) {
		return nil
	}
	return []value{result}
}

func (w *walk) load(address value, t *ir.Type) value {
	switch {
	case !t.IsReference() || address == (value{}):
		return value{}
	case t.Shape == ir.Struct:
		return w.snapshot(address)
	}
	return w.retype(w.memory.load(address), t)
}

// retype learns from the type of an API object that a cached value is one, and of which kind.
func (w *walk) retype(v value, t *ir.Type) value {
	if !t.IsReference() {
		return value{}
	}
	if v.origin != nil && t.Kind != "" && v.path() == "" {
		if v.unproven = false; !framework.IsKnown(v.origin.Kind) {
			v.origin.Kind = t.Kind
		}
	}
	return v
}

func (w *walk) store(site flow.Site, address, v value) {
	w.write(site, address)
	w.put(address, v, site.Instr().Type)
}

func (w *walk) put(address, v value, t *ir.Type) {
	switch {
	case !address.isLocal() || !t.IsReference():
	case t.Shape == ir.Struct:
		w.memory.assign(address.place, v)
	default:
		w.memory.store(address.place, v)
	}
}

// collect makes a slice of its operands, or of their elements.
func (a *activation) collect(site flow.Site, args []value) value {
	instr, list := site.Instr(), a.fresh()
	isCut := func(reg ir.Reg) bool {
		return reg != ir.NoReg && a.fn.Instrs[reg].Op == ir.Slice && a.fn.Instrs[reg].Index == 1
	}
	// append(s[:i], s[i+1:]...) shifts the elements of s.
	if instr.Op == ir.Append && len(args) == 2 && args[0] == args[1] && !slices.ContainsFunc(instr.Args, func(reg ir.Reg) bool { return !isCut(reg) }) {
		a.write(site, args[0])
	}
	for i, arg := range args {
		switch {
		case arg == (value{}):
		case instr.Op == ir.Append:
			a.memory.assign(list.part(elements).place, arg.part(elements))
		default:
			a.put(list.part(elements), arg, a.fn.Instrs[instr.Args[i]].Type)
		}
	}
	return list
}
