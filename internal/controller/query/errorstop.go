package query

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// stopsForAbsence returns the stop of a live object at a return that is taken when a helper has not found another object,
// if that skips work on something else.
func (r *review) stopsForAbsence(graph *paths.Graph, returned flow.Site) *EarlyStop {
	tests := decidersOf(returned)
	if graph.Deleting || len(tests) != 1 {
		return nil
	}
	test := &paths.Event{Kind: paths.Branched, Site: tests[0], Taken: true}
	read, call := r.readFoundMissing(test.Site)
	if read == nil || !test.Encloses(returned) || goesWithObject(read) || r.isInstalled(read) || r.awaitsWith(read) {
		return nil
	}
	kind := read.Kinds()[0]
	f := &fork{world: r.model.Run.World(), returned: returned, tests: []*paths.Event{test}}
	f.sortEffects(graph)
	// The test mostly lies in the branch for a failure, so what is skipped is all that follows the call.
	f.skipped = slices.DeleteFunc(slices.Clone(graph.Events()), func(event *paths.Event) bool {
		later, isWithin := event.In(call.Frame)
		return !event.ChangesOthers() || !isWithin || later.Reg <= call.Reg || !alwaysPrecedes(call, later) || later.InFailureBranch() || test.Encloses(later)
	})
	work := f.skippedWork(func(event *paths.Event) bool { return event.Did(flow.MutatesOutside) || !mayActOn(event.Effect, kind) })
	if work == nil || f.isConclusive(graph) || slices.ContainsFunc(f.done, (*paths.Event).ChangesOthers) {
		return nil
	}
	stop := &EarlyStop{Why: "while the " + kind.Name() + " is missing", returned: returned}
	stop.need.changes = []awaited{{kind, wiring.Created, r.whoseIs(read, wiring.Created)}}
	stop.add(read, "the state is read here")
	stop.add(test, "this test decides to stop")
	stop.add(work.Beside(returned), "this work is skipped")
	return stop
}

// readFoundMissing returns the read of another object that a test for NotFound is about, if it can be of only one kind, and the call that makes it.
func (r *review) readFoundMissing(test flow.Site) (read *flow.Effect, call flow.Site) {
	condition := test.Instr().Args[0]
	if condition == ir.NoReg {
		return nil, call
	}
	if effect := test.Frame.Step(condition).Effect; effect == nil || effect.Op != framework.HasReason || effect.Detail != framework.NotFound {
		return nil, call
	}
	call = producerOf(flow.Site{Frame: test.Frame, Reg: test.Frame.Func.Instrs[condition].Args[0]})
	for _, effect := range r.model.Run.Effects {
		if within, _ := effect.In(call.Frame); within != call || effect.Op != framework.Get {
			continue
		}
		if effect.Own || len(effect.Kinds()) != 1 || read != nil && !actsOn(effect, read.Kinds()[0]) {
			return nil, call
		}
		read = cmp.Or(read, effect)
	}
	return read, call
}

// producerOf follows a value back through tuples and parameters.
func producerOf(value flow.Site) flow.Site {
	for value.Reg != ir.NoReg {
		switch instr, caller := value.Instr(), value.Frame.Caller; {
		case instr.Op == ir.Extract:
			value.Reg = instr.Args[0]
		case instr.Op == ir.Param && caller.IsValid() && caller.Step().Followed && len(caller.Instr().Args) == len(value.Frame.Func.Params):
			value = flow.Site{Frame: caller.Frame, Reg: caller.Instr().Args[instr.Index]}
		default:
			return value
		}
	}
	return value
}

// dropsDelayOfError returns the test that has found an error to be of a type which the pass gives a delay,
// if a return is the last inside it and nothing there sets a timer.
func (r *review) dropsDelayOfError(returned flow.Site) flow.Site {
	frame := returned.Frame
	for _, branch := range frame.Func.BranchesTo(returned.Reg) {
		side := &paths.Event{Kind: paths.Branched, Site: flow.Site{Frame: frame, Reg: branch.If}, Taken: branch.Taken}
		if !branch.Taken || !slices.ContainsFunc(typesMatched(frame, branch.Condition), r.carriesDelay) {
			continue
		}
		isLater := func(other flow.Site) bool { return other.Reg > returned.Reg && side.Encloses(other) }
		if !slices.ContainsFunc(r.model.Run.Timers, func(timer flow.Timer) bool { return side.Encloses(timer.Site) }) && !slices.ContainsFunc(successesOf(frame), isLater) {
			return side.Site
		}
	}
	return flow.Site{}
}

// typesMatched names the types that a condition, or a predicate that it calls, finds an error to have.
func typesMatched(frame *flow.Frame, condition ir.Reg) (names []string) {
	if condition == ir.NoReg {
		return nil
	}
	if instr := &frame.Func.Instrs[condition]; instr.Op == ir.Extract && instr.Args[0] != ir.NoReg {
		condition = instr.Args[0]
	}
	instr, step := &frame.Func.Instrs[condition], frame.Step(condition)
	switch {
	case instr.Op == ir.Assert && instr.Type != nil:
		return []string{instr.Type.Name}
	case step.Effect != nil && step.Effect.Op == framework.ErrorAs && len(instr.Call.TypeArgs) == 1:
		return []string{instr.Call.TypeArgs[0].Name}
	case step.Effect != nil && step.Effect.Op == framework.ErrorAs:
		if target := step.Effect.Argument(1).Only(); target != nil && target.Type != nil {
			return []string{target.Type.Name}
		}
	case step.Followed && len(step.Callees) == 1 && step.Callees[0].Actions == 0:
		callee := step.Callees[0]
		for reg := range ir.Reg(len(callee.Func.Instrs)) {
			if callee.Func.Instrs[reg].Op == ir.If && len(callee.Func.Instrs[reg].Args) > 0 && !callee.Step(max(callee.Func.Instrs[reg].Args[0], 0)).Followed {
				names = append(names, typesMatched(callee, callee.Func.Instrs[reg].Args[0])...)
			}
		}
	}
	return names
}

// carriesDelay reports whether the pass stores a duration in a value of the named type.
func (r *review) carriesDelay(name string) bool {
	return name != "" && r.delayHolders.get(func() map[string]bool {
		holders := map[string]bool{}
		for store := range r.model.Run.Root.Sites(ir.Store) {
			if instr := store.Instr(); instr.Type.Is(ir.Duration) && instr.Args[0] != ir.NoReg {
				if field := &store.Frame.Func.Instrs[instr.Args[0]]; field.Op == ir.Field && field.Owner != nil {
					holders[field.Owner.Name] = true
				}
			}
		}
		return holders
	})[name]
}
