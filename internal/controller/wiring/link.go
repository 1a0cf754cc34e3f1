package wiring

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// link makes a controller of each call that completes one, and of each worker.
func (s *Setup) link() {
	s.indexChains()
	for _, effect := range s.Effects {
		s.contain(effect.Frame.Func, func() {
			switch effect.Role {
			case framework.Complete:
				s.fromBuilder(effect)
			case framework.NewController:
				s.fromOptions(effect)
			case framework.SyncController:
				s.fromSyncFactory(effect)
			case framework.InjectedController:
				s.fromInjection(effect)
			case framework.TopologyController:
				s.fromTopology(effect)
			case framework.KindHandler:
				s.fromKindHandler(effect)
			}
		})
	}
	s.linkStepTrees()
	for _, worker := range s.workers {
		s.Controllers = append(s.Controllers, &Controller{
			Framework: framework.ClientGo, Site: worker.Caller,
			Entries: []Entry{{Callable: worker.Callable, Entry: framework.Entry{Framework: framework.ClientGo}, Args: worker.Args}},
		})
	}
}

// Finish adds the watches that only the passes revealed: those added while reconciling, and those
// that fill a queue which a worker was found to drain.
func (s *Setup) Finish(passes map[*Controller][]*flow.Run) {
	for _, c := range s.Controllers {
		for _, run := range passes[c] {
			s.absorb(run)
		}
	}
	s.addLateWatches(passes)
	s.addHandlers()
	s.addFeeders(passes)
	for _, c := range s.Controllers {
		for _, escape := range s.Escapes {
			switch {
			case !slices.Contains(c.handles, escape.Object):
			case isKept(escape):
				c.addWatch(&Watch{Site: escape.Site, Role: Other})
			default:
				c.AddGap(escape.Position(), "the controller is handed to code out of view, which may add watches")
			}
		}
		if c.Framework == framework.ClientGo && len(passes[c]) > 0 {
			c.noteUnknownWork(passes[c][0])
		}
		if c.Framework.Polls() {
			c.Periods = append(c.Periods, digest.Period{Source: digest.Poll, Reaches: framework.Yes, Interval: digest.Interval{Every: framework.DefaultPoll, Basis: digest.Default}})
		}
		if len(c.Watches) > 0 {
			s.contain(c.Watches[0].Frame.Func, func() { s.addPeriods(c) })
		}
		if len(c.Watches) == 0 && len(c.Gaps) == 0 && len(c.Periods) == 0 && len(c.Entries) > 0 {
			c.leaveToImporters(c.Entries[0].Func.At, "nothing in view adds keys to its queue")
		}
	}
}

// noteUnknownWork records that all a worker does with its key is to hand it to a function that is not known.
func (c *Controller) noteUnknownWork(pass *flow.Run) {
	if pass.Root == nil || pass.Root.Actions&flow.Remote != 0 {
		return
	}
	for _, effect := range pass.Effects {
		if call := effect.Instr().Call; effect.Action == flow.CallsOutOfView && call.Dispatch != ir.Static && call.ErrorResult() >= 0 {
			c.LacksWork = true
			c.leaveToImporters(effect.Position(), "the function that does its work is not known")
			return
		}
	}
}

// isKept reports whether a controller was stored where a library adds watches to it as passes ask.
func isKept(escape flow.Escape) bool {
	return escape.Instr().Op == ir.Store && slices.ContainsFunc(escape.Operand(0).Objects(), func(field *flow.Object) bool {
		return field.Parent != nil && field.Parent.Role() == framework.WatchKeeper
	})
}

// dropSpareWiring drops a controller whose wiring method nothing names, where one of the package's
// functions makes the same reconciler and wires it in another way. Scaffolding leaves such methods behind.
func (s *Setup) dropSpareWiring(named map[*ir.Func]bool) {
	rootOf := func(c *Controller) *ir.Func { return c.Site.Root().Func }
	started := slices.DeleteFunc(slices.Clone(s.Controllers), func(c *Controller) bool {
		return c.Framework != framework.ControllerRuntime || len(c.Entries) != 1 || rootOf(c).Receiver != ""
	})
	s.Controllers = slices.DeleteFunc(s.Controllers, func(c *Controller) bool {
		if c.Framework != framework.ControllerRuntime || len(c.Entries) != 1 || named[rootOf(c)] || rootOf(c).Receiver == "" {
			return false
		}
		return slices.ContainsFunc(started, func(other *Controller) bool {
			made := other.Entries[0].Receiver.Only()
			return other.Entries[0].Func == c.Entries[0].Func && made != nil && made.Site.IsValid() && made == c.Entries[0].Receiver.Only()
		})
	})
}
