package wiring

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// linkStepTrees makes a controller of each reconciler.io tree, where it is built: some other package starts it.
func (s *Setup) linkStepTrees() {
	for _, run := range s.runs {
		if run.Root == nil {
			continue
		}
		for frame := range run.Root.Frames() {
			for reg := 0; frame.Func.Traits&ir.Wires != 0 && reg < len(frame.Func.Instrs); reg++ {
				if instr := &frame.Func.Instrs[reg]; instr.MakesStepTree() {
					s.contain(frame.Func, func() { s.fromStepTree(frame.Value(ir.Reg(reg)).Only()) })
				}
			}
		}
	}
}

// stepReader gathers the functions and the watches of the steps in one tree.
type stepReader struct {
	*Setup
	c    *Controller
	seen map[*flow.Object]bool
	// joinsResults says that one function's Result may decide for the others.
	joinsResults bool
}

func (s *Setup) fromStepTree(root *flow.Object) {
	c := &Controller{Framework: framework.ReconcilerIO, Site: root.Site, Primary: kindArgument(root, 0)}
	c.Name, _ = s.World.Field(flow.Ref(root), framework.NameOfStepField).Const()
	s.Controllers = append(s.Controllers, c)
	own := &watchReader{Setup: s, watch: Watch{Site: root.Site, Kind: c.Primary, Role: Primary, evaluator: s.evaluator}}
	own.option(s.World.Field(flow.Ref(root), framework.ForOptionsField))
	c.addWatch(&own.watch)

	r := &stepReader{Setup: s, c: c, seen: map[*flow.Object]bool{}}
	r.read(root)
	asks := slices.ContainsFunc(c.Entries, func(entry Entry) bool { return entry.Func.Results[0].Is(ir.Result) })
	if r.joinsResults || asks && len(c.Entries) > 1 {
		// Each function is followed by itself, so what the others ask for is a source of passes that is not known.
		c.addWatch(&Watch{Site: root.Site, Role: Other})
	}
}

func kindArgument(step *flow.Object, i int) framework.Kind {
	if i >= len(step.Type.Args) {
		return ""
	}
	return step.Type.Args[i].Kind
}

func (r *stepReader) read(step *flow.Object) {
	if r.seen[step] {
		return
	}
	r.seen[step] = true
	value := flow.Ref(step)
	switch role := step.Role(); {
	case step.IsOpen():
		r.c.AddGap(r.c.Site.Position(), "one of its steps is out of view")
	case step.Type != nil && step.Type.Shape == ir.Collection:
		r.readAll(r.World.Elements(value))
	case role.IsStep():
		r.readLibraryStep(step)
	default:
		methods := r.World.Methods(value, framework.ReconcileMethod)
		if len(methods) == 0 {
			r.c.AddGap(r.c.Site.Position(), "one of its steps is out of view")
		}
		r.addEntries(methods, false)
		r.addSetup(r.World.Methods(value, framework.SetupMethod))
	}
}

func (r *stepReader) readAll(steps *flow.Value) {
	for _, step := range steps.Objects() {
		r.read(step)
	}
}

func (r *stepReader) readLibraryStep(step *flow.Object) {
	field := func(name string) *flow.Value { return r.World.Field(flow.Ref(step), name) }
	switch role := step.Role(); {
	case role == framework.ChildStep && field(framework.UnownedField).IsZero():
		r.c.addWatch(&Watch{Site: step.Site, Kind: kindArgument(step, 1), Role: Owned, evaluator: r.evaluator})
		r.c.addWatch(&Watch{Site: step.Site, Kind: kindArgument(step, 1), Role: Related, evaluator: r.evaluator})
	case role == framework.TrackingStep && !field(framework.TrackedField).IsZero():
		r.c.addWatch(&Watch{Site: step.Site, Kind: kindArgument(step, 0), Role: Related, evaluator: r.evaluator})
	}
	functions := func(name string) []flow.Callable {
		callables := flow.Callables(field(name))
		if len(callables) < len(field(name).Objects()) {
			r.c.AddGap(step.Site.Position(), "this step has a function that is out of view")
		}
		return callables
	}
	r.addSetup(functions(framework.SetupField))
	for _, name := range slices.Concat(framework.WorkFields, framework.FinalizeFields) {
		r.addEntries(functions(name), slices.Contains(framework.FinalizeFields, name))
	}
	for _, name := range framework.OutcomeFields {
		r.joinsResults = r.joinsResults || !field(name).IsZero()
	}
	for _, name := range framework.InnerStepFields {
		r.readAll(field(name))
	}
}

func (r *stepReader) addEntries(callables []flow.Callable, isDeleting bool) {
	for _, callable := range callables {
		if callable.Func != nil && len(callable.Func.Results) > 0 {
			r.addObjectEntry(r.c, callable, isDeleting)
		}
	}
}

// addSetup runs functions that take the builder last, and reads the watches that they add to it.
func (r *stepReader) addSetup(callables []flow.Callable) {
	for _, callable := range callables {
		if callable.Func == nil || len(callable.Func.Params) == 0 {
			continue
		}
		params := callable.Func.Params
		builder := r.World.Unknown(params[len(params)-1])
		builder.Only().Made = &flow.Effect{Site: r.c.Site, Meaning: framework.Meaning{Op: framework.Wire, Role: framework.NewBuilder}}
		r.c.handles = append(r.c.handles, builder.Only())
		args := make([]*flow.Value, len(params))
		if args[len(args)-1] = builder; callable.Receiver != nil {
			args = args[1:]
		}
		run := r.World.Call(callable, args, flow.Options{Setup: true})
		r.Escapes = append(r.Escapes, run.Escapes...)
		for _, call := range run.Effects {
			if call.Op == framework.Chain && call.Role.IsBuilderWatch() {
				for _, watch := range r.readWatch(call) {
					r.c.addWatch(watch)
				}
			}
		}
	}
}
