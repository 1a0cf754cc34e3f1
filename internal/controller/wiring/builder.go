package wiring

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// chainOf lists the calls made on a builder.
func (s *Setup) chainOf(builder *flow.Value) []*flow.Effect {
	var indexes []int
	for _, own := range builders(builder) {
		indexes = append(indexes, s.chains[own]...)
	}
	slices.Sort(indexes)
	var calls []*flow.Effect
	for _, i := range slices.Compact(indexes) {
		calls = append(calls, s.Effects[i])
	}
	return calls
}

func (s *Setup) indexChains() {
	s.chains = map[*flow.Object][]int{}
	for i, effect := range s.Effects {
		if effect.Op == framework.Chain {
			for _, builder := range builders(effect.Args[0]) {
				s.chains[builder] = append(s.chains[builder], i)
			}
		}
	}
}

// builders lists the builders that a value may be. One that a library's builder embeds counts as that.
func builders(value *flow.Value) []*flow.Object {
	found := slices.Clone(value.Objects())
	for i, builder := range found {
		for outer := builder.Parent; outer != nil; outer = outer.Parent {
			if outer.Role() == framework.NewBuilder {
				found[i] = outer
			}
		}
	}
	return found
}

func (s *Setup) newController(kind framework.Framework, completion *flow.Effect) *Controller {
	c := &Controller{Framework: kind, Site: completion.Site}
	if completion.Result != nil && completion.Result.Type.Class != ir.Error {
		c.handles = append(c.handles, completion.Result)
	}
	s.Controllers = append(s.Controllers, c)
	return c
}

func (s *Setup) fromBuilder(complete *flow.Effect) {
	c := s.newController(framework.ControllerRuntime, complete)
	for _, builder := range builders(complete.Args[0]) {
		c.handles = append(c.handles, builder)
		if builder.Role() == framework.NewBuilder {
			c.Manager = builder.Made.Argument(0)
		} else {
			c.AddGap(complete.Position(), "the builder was started out of view")
		}
	}
	reconciler := complete.Args[len(complete.Args)-1]
	var shared []Filter
	var watches []*Watch
	for _, call := range s.chainOf(complete.Args[0]) {
		switch call.Role {
		case framework.Named:
			c.Name, _ = call.Argument(1).Const()
		case framework.BuilderOptions:
			c.MaySetLimiter = s.maySetLimiter(call.Argument(1))
			if len(reconciler.Objects()) == 0 {
				reconciler = s.World.Field(call.Argument(1), framework.ReconcilerField)
			}
		case framework.EventFilter:
			for _, predicate := range call.Argument(1).Objects() {
				shared = append(shared, Filter{Site: call.Site, Predicate: predicate, Shared: true})
			}
		case framework.For, framework.Owns, framework.Watches, framework.WatchesMetadata, framework.WatchesSource:
			watches = append(watches, s.readWatch(call)...)
		}
	}
	for _, watch := range watches {
		// Raw sources had the shared filters, and predicates of their own, only while
		// WatchesRawSource still took a handler.
		if call := watch.Step().Effect; call.Detail != framework.Unshared && (call.Role != framework.WatchesSource || len(call.Args) > 2) {
			watch.Filters = append(watch.Filters, shared...)
		}
		c.addWatch(watch)
	}
	c.settlePrimary()
	s.addReconciler(c, reconciler, false)
}

func (s *Setup) maySetLimiter(options *flow.Value) bool {
	return !s.World.Field(options, framework.RateLimiterField).IsZero()
}

// fromOptions reads controller.New(name, manager, options).
func (s *Setup) fromOptions(call *flow.Effect) {
	c := s.newController(framework.ControllerRuntime, call)
	c.Name, _ = call.Args[0].Const()
	c.MaySetLimiter = s.maySetLimiter(call.Args[len(call.Args)-1])
	if len(call.Args) > 2 {
		c.Manager = call.Args[1]
	}
	for _, effect := range s.Effects {
		if effect.Role == framework.AddWatch && effect.Args[0].MayBe(c.handles...) {
			for _, watch := range s.readWatch(effect) {
				c.addWatch(watch)
			}
		}
	}
	c.settlePrimary()
	s.addReconciler(c, s.World.Field(call.Args[len(call.Args)-1], framework.ReconcilerField), false)
}

