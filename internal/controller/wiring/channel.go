package wiring

import (
	"go/token"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// channelOf returns the channel of a source, or nil for a source of another sort.
func (s *Setup) channelOf(source *flow.Object) *flow.Value {
	switch {
	case source.Role() != framework.ChannelSource:
		return nil
	case source.Made != nil:
		return source.Made.Argument(0)
	}
	return s.World.Field(flow.Ref(source), framework.ChannelField)
}

// isKeptPrivate reports whether this package makes a channel for an unexported field, and lets nothing but a source have it.
// All its senders are then in view.
func (s *Setup) isKeptPrivate(channel *flow.Value) bool {
	name := fieldHolding(channel)
	if name == "" || token.IsExported(name) {
		return false
	}
	isMade := false
	for _, fn := range s.funcs() {
		isLent := func(held, user ir.Reg) bool { return s.lendsToSender(fn, held, user, lendingSteps) && !s.isOnTimer(fn) }
		for _, field := range fn.WithOp(ir.Field) {
			if fn.Instrs[field].Name != name {
				continue
			}
			for _, user := range fn.Users(field) {
				switch use := &fn.Instrs[user]; {
				case use.Op == ir.Store && use.Args[0] == field && isFreshChannel(fn, use.Args[1]):
					isMade = true
				case use.Op != ir.Load || !onlySendsOrFeeds(fn, user, isLent):
					return false
				}
			}
		}
	}
	return isMade
}

// lendingSteps bounds the calls and variables through which a channel is followed.
const lendingSteps = 8

// lendsToSender reports whether an instruction hands a channel, or its variable, to a function in view that only sends on it and has no timer.
func (s *Setup) lendsToSender(fn *ir.Func, held, user ir.Reg, steps int) bool {
	use := &fn.Instrs[user]
	callee := s.World.Program.Callee(use)
	if callee == nil || callsTimer(callee) {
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

func (s *Setup) isOnlySentOn(fn *ir.Func, held ir.Reg, steps int) bool {
	return steps > 0 && !slices.ContainsFunc(fn.Users(held), func(user ir.Reg) bool {
		switch use := &fn.Instrs[user]; use.Op {
		case ir.Send, ir.Len, ir.Binary:
			return false
		case ir.Convert, ir.Load:
			return !s.isOnlySentOn(fn, user, steps-1)
		case ir.Store:
			variable := use.Args[0]
			isLocal := variable != ir.NoReg && fn.Instrs[variable].Op == ir.Alloc
			return variable != held && (!isLocal || !s.isOnlySentOn(fn, variable, steps-1))
		}
		return !s.lendsToSender(fn, held, user, steps)
	})
}

// isOnTimer reports whether a timer may drive a function.
func (s *Setup) isOnTimer(fn *ir.Func) bool {
	_, isDriven := s.timerAbove(fn, feederDepth)
	return isDriven || callsTimer(fn)
}

func callsTimer(fn *ir.Func) bool {
	for at := range ir.Reg(len(fn.Instrs)) {
		if call := fn.Instrs[at].Call; call != nil && framework.IsTimer(call.Func, fn.Blocks[fn.BlockOf(at)].InLoop) {
			return true
		}
	}
	return false
}

// isFedByHandlers reports whether the wiring makes a channel, and gives it to nothing but a source and the constructors of the controller's event handlers.
func isFedByHandlers(c *Controller, channel *flow.Value) bool {
	made := channel.Only()
	if made == nil || !made.Site.IsValid() || made.Site.Instr().Op != ir.Alloc {
		return false
	}
	frame := made.Site.Frame
	isHandler := func(reg ir.Reg) bool {
		return slices.ContainsFunc(c.Watches, func(watch *Watch) bool { return watch.Handler != nil && frame.Value(reg).Only() == watch.Handler })
	}
	return onlySendsOrFeeds(frame.Func, made.Site.Reg, func(_, user ir.Reg) bool {
		if use := &frame.Func.Instrs[user]; use.Op == ir.Store {
			return use.Args[0] != ir.NoReg && frame.Func.Instrs[use.Args[0]].Op == ir.Field && isHandler(frame.Func.Instrs[use.Args[0]].Args[0])
		}
		return frame.Step(user).Followed && isHandler(user)
	})
}

// fieldHolding names the one field that a value is read from, or is empty.
func fieldHolding(value *flow.Value) string {
	objects := value.Objects()
	if len(objects) == 0 || slices.ContainsFunc(objects, func(object *flow.Object) bool { return object.Label() != objects[0].Label() }) {
		return ""
	}
	return objects[0].Label()
}

func isFreshChannel(fn *ir.Func, reg ir.Reg) bool {
	return reg != ir.NoReg && fn.Instrs[reg].Op == ir.Alloc && len(fn.Users(reg)) == 1
}

// onlySendsOrFeeds reports whether a function does no more with a channel than send on it, test it, make a source of it and hand it to a keeper in view.
func onlySendsOrFeeds(fn *ir.Func, channel ir.Reg, isKeeper func(held, user ir.Reg) bool) bool {
	return !slices.ContainsFunc(fn.Users(channel), func(user ir.Reg) bool {
		switch use := &fn.Instrs[user]; use.Op {
		case ir.Send, ir.Len, ir.Binary:
			return false
		case ir.Convert:
			return !onlySendsOrFeeds(fn, user, isKeeper)
		case ir.Invoke:
			return use.Call.Meaning.Role != framework.ChannelSource && !isKeeper(channel, user)
		case ir.Store:
			return (use.Args[0] == ir.NoReg || !isFieldOfSource(&fn.Instrs[use.Args[0]])) && !isKeeper(channel, user)
		}
		return true
	})
}

func isFieldOfSource(address *ir.Instr) bool {
	return address.Op == ir.Field && address.Owner != nil && framework.RoleOf(address.Owner.Name) == framework.ChannelSource
}
