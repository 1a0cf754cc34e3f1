package wiring

import (
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// maxInstances bounds the values of one type on which a wiring method is run.
const maxInstances = 12

// Setup is what running a package's wiring code showed.
type Setup struct {
	World *flow.World
	// Effects lists the wiring calls, and Escapes the builders and controllers that left view.
	Effects     []*flow.Effect
	Escapes     []flow.Escape
	Controllers []*Controller
	// Returned lists what the package's constructors return.
	Returned []*flow.Object
	// Exhausted lists the roots whose run passed its budget.
	Exhausted []*ir.Func

	unit      *ir.Unit
	runs      []*flow.Run
	workers   []flow.Worker
	evaluator *evaluator
	invoked   map[invocation]bool
	contain   Guard
	// chains holds, for each builder, the indexes in Effects of the calls made on it.
	chains    map[*flow.Object][]int
	sendSites []flow.Site
}

// Guard runs work on behalf of a function, and contains a panic to it.
type Guard func(fn *ir.Func, work func())

type invocation struct {
	method   *ir.Func
	receiver *flow.Object
}

// Discover runs the wiring code of a package as its callers would: functions first, since they
// make the values that methods are then run on.
func Discover(unit *ir.Unit, program *ir.Program, contain Guard, isUnused func(source.Position) bool) *Setup {
	world := flow.NewWorld(program)
	s := &Setup{World: world, unit: unit, evaluator: newEvaluator(world), invoked: map[invocation]bool{}, contain: contain}
	named, called := map[*ir.Func]bool{}, map[*ir.Func]bool{}
	var candidates []*ir.Func
	for _, fn := range unit.Funcs {
		// What only dead code calls is called from out of view, if at all.
		if fn.Traits&ir.Wires == 0 || fn.Synthetic || isUnused(fn.At) {
			continue
		}
		for i := range fn.Instrs {
			if callee := program.Callee(&fn.Instrs[i]); callee != nil && callee != fn {
				named[callee], called[callee] = true, called[callee] || fn.Instrs[i].Op != ir.Closure
			}
		}
		if fn.Entry.Framework == framework.NoFramework {
			candidates = append(candidates, fn)
		}
	}
	for _, wanted := range []func(*ir.Func) bool{
		func(fn *ir.Func) bool { return !named[fn] && fn.Receiver == "" && !fn.Anonymous },
		// A function that is only handed on, as to a command-line library, is called from out of view.
		func(fn *ir.Func) bool { return !called[fn] && fn.Receiver == "" && !fn.Anonymous && !flow.IsWorker(fn) },
		func(fn *ir.Func) bool { return fn.Anonymous && !strings.HasPrefix(fn.ID, "(") && !flow.IsWorker(fn) },
		func(fn *ir.Func) bool { return !named[fn] && fn.Receiver != "" && fn.Exported },
		func(fn *ir.Func) bool { return !named[fn] && !flow.IsWorker(fn) },
		flow.IsWorker,
	} {
		for _, fn := range candidates {
			if wanted(fn) && !world.Entered(fn) {
				contain(fn, func() { s.runRoot(fn) })
			}
		}
	}
	s.startHeld()
	s.link()
	s.dropSpareWiring(named)
	return s
}

// Receivers lists a method as called on each value of its type, or a function by itself.
func (s *Setup) Receivers(fn *ir.Func) []flow.Callable {
	if fn.Receiver == "" {
		return []flow.Callable{{Func: fn}}
	}
	instances := s.World.Instances(fn.Params[0])
	var callables []flow.Callable
	for _, instance := range instances[:min(len(instances), maxInstances)] {
		callable := flow.Callable{Func: fn, Receiver: flow.Ref(instance)}
		if methods := s.World.Methods(callable.Receiver, fn.Name); len(methods) == 1 && methods[0].Func == fn {
			callable = methods[0]
		}
		callables = append(callables, callable)
	}
	return callables
}

func (s *Setup) runRoot(fn *ir.Func) {
	for _, callable := range s.Receivers(fn) {
		s.run(callable)
	}
}

func (s *Setup) run(callable flow.Callable) {
	key := invocation{callable.Func, callable.Receiver.Only()}
	if s.invoked[key] {
		return
	}
	s.invoked[key] = true
	run := s.World.Call(callable, nil, flow.Options{Setup: true})
	s.absorb(run)
	s.runs, s.workers = append(s.runs, run), append(s.workers, run.Workers...)
	if run.Exhausted {
		s.Exhausted = append(s.Exhausted, callable.Func)
	}
	if run.Root == nil || callable.Func.Package != s.unit.Path {
		return
	}
	for i := range callable.Func.Results {
		for _, returned := range run.Root.Result(i).Objects() {
			s.start(returned, run.Root)
		}
	}
}

func (s *Setup) absorb(run *flow.Run) {
	for _, effect := range run.Effects {
		if effect.Op == framework.Wire || effect.Op == framework.Chain {
			s.Effects = append(s.Effects, effect)
		}
	}
	s.Escapes = append(s.Escapes, run.Escapes...)
}

// start calls the wiring methods of another package's type that a constructor here has
// filled in, as whoever calls that constructor will.
func (s *Setup) start(returned *flow.Object, constructor *flow.Frame) {
	if returned.Type == nil || returned.ID < constructor.FirstObject || returned.IsOpen() {
		return
	}
	s.Returned = append(s.Returned, returned)
	decl := s.World.Program.Decl(returned.Type.Name)
	if decl == nil || !s.HoldsOwnCode(flow.Ref(returned)) {
		return
	}
	for _, key := range decl.Keys {
		name, _, _ := strings.Cut(key, "/")
		for _, method := range s.World.Methods(flow.Ref(returned), name) {
			if fn := method.Func; fn != nil && fn.Package != s.unit.Path && fn.Exported && fn.Traits&ir.Wires != 0 && fn.Entry.Framework == framework.NoFramework {
				s.run(method)
			}
		}
	}
}

// startHeld does the same for the values of other packages' types that the returned ones hold, where
// nothing has called those methods. They are often started through an interface.
func (s *Setup) startHeld() {
	var pending []flow.Callable
	for _, returned := range s.Returned {
		for _, held := range s.World.Contents(returned) {
			if held.Type == nil || held.IsOpen() || ir.PackageOf(held.Type.Name) == s.unit.Path || !s.HoldsOwnCode(flow.Ref(held)) {
				continue
			}
			for _, fn := range s.World.Program.Methods(s.World.Program.Decl(held.Type.Name)) {
				if fn.Traits&ir.Wires != 0 && fn.Entry.Framework == framework.NoFramework && !s.World.Entered(fn) && !flow.IsWorker(fn) {
					pending = append(pending, s.World.Methods(flow.Ref(held), fn.Name)...)
				}
			}
		}
	}
	for _, method := range pending {
		s.contain(method.Func, func() { s.run(method) })
	}
}
