package wiring

import (
	"go/token"
	"slices"
	"sync"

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
		isOnTimer := sync.OnceValue(func() bool { return s.isOnTimer(fn) })
		isLent := func(held, user ir.Reg) bool { return s.isKeptBySender(fn, held, user, lendingSteps) && !isOnTimer() }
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
		}
		return !feedsSource(fn, user) && !isKeeper(channel, user)
	})
}

// feedsSource reports whether an instruction gives a channel to a source.
func feedsSource(fn *ir.Func, reg ir.Reg) bool {
	switch use := &fn.Instrs[reg]; use.Op {
	case ir.Invoke:
		return use.Call.Meaning.Role == framework.ChannelSource
	case ir.Store:
		return use.Args[0] != ir.NoReg && isFieldOfSource(&fn.Instrs[use.Args[0]])
	}
	return false
}

func isFieldOfSource(address *ir.Instr) bool {
	return address.Op == ir.Field && address.Owner != nil && framework.RoleOf(address.Owner.Name) == framework.ChannelSource
}
