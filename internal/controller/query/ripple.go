package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
)

// ripple follows a change to one result of a return through all the code that looks at that result.
// The change is safe if it decides nothing on the way but what is computed, logged and returned.
type ripple struct {
	Verdict
	// top is the last frame to look at.
	top *flow.Frame
	// staysFailure says that the return gives an error both before and after the change. Otherwise it gives one only after.
	staysFailure bool
	// hasUnsavedStatus says that the status may hold an edit at the return.
	hasUnsavedStatus bool
	timers           []flow.Timer
}

// fromReturn starts at a return, in every frame that runs its function.
func (p *ripple) fromReturn(exit flow.Site, result int) {
	fn, climbed := exit.Frame.Func, map[*flow.Frame]bool{}
	for frame := range exit.Root().Frames() {
		if frame.Func != fn {
			continue
		}
		// A deferred function sees the change in a named result.
		if value := exit.Instr().Args[result]; value != ir.NoReg && fn.Instrs[value].Op == ir.Load {
			p.through(restAfter(flow.Site{Frame: frame, Reg: exit.Reg}), map[ir.Reg]bool{fn.Instrs[value].Args[0]: true})
		}
		p.intoCallers(frame, result, climbed)
	}
}

// intoCallers stops at a caller that the change has already come through by another way.
func (p *ripple) intoCallers(frame *flow.Frame, result int, climbed map[*flow.Frame]bool) {
	for isFirst := true; frame != p.top && frame.Caller.IsValid(); frame, isFirst = frame.Caller.Frame, false {
		if climbed[frame] {
			return
		}
		climbed[frame] = !isFirst
		call := frame.Caller
		if call.Instr().Op != ir.Invoke || !call.Step().Followed {
			p.limit(Unsafe)
			return
		}
		if frame.Depth > p.top.Depth && !frame.Func.Synthetic {
			p.restsOn(frame)
		}
		// Further up, any result may depend on it.
		changed, rest := call.Reg, restAfter(call)
		if isFirst {
			changed = call.Frame.Func.ResultOf(call.Reg, result)
		}
		if p.staysFailure {
			rest = restAfterFailure(call)
		}
		p.through(rest, map[ir.Reg]bool{changed: true})
	}
}

// restAfterFailure leaves out what runs only if a test finds that the call gave no error.
func restAfterFailure(call flow.Site) stretch {
	fn, failure := call.Frame.Func, call.Instr().Call.ErrorResult()
	if failure < 0 {
		return restAfter(call)
	}
	errs, later := holders(fn, fn.ResultOf(call.Reg, failure)), make([]bool, len(fn.Blocks))
	var leave func(block int32)
	leave = func(block int32) {
		next, last := fn.Blocks[block].Succs, fn.Blocks[block].End-1
		if len(next) == 2 {
			if err, failed := errorTestAt(fn, last); errs[err] {
				next = []int32{fn.Side(last, failed)}
			}
		}
		for _, succ := range next {
			if !later[succ] {
				later[succ] = true
				leave(succ)
			}
		}
	}
	here := fn.BlockOf(call.Reg)
	leave(here)
	return stretch{call.Frame, func(reg ir.Reg) bool { return later[fn.BlockOf(reg)] || fn.BlockOf(reg) == here && reg > call.Reg }}
}

// errorTestAt returns the error that an instruction tests, or NoReg, and the side that a failure takes.
func errorTestAt(fn *ir.Func, reg ir.Reg) (err ir.Reg, failed bool) {
	if instr := &fn.Instrs[reg]; instr.Op == ir.If && instr.Args[0] != ir.NoReg {
		return fn.ErrorTest(ir.Branch{If: reg, Condition: instr.Args[0], Taken: true})
	}
	return ir.NoReg, false
}

// errorTestAfter returns the If that ends a call's block by testing its error, and the side that a failure takes.
func errorTestAfter(call flow.Site) (test ir.Reg, failed, ok bool) {
	fn, failure := call.Frame.Func, call.Instr().Call.ErrorResult()
	test = fn.Blocks[fn.BlockOf(call.Reg)].End - 1
	err, failed := errorTestAt(fn, test)
	return test, failed, failure >= 0 && holders(fn, fn.ResultOf(call.Reg, failure))[err]
}

