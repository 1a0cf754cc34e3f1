package wiring

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Registration is one handler added to one informer, whether or not it feeds a known queue.
type Registration struct {
	flow.Site
	Kind     framework.Kind
	Informer *flow.Value
	Handler  *flow.Object
	Resync   digest.Interval
}

// Registrations lists the informer handlers that the package's wiring adds.
func (s *Setup) Registrations() []Registration {
	var all []Registration
	for _, call := range s.Effects {
		var informer, handlers *flow.Value
		switch call.Role {
		case framework.AddHandler:
			informer, handlers = call.Args[0], call.Argument(call.Arg)
		case framework.NewInformer:
			informer = flow.Ref(call.Result)
			handlers = s.argumentOfInformer(call, framework.HandlerField, s.isEventHandler)
		default:
			continue
		}
		for _, kind := range s.informerKinds(informer) {
			for _, handler := range handlers.Objects() {
				all = append(all, Registration{call.Site, kind, informer, handler, s.handlerResync(call, informer, kind)})
			}
		}
	}
	return all
}

func (s *Setup) isEventHandler(object *flow.Object) bool {
	role := object.Role()
	return role == framework.HandlerFuncs || role == framework.FilteredHandler ||
		len(s.World.Methods(flow.Ref(object), framework.UpdateEvent.Informer)) > 0
}

// argumentOfInformer finds an argument of an informer's constructor, or a field of its options.
func (s *Setup) argumentOfInformer(call *flow.Effect, field string, matches func(*flow.Object) bool) *flow.Value {
	for _, arg := range call.Args {
		if slices.ContainsFunc(arg.Objects(), matches) {
			return arg
		}
	}
	return s.World.Field(call.Args[0], field)
}

// Factory returns the call that made an informer's factory, or the informer itself, or nil.
func Factory(informer *flow.Object) *flow.Effect {
	for informer != nil && informer.Made != nil {
		if role := informer.Made.Role; role == framework.InformerFactory || role == framework.NewInformer || role == framework.CustomInformer && informer.Made.Kind != "" {
			return informer.Made
		}
		informer = informer.Made.Argument(0).Only()
	}
	return nil
}

// addHandlers gives each queue the handlers that can add to it.
func (s *Setup) addHandlers() {
	if !slices.ContainsFunc(s.Controllers, func(c *Controller) bool { return c.Queue != nil }) {
		return
	}
	for _, added := range s.Registrations() {
		s.contain(added.Frame.Func, func() { s.addHandler(added) })
	}
}

func (s *Setup) addHandler(added Registration) {
	var queues []*flow.Object
	leavesView := false
	kind := added.Kind
	for _, event := range []*framework.EventNames{framework.CreateEvent, framework.UpdateEvent, framework.DeleteEvent} {
		reaction := s.evaluator.react(added.Handler, event, added.Kind)
		leavesView, queues = leavesView || reaction.Unknown, append(queues, reaction.Queues...)
		for _, run := range reaction.Runs {
			for _, effect := range run.Effects {
				if effect.Op.IsEnqueue() {
					queues = append(queues, effect.Args[0].Objects()...)
				}
				// A function value that holds the queue is found as a feeder.
				call := effect.Instr().Call
				leavesView = leavesView || effect.Action == flow.CallsOutOfView && len(call.Results) == 0 && call.Dispatch != ir.Indirect
			}
		}
		// A handler's own type assertion may tell the kind of an informer that came from outside.
		if kind == "" && len(reaction.Runs) > 0 {
			kind = reaction.New.API.Kind
		}
	}
	for _, c := range s.Controllers {
		switch {
		case c.Queue == nil:
		case c.Queue.MayBe(queues...):
			role := Related
			c.nameUntypedPrimary(added)
			if framework.SameKind(kind, c.Primary) {
				role = Primary
			}
			c.addWatch(&Watch{
				Site: added.Site, Kind: kind, Role: role, Handler: added.Handler, Informer: added.Informer,
				Resync: added.Resync, queue: c.Queue, evaluator: s.evaluator,
			})
		case leavesView && len(queues) == 0 && s.sharesRoot(c, added.Site):
			c.AddGap(added.Position(), "this handler calls code out of view, which may add keys")
		}
	}
}

// nameUntypedPrimary takes the kind of an informer for that of the unstructured objects which the worker reads.
func (c *Controller) nameUntypedPrimary(added Registration) {
	if c.Primary == framework.Dynamic && framework.IsKnown(added.Kind) && added.isUntyped() {
		c.Primary = added.Kind
	}
}

// isUntyped reports whether the informer was asked for by the name of its resource.
func (r Registration) isUntyped() bool {
	informer := r.Informer.Only()
	return informer != nil && informer.Made != nil && slices.ContainsFunc(informer.Made.Argument(0).Objects(), func(generic *flow.Object) bool {
		return generic.Role() == framework.ResourceInformer
	})
}

// sharesRoot reports whether a handler was added by the function that made a controller's
// queue, or one of its callers or callees.
func (s *Setup) sharesRoot(c *Controller, site flow.Site) bool {
	queue := c.Queue.Only()
	if queue == nil || !queue.Site.IsValid() {
		return true
	}
	for made := range queue.Site.Stack() {
		if _, ok := site.In(made.Frame); ok {
			return made.Frame.Depth >= queue.Site.Frame.Depth-1
		}
	}
	return site.Frame.Func.Receiver != "" && site.Frame.Func.Receiver == c.Entries[0].Func.Receiver
}