// settlePrimary takes the kind given to For, or else the one kind whose events enqueue their own object.
// The kind of an untyped watch is left to the pass, which may read it in either form.
func (c *Controller) settlePrimary() {
	isFor := func(watch *Watch) bool { return watch.Step().Effect.Role == framework.For }
	hasFor := slices.ContainsFunc(c.Watches, isFor)
	var kinds []framework.Kind
	for _, watch := range c.Watches {
		kind := watch.Kind
		if watch.Untyped {
			kind = ""
		}
		switch {
		case watch.Role != Primary:
		case hasFor && !isFor(watch):
			watch.Role = Related
		case !slices.Contains(kinds, kind):
			kinds = append(kinds, kind)
		}
	}
	if len(kinds) == 1 {
		c.Primary = kinds[0]
	}
}

func (s *Setup) addReconciler(c *Controller, reconciler *flow.Value, takesObject bool) {
	entry := framework.Entry{Framework: framework.ControllerRuntime, TakesObject: takesObject}
	for _, object := range reconciler.Objects() {
		callables := append(flow.Callables(flow.Ref(object)), s.World.Methods(flow.Ref(object), framework.ReconcileMethod)...)
		switch role := object.Role(); {
		case role == framework.AdaptObject:
			s.addReconciler(c, object.Made.Argument(1), true)
		case role == framework.WrapReconciler:
			s.addReconciler(c, object.Made.Argument(object.Made.Arg), takesObject)
		case role == framework.Connector:
			c.Framework = framework.Crossplane
		case len(callables) > 0 && callables[0].Func != nil:
			c.Entries = append(c.Entries, Entry{Callable: s.World.Unwrap(callables[0]), Entry: entry})
		case s.isGeneratedDecorator(object):
			s.addReconciler(c, object.Made.Argument(0), takesObject)
		}
	}
	if len(c.Entries) == 0 && c.Framework != framework.Crossplane {
		c.AddGap(c.Site.Position(), "the reconciler's code is out of view")
	}
}

// addLateWatches attaches the watches that are added to finished controllers.
func (s *Setup) addLateWatches(passes map[*Controller][]*flow.Run) {
	owners := map[*flow.Effect]*Controller{}
	for c, runs := range passes {
		for _, run := range runs {
			for _, effect := range run.Effects {
				if effect.Role == framework.AddWatch {
					owners[effect] = c
				}
			}
		}
	}
	for _, effect := range s.Effects {
		if effect.Role != framework.AddWatch {
			continue
		}
		matched := false
		for _, c := range s.Controllers {
			if effect.Args[0].MayBe(c.handles...) {
				matched = true
				for _, watch := range s.readWatch(effect) {
					if watch.Role == Primary && c.Primary != "" && !watch.Untyped && !framework.SameKind(watch.Kind, c.Primary) {
						watch.Role = Related
					}
					watch.IsLate = owners[effect] != nil
					c.addWatch(watch)
				}
			}
		}
		// A pass that adds a watch to an unknown controller most likely adds it to its own.
		if c := owners[effect]; c != nil && !matched {
			c.addWatch(&Watch{Site: effect.Site, Role: Other})
		}
	}
}

// isGeneratedDecorator reports whether a generated constructor of the module made a reconciler out of
// the one in its first argument, as tools do that add tracing or metrics to an interface.
func (s *Setup) isGeneratedDecorator(object *flow.Object) bool {
	if object.Made == nil || object.Type == nil {
		return false
	}
	_, isInView := s.World.Program.Hops(ir.PackageOf(object.Type.Name))
	return isInView && len(s.World.Methods(object.Made.Argument(0), framework.ReconcileMethod)) > 0
}