// through spreads the changed values and variables over what runs after the change, and judges each use of them.
func (p *ripple) through(rest stretch, changed map[ir.Reg]bool) {
	fn, judged := rest.frame.Func, map[ir.Reg]bool{}
	for isSpreading := true; isSpreading; {
		isSpreading = false
		for reg := range ir.Reg(len(fn.Instrs)) {
			instr, usesChanged := &fn.Instrs[reg], false
			instr.Operands(func(operand ir.Reg) { usesChanged = usesChanged || changed[operand] })
			// What has taken a variable's address may look at it later.
			isOver := !rest.has(reg) && (instr.Op == ir.Load || instr.Op == ir.Store && !changed[instr.Args[1]] || instr.Op == ir.If)
			if usesChanged && !judged[reg] && !isOver {
				judged[reg], isSpreading = true, true
				p.use(flow.Site{Frame: rest.frame, Reg: reg}, rest, changed)
			}
		}
	}
}

func (p *ripple) use(site flow.Site, rest stretch, changed map[ir.Reg]bool) {
	fn := site.Frame.Func
	switch instr := site.Instr(); {
	case instr.Op == ir.If:
		p.branch(site, rest, changed)
	case instr.Op == ir.Closure:
		p.closure(site, changed)
	case !(stretch{site.Frame, func(reg ir.Reg) bool { return reg == site.Reg }}).isInert():
		p.limit(Unsafe)
	case instr.Op == ir.Store:
		changed[variableAt(fn, instr.Args[0])] = true
	case !p.staysFailure || !instr.Type.Is(ir.Error):
		changed[site.Reg] = true
	}
}

func (p *ripple) closure(made flow.Site, changed map[ir.Reg]bool) {
	instr, isRun := made.Instr(), false
	for frame := range made.Frame.Frames() {
		if frame.Func.ID != instr.Name {
			continue
		}
		captured := map[ir.Reg]bool{}
		for reg, inner := range frame.Func.Instrs {
			captured[ir.Reg(reg)] = inner.Op == ir.Free && changed[instr.Args[inner.Index]]
		}
		isRun = true
		p.through(wholeOf(frame), captured)
	}
	if !isRun {
		p.limit(Unsafe)
	}
}

// branch judges all that a test decides, and marks as changed what is assigned there.
func (p *ripple) branch(test flow.Site, rest stretch, changed map[ir.Reg]bool) {
	fn := test.Frame.Func
	join := fn.Control().Forks[fn.BlockOf(test.Reg)].Join
	one, other := fn.Reach(fn.Side(test.Reg, true), join), fn.Reach(fn.Side(test.Reg, false), join)
	decided := stretch{test.Frame, func(reg ir.Reg) bool { return (one[fn.BlockOf(reg)] || other[fn.BlockOf(reg)]) && rest.has(reg) }}
	p.limit(SafeIf(decided.isInert()))
	if err, failed := errorTestAt(fn, test.Reg); err != ir.NoReg && !p.staysFailure {
		p.limit(p.failingSafety(test, failed))
	}
	for reg := range ir.Reg(len(fn.Instrs)) {
		switch instr := &fn.Instrs[reg]; {
		case instr.Op == ir.Phi && (decided.has(reg) || fn.BlockOf(reg) == join):
			changed[reg] = true
		case instr.Op == ir.Store && decided.has(reg):
			changed[variableAt(fn, instr.Args[0])] = true
		}
	}
}

// failingSafety judges taking the failing side of a test in place of the other. It does harm to leave out what cannot wait.
func (p *ripple) failingSafety(test flow.Site, failed bool) Safety {
	side := func(taken bool) stretch {
		return blocksOf(test.Frame, func(block int32) bool { return test.Frame.Func.Guarded(test.Reg, taken, block) })
	}
	skipped, instead := side(!failed), side(failed)
	duties := []func(stretch) bool{
		stretch.unlocks,
		func(s stretch) bool { return s.does((*paths.Event).Releases) },
		func(s stretch) bool { return p.hasUnsavedStatus && s.does(sendsStatus) },
	}
	if slices.ContainsFunc(duties, func(isDoneIn func(stretch) bool) bool { return isDoneIn(skipped) && !isDoneIn(instead) }) {
		return Harmful
	}
	// A delay there would start polling, or be ignored beside the error.
	return SafeIf(!instead.contains(func(site flow.Site) bool {
		return slices.ContainsFunc(p.timers, func(timer flow.Timer) bool { return timer.Site == site })
	}))
}
