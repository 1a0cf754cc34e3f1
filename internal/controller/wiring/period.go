package wiring

import (
	"slices"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// IntervalOf reads a duration as an interval. Of several that it may be it takes the shortest above zero.
func IntervalOf(duration *flow.Value, at source.Position) digest.Interval {
	durations, complete := duration.Durations()
	interval := digest.Interval{At: at, Basis: digest.Constant}
	if i := slices.IndexFunc(durations, func(d time.Duration) bool { return d > 0 }); i >= 0 {
		interval.Every = durations[i]
	}
	switch {
	case complete:
	case len(duration.Consts) > 0:
		interval.Basis = digest.Default
	default:
		interval.Basis = digest.RunTime
	}
	return interval
}

// durationArgument returns a call's first argument that is a duration, or nil.
func durationArgument(call flow.Site) *flow.Value {
	for i, reg := range call.Instr().Args {
		if reg != ir.NoReg && call.Frame.Func.Instrs[reg].Type.Is(ir.Duration) {
			return call.Operand(i)
		}
	}
	return nil
}

// handlerResync returns how often a handler that call adds to an informer gets a resync.
func (s *Setup) handlerResync(call *flow.Effect, informer *flow.Value, kind framework.Kind) digest.Interval {
	interval := digest.Interval{Basis: digest.OutOfView, At: call.Position()}
	if factory := Factory(informer.Only()); factory != nil {
		interval = s.factoryResync(factory, kind)
	}
	requested := durationArgument(call.Site)
	if requested == nil && len(call.Args) > int(call.Arg)+1 {
		options := call.Args[len(call.Args)-1]
		if list := options.Only(); list != nil && list.Type != nil && list.Type.Shape == ir.Collection {
			options = s.World.Elements(options)
		}
		requested = s.World.Pointee(s.World.Field(options, framework.ResyncPeriodField))
	}
	// An informer that never resyncs ignores the period that a handler asks for.
	if requested == nil || call.Role != framework.AddHandler || interval.IsNever() {
		return interval
	}
	return IntervalOf(requested, call.Position())
}

// factoryResync returns the period of one kind's informer, given the call that makes its factory, or the informer itself.
func (s *Setup) factoryResync(factory *flow.Effect, kind framework.Kind) digest.Interval {
	last := factory.Args[len(factory.Args)-1]
	for _, option := range s.World.Elements(last).Objects() {
		if option.Role() != framework.ResyncOption {
			continue
		}
		for _, periods := range option.Made.Argument(0).Objects() {
			if periods.IsOpen() {
				return digest.Interval{Basis: digest.RunTime, At: option.Made.Position()}
			}
			for _, entry := range periods.Entries {
				if key := entry.Key.Only(); key == nil || key.API == nil || framework.SameKind(key.API.Kind, kind) {
					return IntervalOf(entry.Value, entry.Site.Position())
				}
			}
		}
	}
	period := durationArgument(factory.Site)
	if period == nil {
		if factory.Op == framework.Term && factory.Instr().Call.Dispatch == ir.Dynamic {
			// A manager's cache hands out its own informers.
			return digest.Interval{Basis: digest.OutOfView, At: factory.Position()}
		}
		period = s.World.Field(last, framework.ResyncPeriodField)
	}
	if period == nil {
		return digest.Interval{Basis: digest.RunTime, At: factory.Position()}
	}
	return IntervalOf(period, factory.Position())
}

// Informers lists the informers that the package's set-up code takes from a factory in view, and the factories with a short period.
func (s *Setup) Informers() []digest.Informer {
	var informers []digest.Informer
	for _, run := range s.runs {
		if run.Root == nil {
			continue
		}
		for site := range run.Root.Sites(ir.Invoke) {
			call := site.Step().Effect
			if call != nil && call.Role == framework.InformerFactory && len(call.Args) > 0 {
				if factory := (digest.Informer{Resync: s.factoryResync(call, "")}); factory.Resync.IsShort() == framework.Yes && !slices.Contains(informers, factory) {
					informers = append(informers, factory)
				}
			}
			if call == nil || call.Role != framework.Informer && call.Role != framework.NewInformer || call.Result == nil {
				continue
			}
			factory, kind := Factory(call.Result), s.informerKinds(flow.Ref(call.Result))[0]
			if factory == nil || !framework.IsKnown(kind) {
				continue
			}
			informer := digest.Informer{Kind: kind, Resync: s.factoryResync(factory, kind)}
			if informer.Resync.Basis != digest.OutOfView && !slices.Contains(informers, informer) {
				informers = append(informers, informer)
			}
		}
	}
	return informers
}

// addPeriods lists the resyncs and the tickers of a controller whose watches are all there.
func (s *Setup) addPeriods(c *Controller) {
	watches, reach := c.WatchesOn(c.Primary), framework.Yes
	if len(watches) == 0 {
		// The resync of another kind may or may not lead to this key.
		watches, reach = c.Watches, framework.Unknown
	}
	for _, watch := range watches {
		if watch.Role == Other {
			continue
		}
		period := digest.Period{Source: digest.Resync, Interval: watch.Resync, Reaches: min(reach, watch.Admits(Resynced).Truth())}
		if c.Framework != framework.ControllerRuntime {
			period.Kind = watch.Kind
		}
		if !period.At.IsValid() {
			period.At = watch.Position()
		}
		if !watch.Resync.IsNever() && !slices.Contains(c.Periods, period) {
			c.Periods = append(c.Periods, period)
		}
	}
	for _, watch := range c.Watches {
		if watch.Role == Other {
			s.readSender(c, watch)
		}
	}
}
