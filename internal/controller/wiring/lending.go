package wiring

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// lendingSteps bounds the calls and variables through which a channel is followed.
const lendingSteps = 8

// isKeptBySender reports whether an instruction hands a channel only to code in view that sends on it and has no timer.
func (s *Setup) isKeptBySender(fn *ir.Func, held, user ir.Reg, steps int) bool {
	switch use := &fn.Instrs[user]; use.Op {
	case ir.Load:
		return s.isOnlySentOn(fn, user, steps-1)
	case ir.Store:
		variable := use.Args[0]
		isLocal := variable != ir.NoReg && fn.Instrs[variable].Op == ir.Alloc
		return variable == held || isLocal && s.isOnlySentOn(fn, variable, steps-1)
	}
	return s.lendsToSender(fn, held, user, steps)
}

func (s *Setup) lendsToSender(fn *ir.Func, held, user ir.Reg, steps int) bool {
	use := &fn.Instrs[user]
	callee := s.World.Program.Callee(use)
	if callee == nil || len(timersIn(callee)) > 0 {
		return false
	}
	receives := ir.Param
	if use.Op == ir.Closure {
		receives = ir.Free
	}
	for _, borrowed := range callee.WithOp(receives) {
		index := int(callee.Instrs[borrowed].Index)
		if index < len(use.Args) && use.Args[index] == held && !s.isOnlySentOn(callee, borrowed, steps-1) {
			return false
		}
	}
	return true
}

func (s *Setup) isOnlySentOn(fn *ir.Func, channel ir.Reg, steps int) bool {
	return steps > 0 && onlySendsOrFeeds(fn, channel, func(held, user ir.Reg) bool { return s.isKeptBySender(fn, held, user, steps) })
}

// isOnTimer reports whether a timer may drive a function.
func (s *Setup) isOnTimer(fn *ir.Func) bool {
	_, isDriven := s.timerAbove(fn, feederDepth)
	return isDriven || len(timersIn(fn)) > 0
}
