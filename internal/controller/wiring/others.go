package wiring

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// fromSyncFactory reads a library-go factory.
func (s *Setup) fromSyncFactory(finish *flow.Effect) {
	c := s.newController(framework.LibraryGo, finish)
	c.Name, _ = finish.Argument(1).Const()
	calls, reaches := s.chainOf(finish.Args[0]), framework.Yes
	if slices.ContainsFunc(calls, func(call *flow.Effect) bool { return call.Detail == framework.MakesKeys }) {
		// A pass for the default key may or may not do the work of the others.
		reaches = framework.Unknown
	}
	for _, call := range calls {
		switch call.Role {
		case framework.SyncFunc:
			for _, sync := range flow.Callables(call.Argument(1)) {
				c.Entries = append(c.Entries, Entry{Callable: s.World.Unwrap(sync), Entry: framework.Entry{Framework: framework.LibraryGo}})
			}
		case framework.SyncResync:
			c.addSyncPeriod(call, reaches)
		case framework.SyncQueueUser:
			c.addWatch(&Watch{Site: call.Site, Role: Other})
		case framework.SyncInformers:
			s.addSyncInformers(c, call)
		}
	}
	if len(c.Entries) == 0 {
		c.AddGap(finish.Position(), "the sync function's code is out of view")
	}
}

// addSyncPeriod reads ResyncEvery, or a schedule, whose text is not read.
func (c *Controller) addSyncPeriod(call *flow.Effect, reaches framework.Truth) {
	interval := digest.Interval{Basis: digest.RunTime, At: call.Position()}
	if every := durationArgument(call.Site); every != nil {
		interval = IntervalOf(every, call.Position())
	}
	if !interval.IsNever() {
		c.Periods = append(c.Periods, digest.Period{Source: digest.Ticker, Interval: interval, Reaches: reaches})
	}
}

func (s *Setup) addSyncInformers(c *Controller, call *flow.Effect) {
	watch := Watch{Site: call.Site, Role: Related, evaluator: s.evaluator}
	var informers *flow.Value
	for _, arg := range call.Args[1:] {
		for _, object := range arg.Objects() {
			switch {
			case object.Type != nil && object.Type.Shape == ir.Function:
				watch.Filters = append(watch.Filters, Filter{Site: call.Site, Predicate: object})
			case object.Type != nil && object.Type.Shape == ir.Collection:
				informers = flow.Join(informers, s.World.Members(flow.Ref(object)))
			case object.Role() == framework.Informer:
				informers = flow.Join(informers, flow.Ref(object))
			}
		}
	}
	for _, kind := range s.informerKinds(informers) {
		watch.Kind = kind
		c.addWatch(new(watch))
	}
}

// fromInjection reads knative's generated NewImpl(ctx, reconciler, options...), and NewContext for a
// reconciler of keys.
func (s *Setup) fromInjection(call *flow.Effect) {
	c := s.newController(framework.Knative, call)
	c.Queue, c.handles = flow.Ref(call.Result), nil
	for _, name := range []string{framework.ReconcileKindMethod, framework.FinalizeKindMethod} {
		for _, method := range s.World.Methods(call.Argument(1), name) {
			if fn := method.Func; fn != nil && fn.Entry.Framework == framework.Knative {
				c.Entries = append(c.Entries, Entry{Callable: method, Entry: fn.Entry})
				c.Primary = fn.Params[len(fn.Params)-1].Kind
			}
		}
	}
	for _, method := range s.World.Methods(call.Argument(1), framework.ReconcileMethod) {
		if method.Func != nil && len(c.Entries) == 0 {
			c.Entries = append(c.Entries, Entry{Callable: method, Entry: framework.Entry{Framework: framework.Knative}})
		}
	}
	if len(c.Entries) == 0 {
		c.AddGap(call.Position(), "the reconciler's code is out of view")
	}
}

// fromTopology reads a policy-machinery controller. Its tasks are found by their signature.
func (s *Setup) fromTopology(call *flow.Effect) {
	c := s.newController(framework.PolicyMachinery, call)
	c.handles = nil
	for _, effect := range s.Effects {
		if effect.Role != framework.TopologyWatch {
			continue
		}
		r := &watchReader{Setup: s, watch: Watch{Site: effect.Site, Role: Related, evaluator: s.evaluator}}
		r.subject(effect.Args[0])
		r.option(effect.Args[len(effect.Args)-1])
		for _, kind := range r.kinds {
			watch := r.watch
			watch.Kind = kind
			c.addWatch(&watch)
		}
	}
}

// Unwired returns a controller for a reconcile function whose wiring is not in view.
func (s *Setup) Unwired(callable flow.Callable) *Controller {
	entry := callable.Func.Entry
	c := &Controller{Framework: entry.Framework, Entries: []Entry{{Callable: callable, Entry: entry}}}
	if entry.TakesObject {
		c.Primary = callable.Func.Params[len(callable.Func.Params)-1].Kind
	}
	if !entry.Framework.Polls() {
		c.leaveToImporters(callable.Func.At, "its wiring is not in view")
	}
	s.Controllers = append(s.Controllers, c)
	return c
}
