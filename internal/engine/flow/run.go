package flow

import (
	"math"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// MemoryBudget bounds the runs of one heap together with the paths of one of them. It is reckoned
// from counts, so that results do not depend on the machine. Past it a run is incomplete.
const MemoryBudget = 1 << 30

// What an instruction that was run, and an object, take of it.
const (
	bytesPerStep   = 100
	bytesPerObject = 300
)

// Bytes is how much of MemoryBudget the heap takes.
func (w *World) Bytes() int { return w.steps*bytesPerStep + int(w.objects)*bytesPerObject }

// The sizes at which a run gives up detail in order to stay within its budget.
const (
	// Past thriftySteps it follows only the calls that have effects, and past setupSteps a Setup run only those that wire.
	thriftySteps = 80_000
	setupSteps   = 375_000
	// helperSteps bounds what runs under one call three deep, and deepHelperSteps under one six deep.
	helperSteps     = 300_000
	deepHelperSteps = 60_000
	maxDepth        = 200
	// smallWeight is the weight of the getters and setters that are always followed.
	smallWeight = 60
)

// Options says what a run is for.
type Options struct {
	// Setup runs follow wiring code. They stop at reconcile functions and at workers.
	Setup bool
	// Primary is the kind that a pass reconciles, if the wiring tells.
	Primary framework.Kind
}

// Run is one call with all that it calls.
type Run struct {
	Options
	Root *Frame
	// Effects lists the remote calls, queue calls, edits and wiring calls, in the order met.
	Effects []*Effect
	// Timers lists the stores to a Result's delay, and the delayed adds.
	Timers []Timer
	// Workers lists the functions that take keys from a queue. Only a Setup run has any.
	Workers []Worker
	// Escapes lists what was handed to code out of view.
	Escapes []Escape
	// GivenUp lists the calls that were not followed for their size.
	GivenUp []GiveUp
	// Exhausted says that the run passed MemoryBudget, and so is incomplete.
	Exhausted bool

	world     *World
	steps     int
	summaries map[summaryKey]*summary
	// inContext holds the API objects that the run has put in a context.
	inContext *Value
}

// Timer is a place that sets a delay.
type Timer struct {
	Site
	Delay *Value
}

// Worker is a call, not yet run, of a function that takes keys from a queue.
type Worker struct {
	Callable
	Args   []*Value
	Caller Site
}

// Escape is a builder or a controller that code out of view may add watches to.
type Escape struct {
	Site
	Object *Object
}

// Call runs a function.
func (w *World) Call(callable Callable, args []*Value, options Options) *Run {
	run := &Run{Options: options, world: w, summaries: map[summaryKey]*summary{}}
	if callable.Receiver != nil {
		args = append([]*Value{callable.Receiver}, args...)
	}
	w.Program.Use(callable.Func)
	if !run.defersWorker(callable, args, Site{}) {
		run.Root = run.enter(callable, args, Site{})
	}
	return run
}

// World returns the heap that the run used.
func (r *Run) World() *World { return r.world }

func (r *Run) enter(callable Callable, args []*Value, caller Site) *Frame {
	fn := callable.Func
	frame := &Frame{
		Func: fn, Caller: caller, FirstObject: r.world.objects + 1,
		values: r.world.arena.registers.Make(len(fn.Instrs)), typeArgs: callable.typeArgs, firstStep: r.steps, oldestSet: math.MaxInt32,
	}
	if caller.IsValid() {
		frame.Depth = caller.Frame.Depth + 1
	}
	r.world.entered[fn] = true
	r.steps += len(fn.Instrs)
	r.world.steps += len(fn.Instrs)

	activation := activation{Run: r, World: r.world, frame: frame, args: args, free: callable.free}
	activation.execute()
	if caller.IsValid() {
		step := r.world.step(caller)
		step.Callees = append(step.Callees, frame)
		caller.Frame.addCallee(frame)
		caller.Frame.Actions |= frame.Actions
		caller.Frame.oldestSet = min(caller.Frame.oldestSet, frame.oldestSet)
	}
	return frame
}

// verdict is whether a call is followed.
type verdict uint8

const (
	follow verdict = iota
	// skip is for a callee whose body cannot matter.
	skip
	// lose is for one whose body matters but is out of reach.
	lose
	// recur is for one with effects that is already running.
	recur
)

func (r *Run) judge(fn *ir.Func, caller *Frame) verdict {
	judged := r.verdictOn(fn, caller)
	r.world.verdicts[fn] |= 1 << judged
	r.world.Program.Use(fn)
	return judged
}

func (r *Run) verdictOn(fn *ir.Func, caller *Frame) verdict {
	harmless := fn.Traits == 0
	if fn.IsBulky() || harmless && fn.Weight > smallWeight && r.steps > thriftySteps {
		return skip
	}
	if r.Setup && !r.mattersToSetup(fn) {
		return skip
	}
	// A wrapper may wrap another of its type, so a function may be on the stack twice.
	active, allowed := 0, 1
	if fn.Traits&ir.Dispatches != 0 && fn.Weight < 10*smallWeight {
		allowed = 2
	}
	for frame := caller; frame != nil; frame = frame.Caller.Frame {
		if frame.Func == fn {
			active++
		}
		// One helper that calls a whole library of code must not starve the rest of the pass.
		if spent := r.steps - frame.firstStep; fn.Weight > smallWeight && (frame.Depth >= 6 && spent > deepHelperSteps || frame.Depth >= 3 && spent > helperSteps) {
			if harmless {
				return skip
			}
			return lose
		}
	}
	r.Exhausted = r.Exhausted || r.world.Bytes() > MemoryBudget
	switch {
	case active < allowed && caller.Depth < maxDepth && !r.Exhausted:
		return follow
	case harmless:
		return skip
	case active >= allowed && fn.Traits&ir.Acts != 0:
		return recur
	}
	return lose
}

func (r *Run) mattersToSetup(fn *ir.Func) bool {
	switch {
	case fn.Entry.Framework != framework.NoFramework:
		return false
	case fn.Traits&ir.Wires != 0 || fn.Traits == 0:
		return true
	case r.steps > setupSteps:
		return fn.Weight <= smallWeight
	}
	returnsValue := slices.ContainsFunc(fn.Results, func(t *ir.Type) bool { return t.IsReference() && !t.Is(ir.Error) })
	return returnsValue || fn.Traits&ir.Acts == 0 || fn.Weight <= 4*smallWeight
}

func (r *Run) defersWorker(callable Callable, args []*Value, caller Site) bool {
	if !r.Setup || !IsWorker(callable.Func) {
		return false
	}
	callable.Receiver = nil
	r.world.entered[callable.Func] = true
	r.Workers = append(r.Workers, Worker{Callable: callable, Args: args, Caller: caller})
	return true
}

// IsWorker reports whether fn takes a key from a queue and deals with it, rather than return it.
func IsWorker(fn *ir.Func) bool {
	if fn.Traits&ir.Wires == 0 {
		return false
	}
	for reg := range fn.Instrs {
		if call := fn.Instrs[reg].Call; call != nil && call.Meaning.Op == framework.QueueGet {
			return len(fn.Results) < 2 && !fn.Synthetic
		}
	}
	return false
}

// global returns a package variable, initialised if its initialiser is in view.
func (w *World) global(name string, t *ir.Type) *Object {
	if w.globals[name] == nil {
		variable := w.object(nil)
		if variable.Type = t; t.Shape == ir.Struct {
			variable.learnType(t)
		}
		variable.Global, w.globals[name] = name, variable
		if initializer := w.Program.Func(ir.Initializer(name)); initializer != nil && !initializer.IsBulky() {
			w.Call(Callable{Func: initializer}, nil, Options{Setup: true})
		} else {
			// A Result with no initialiser is a name for the empty one, where any other variable is waiting to be set.
			isEmptyResult := initializer == nil && t.Is(ir.Result) && t.Shape == ir.Struct && w.Program.IsFirstParty(ir.PackageOf(name))
			variable.open = !isEmptyResult
		}
	}
	return w.globals[name]
}
