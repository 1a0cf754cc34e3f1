package wiring

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Reaction is a predicate's or a handler's code for one type of event, run on unknown objects.
type Reaction struct {
	// Runs is empty if there is no such code.
	Runs []*flow.Run
	// Old and New are the event's objects. Only an update has an Old.
	Old, New *flow.Object
	// Queues lists what a library's own functions add to for this event.
	Queues []*flow.Object
	// Unknown says that the code, or some of it, is out of view.
	Unknown bool
	// Filtered says that a filter stands before the handler.
	Filtered bool
	// Unwraps says that a library takes the object out of a tombstone before the code runs.
	Unwraps bool
}

// evaluator runs predicates and handlers, once for each kind and type of event.
type evaluator struct {
	world     *flow.World
	reactions map[reactionKey]*Reaction
}

type reactionKey struct {
	object *flow.Object
	event  *framework.EventNames
	kind   framework.Kind
}

func newEvaluator(world *flow.World) *evaluator {
	return &evaluator{world: world, reactions: map[reactionKey]*Reaction{}}
}

// React runs what a predicate or a handler does for one type of event.
func (s *Setup) React(object *flow.Object, event *framework.EventNames, kind framework.Kind) *Reaction {
	return s.evaluator.react(object, event, kind)
}

// Operands lists the predicates that a conjunction, a disjunction or a negation combines.
func (s *Setup) Operands(predicate *flow.Object) []*flow.Object {
	return s.evaluator.Operands(predicate)
}

func (e *evaluator) Operands(predicate *flow.Object) []*flow.Object {
	last := predicate.Made.Args[len(predicate.Made.Args)-1]
	if predicate.Role() == framework.Negation {
		return last.Objects()
	}
	return e.world.Elements(last).Objects()
}

// embedded returns the library predicate that a project's own type embeds, or nil.
func (e *evaluator) embedded(predicate *flow.Object) *flow.Object {
	if predicate.Type == nil {
		return nil
	}
	if decl := e.world.Program.Decl(predicate.Type.Name); decl != nil {
		for _, field := range decl.Embedded {
			if field.Type.Shape == ir.Struct && framework.RoleOf(field.Type.Name) != framework.NoRole {
				return e.world.Typed(e.world.Nested(flow.Ref(predicate), field.Field).Only(), field.Type)
			}
		}
	}
	return nil
}

// stockFuncs returns the functions that a stock predicate was given for an event, or nil. Its own test is of updates.
func (e *evaluator) stockFuncs(predicate *flow.Object, event *framework.EventNames) *flow.Object {
	for _, field := range framework.EmbeddedFuncsFields {
		funcs := e.world.Nested(flow.Ref(predicate), field)
		if event != framework.UpdateEvent && len(flow.Callables(e.world.Field(funcs, event.Fields[0]))) > 0 {
			return e.world.Typed(funcs.Only(), &ir.Type{Name: framework.PredicateFuncsType, Shape: ir.Struct})
		}
	}
	return nil
}

func (e *evaluator) react(object *flow.Object, event *framework.EventNames, kind framework.Kind) *Reaction {
	key := reactionKey{object, event, kind}
	if e.reactions[key] != nil {
		return e.reactions[key]
	}
	r := e.newReaction(event, kind)
	e.reactions[key] = r
	e.run(r, object, event, 0)
	return r
}

func (e *evaluator) newReaction(event *framework.EventNames, kind framework.Kind) *Reaction {
	r := new(Reaction)
	api := flow.APIObject{Kind: kind, Own: true, Shared: true, Age: flow.New}
	r.New = e.world.APIValue(api).Only()
	if api.Age = flow.Old; event == framework.UpdateEvent {
		r.Old = e.world.APIValue(api).Only()
	}
	return r
}

// run adds the runs of a handler, and of the library's handlers to which it passes the event.
func (e *evaluator) run(r *Reaction, object *flow.Object, event *framework.EventNames, depth int) {
	for _, callable := range e.code(r, object, event, depth) {
		run := e.world.Call(callable, e.arguments(r, callable), flow.Options{Primary: r.New.API.Kind})
		r.Runs = append(r.Runs, run)
		for _, inner := range forwardedTo(run, event) {
			if r.Filtered = true; depth < maxNesting {
				e.run(r, inner, event, depth+1)
			}
		}
	}
}

