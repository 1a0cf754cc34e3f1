package wiring

import (
	"slices"
	"sync"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// maxMappingWeight is the weight of the largest map function that is run.
const maxMappingWeight = 2000

// mapping is a run of a function that is given one object, as a map function or an index function is.
type mapping struct {
	*flow.Run
	object *flow.Object
}

func (m *mapping) isOfObject(origin *flow.Object) bool { return origin.Holder() == m.object }

func (m *mapping) isName(origin *flow.Object) bool {
	return m.isOfObject(origin) && origin.Path() == framework.NameField
}

// mapper answers each question about a handler's map function once.
type mapper struct {
	// run is nil if there is none that is wholly in view.
	run *mapping
	// isIdle says that it certainly returns no request for an object of the watched kind.
	isIdle func() bool
	// search returns nil unless it finds the objects to enqueue by a single List.
	search func() *search
}

func (w *Watch) mapFunction() *mapper {
	if w.mapper == nil {
		var run *mapping
		if h := w.Handler; h != nil && h.Role() == framework.EnqueueMapped && h.Made != nil && len(h.Made.Args) == 1 {
			run = w.evaluator.runOnObject(h.Made.Args[0], w.Kind)
		}
		w.mapper = &mapper{
			run:    run,
			isIdle: sync.OnceValue(func() bool { return run != nil && returnsNothing(run.Run) }),
			search: sync.OnceValue(func() *search { return w.searchIn(run) }),
		}
	}
	return w.mapper
}

func (e *evaluator) runOnObject(function *flow.Value, kind framework.Kind) *mapping {
	callables := flow.Callables(function)
	if len(callables) != 1 || function.Only() == nil || function.Open || !framework.IsKnown(kind) {
		return nil
	}
	callable := e.world.Unwrap(callables[0])
	count := len(callable.Func.Params)
	if callable.Receiver != nil {
		count--
	}
	if count == 0 || len(callable.Func.Results) != 1 || callable.Func.Weight > maxMappingWeight {
		return nil
	}
	object := e.newReaction(framework.CreateEvent, kind).New
	args := make([]*flow.Value, count)
	args[count-1] = flow.Ref(object)
	run := e.world.Call(callable, args, flow.Options{Primary: kind})
	if run.Root.Actions&(flow.Enqueues|flow.CallsOutOfView) != 0 {
		return nil
	}
	return &mapping{run, object}
}

func returnsNothing(run *flow.Run) bool {
	var returns []*paths.Event
	live, deleting := paths.WalkBoth(run, paths.Scenario{})
	for _, event := range slices.Concat(live.Events(), deleting.Events()) {
		if event.Kind == paths.Returned && event.Frame == run.Root {
			returns = append(returns, event)
		}
	}
	return len(returns) > 0 && !slices.ContainsFunc(returns, func(returned *paths.Event) bool { return !isEmptyList(returned.Site) })
}

func isEmptyList(returned flow.Site) bool {
	reg := returned.Frame.Func.Returned(returned.Reg, 0)
	if reg == ir.NoReg {
		return false
	}
	made := &returned.Frame.Func.Instrs[reg]
	return returned.Frame.Value(reg).IsZero() || made.Op == ir.List && len(made.Args) == 0
}

// KeyNamespaces says whether the requests of the watch's map function have a namespace. It is unknown unless all agree.
func (w *Watch) KeyNamespaces() framework.Truth {
	m := w.mapFunction().run
	if m == nil {
		return framework.Unknown
	}
	world := m.World()
	keys := world.Nested(world.Elements(m.Root.Result(0)), framework.RequestKeyField)
	if keys == nil || keys.Open || len(keys.Refs) == 0 {
		return framework.Unknown
	}
	namespace := world.Field(keys, framework.NamespaceField)
	if text, isConst := namespace.Const(); isConst && text != "" {
		return framework.Yes
	}
	isBare := func(key *flow.Object) bool {
		return world.Field(flow.Ref(key), framework.NamespaceField).IsZero() && !world.Field(flow.Ref(key), framework.NameField).IsZero()
	}
	if !slices.ContainsFunc(keys.Refs, func(key *flow.Object) bool { return !isBare(key) }) {
		return framework.No
	}
	return framework.Unknown
}