func forwardedTo(run *flow.Run, event *framework.EventNames) []*flow.Object {
	var handlers *flow.Value
	for frame := range run.Root.Frames() {
		for i := range frame.Func.Instrs {
			instr := &frame.Func.Instrs[i]
			if instr.Call == nil || instr.Call.Name != event.Informer || len(instr.Args) == 0 {
				continue
			}
			for _, receiver := range frame.Value(instr.Args[0]).Objects() {
				if role := receiver.Role(); role == framework.HandlerFuncs || role == framework.FilteredHandler || role == framework.EnqueueAll {
					handlers = flow.Join(handlers, flow.Ref(receiver))
				}
			}
		}
	}
	return handlers.Objects()
}

// code finds the functions that deal with a type of event.
func (e *evaluator) code(r *Reaction, object *flow.Object, event *framework.EventNames, depth int) []flow.Callable {
	var functions *flow.Value
	switch object.Role() {
	case framework.PredicateFuncs, framework.HandlerFuncs:
		for _, field := range event.Fields {
			functions = flow.Join(functions, e.world.Field(flow.Ref(object), field))
		}
	case framework.EnqueueAll:
		functions = object.Made.Argument(0)
		if only := functions.Only(); only != nil && only.Made != nil && only.Made.Detail == framework.UnwrapsTombstone {
			r.Unwraps = true
		}
	case framework.ObjectFilter:
		if object.Made != nil {
			functions = object.Made.Argument(0)
		}
	case framework.FilteredHandler:
		r.Filtered = true
		var callables []flow.Callable
		for _, inner := range e.world.Field(flow.Ref(object), framework.HandlerField).Objects() {
			if depth < maxNesting {
				callables = append(callables, e.code(r, inner, event, depth+1)...)
			}
		}
		return callables
	default:
		methods := append(e.world.Methods(flow.Ref(object), event.Method), e.world.Methods(flow.Ref(object), event.Informer)...)
		if len(methods) == 0 || methods[0].Func == nil {
			r.Unknown = true
			return nil
		}
		return methods[:1]
	}
	for _, function := range functions.Objects() {
		if function.Role() == framework.EnqueueFunc {
			r.Queues = append(r.Queues, function.Made.Args[0].Objects()...)
		} else if len(flow.Callables(flow.Ref(function))) == 0 {
			r.Unknown = true
		}
	}
	return flow.Callables(functions)
}

// arguments passes the objects as client-go does, or inside an event as controller-runtime does.
func (e *evaluator) arguments(r *Reaction, callable flow.Callable) []*flow.Value {
	params := callable.Func.Params
	if callable.Receiver != nil {
		params = params[1:]
	}
	objects := []*flow.Value{flow.Ref(r.New)}
	if r.Old != nil && len(params) > 1 {
		objects = []*flow.Value{flow.Ref(r.Old), flow.Ref(r.New)}
	}
	args := make([]*flow.Value, len(params))
	for i, t := range params {
		switch {
		case framework.RoleOf(t.Name) == framework.TypedDeletion:
			args[i] = e.world.Struct([]string{framework.OptionalObjectField}, flow.Ref(r.New))
		case t.Shape == ir.Struct && r.Old != nil:
			args[i] = e.world.Struct([]string{framework.OldObjectField, framework.NewObjectField}, flow.Ref(r.Old), flow.Ref(r.New))
		case t.Shape == ir.Struct:
			args[i] = e.world.Struct([]string{framework.ObjectField}, flow.Ref(r.New))
		case (takesObject(t) || len(params) == 1 && t.Shape == ir.Interface) && len(objects) > 0:
			args[i], objects = objects[0], objects[1:]
		}
	}
	return args
}

// takesObject recognises the parameter of an untyped handler, of a typed one and of a generic one.
func takesObject(t *ir.Type) bool {
	return t.Name == "" && t.Shape == ir.Interface || t.Kind != "" && t.Shape == ir.Pointer || t.Shape == ir.Variable
}
