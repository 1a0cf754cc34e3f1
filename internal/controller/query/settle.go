package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// isHandled reports whether an event shows that the pass deals with the failure.
func (f *tracker) isHandled(t trail, event *paths.Event) bool {
	fault, isAtHand := t.fault.Effect, t.dropped == nil
	switch event.Kind {
	case paths.Failed:
		return t.release != nil || isAtHand && f.r.discards(fault, event.Effect)
	case paths.Classified:
		return !isAtHand
	case paths.Returned:
		isSecondary := event.Frame == t.call.Frame && !event.Transient && handsBackError(event)
		return isAtHand && (isSecondary || t.call != t.fault.Site && repeats(event.Frame.Caller, t.call))
	case paths.Branched:
		// Giving up behind a count of tries is a Budget.
		return f.r.model.Run.Root.Actions&flow.Enqueues != 0 && (event.TestsTries() || f.graph.Contradicts(event, t.call))
	case paths.Acted:
		inBranch := func() bool { return t.inBranch(event.Site) }
		if event.SetsOwn() && !event.Releases() {
			isFinal := (event.RecordsFailure() || inBranch()) && f.graph.BarsLaterPasses(event, t.fault.Site)
			return isFinal || inBranch() && failsJob(f.graph, event, t.fault.Site)
		}
		// A cleanup can take place after all, in another way.
		cleansUpOtherwise := f.releases && event.Did(flow.MutatesOutside) && inBranch()
		isMadeUpFor := isAtHand && (recovers(fault, event.Effect, inBranch) || f.r.discards(fault, event.Effect) || f.releases && verifies(t, event))
		return isMadeUpFor || cleansUpOtherwise || f.succeedsOnRetry(t, event) || f.r.findsMade(event.Effect, fault) || f.takesShortCut(t, event) || resends(fault, event.Effect) && !t.skipsTheRest()
	}
	return false
}

// losesSight reports whether the error, or the decision about it, goes where the walk does not follow.
func (f *tracker) losesSight(t trail, event *paths.Event) bool {
	if t.dropped != nil {
		return false
	}
	switch event.Kind {
	case paths.Kept:
		return !onlyDescribes(event.Frame)
	case paths.Flagged:
		return t.inBranch(event.Site) && event.Frame == t.call.Frame
	case paths.Acted:
		return event.Did(flow.CallsOutOfView) && t.inBranch(event.Site)
	case paths.Returned:
		return event.Frame == t.call.Frame && (event.Error == paths.Maybe || pollsOn(event) && !pollsOnUntilTimeout(event) || isLibraryCallback(event.Frame) ||
			t.check == nil && asksAccumulator(t.call) || f.looksAgain(t, event))
	}
	return false
}

// pollsOn recognises the return by which a polled function asks to be called again.
func pollsOn(returned *paths.Event) bool {
	caller := returned.Frame.Caller
	if !caller.IsValid() || caller.Step().Effect == nil {
		return false
	}
	return caller.Step().Effect.Op == framework.Poll && len(returned.Frame.Func.Results) == 2 && returned.Truth == paths.No && returned.Error == paths.No
}

// pollsOnUntilTimeout is pollsOn for a poll that gives up in the end, with an error that stands for the failure.
func pollsOnUntilTimeout(returned *paths.Event) bool {
	poll := returned.Frame.Caller
	if !pollsOn(returned) || poll.Step().Effect.Detail != framework.TimesOut {
		return false
	}
	// The walk does not know that error for a failure, so it could not follow it into a helper or a variable.
	return !slices.ContainsFunc(poll.Frame.Func.Users(poll.Reg), func(user ir.Reg) bool {
		op := poll.Frame.Func.Instrs[user].Op
		return op != ir.Binary && op != ir.Return && op != ir.Convert && (op != ir.Invoke || poll.Frame.Step(user).Followed)
	})
}

// asksAccumulator reports whether a call returns its errors in a record which the caller puts a question to,
// and also hands on. Where the walk cannot work out the answer, it takes a side that no failure does.
func asksAccumulator(call flow.Site) bool {
	fn := call.Frame.Func
	if call.Instr().Call == nil {
		return false
	}
	for i, result := range call.Instr().Call.Results {
		record := fn.ResultOf(call.Reg, i)
		if !result.Is(ir.Record) || record == ir.NoReg {
			continue
		}
		isQuestion := func(user ir.Reg) bool { return fn.Instrs[user].Op == ir.Invoke && fn.Instrs[user].Type.Is(ir.Bool) }
		users := fn.Users(record)
		if slices.ContainsFunc(users, isQuestion) && slices.ContainsFunc(users, func(user ir.Reg) bool { return !isQuestion(user) }) {
			return true
		}
	}
	return false
}

func describeUnseen(event *paths.Event) string {
	switch event.Kind {
	case paths.Checked:
		return "this loop makes the call again until it succeeds"
	case paths.Acted:
		return describeDoubt(event)
	case paths.Returned:
		if pollsOn(event) {
			return "the poll makes the call again until it succeeds or times out"
		}
		return "what becomes of the error after this return was not followed"
	}
	return "the failure is recorded here, and what reads that was not followed"
}

// looksAgain recognises a loop that reads an object, writes it and goes round, and that a return leaves only after the next read.
func (f *tracker) looksAgain(t trail, returned *paths.Event) bool {
	fn := t.call.Frame.Func
	made, left := fn.BlockOf(t.call.Reg), fn.BlockOf(returned.Reg)
	if !fn.Blocks[made].InLoop || returned.Error != paths.No || t.fault.Effect.Action&flow.Writes == 0 || flow.IsWorker(fn) {
		return false
	}
	return f.rereads.get(loopExit{t.fault.Effect, t.call, left}, func() bool {
		loop := fn.LoopOf(made)
		return !fn.Reach(made, loop.Head)[left] && slices.ContainsFunc(f.r.model.Run.Effects, func(read *flow.Effect) bool {
			call, within := read.In(t.call.Frame)
			return within && read.Op == framework.Get && sharesKind(read, t.fault.Effect) && loop.Has(fn.BlockOf(call.Reg)) && fn.Dominates(fn.BlockOf(call.Reg), left)
		})
	})
}

// loopExit is a block that returns from the loop in which a call makes a write.
type loopExit struct {
	write *flow.Effect
	call  flow.Site
	block int32
}

// onlyDescribes reports whether a frame just turns its arguments into text.
func onlyDescribes(frame *flow.Frame) bool {
	results := frame.Func.Results
	return frame.Actions == 0 && len(results) == 1 && results[0].Shape == ir.Scalar && results[0].Is(ir.Plain)
}

// takesError tells a use of the error itself from a later use of its text.
func takesError(mention *paths.Event) bool {
	effect := mention.Step().Effect
	return effect != nil && (effect.Op == framework.Log || effect.Op == framework.ErrorText)
}

// isLibraryCallback reports whether an unknown library calls a function, perhaps outside the pass.
func isLibraryCallback(frame *flow.Frame) bool {
	if !frame.Caller.IsValid() || frame.Caller.Step().Followed || len(frame.Func.Results) > 0 {
		return false
	}
	return frame.Caller.Step().Effect.Op.IsGuess()
}

// recovers reports whether a later call does what the failed one was for.
func recovers(failed, later *flow.Effect, inBranch func() bool) bool {
	if later == failed || !later.Op.IsRemote() || !slices.Equal(failed.Kinds(), later.Kinds()) {
		return false
	}
	if failed.Op == later.Op && failed.Name() == later.Name() && failed.Traits == later.Traits {
		return inBranch()
	}
	if failed.Op == framework.External && later.Op == framework.External && framework.StoreAlike(failed.Name(), later.Name()) {
		return inBranch()
	}
	hasFallback := failed.Op == framework.Get || failed.Action == flow.Writes && !failed.Own
	isFallback := later.Op == framework.Create || failed.Op == framework.Create && later.Action == flow.Writes
	return hasFallback && isFallback && len(failed.Kinds()) > 0
}

// resends reports whether a later write of the reconciled object sends all that the failed one would have:
// an Update of the same copy does, and so does a patch by the same helper.
func resends(failed, later *flow.Effect) bool {
	if later == failed || !failed.Own || !later.Own || failed.Op != later.Op || failed.Traits != later.Traits {
		return false
	}
	isByHelper := failed.Op == framework.Patch && failed.Has(framework.WithStatus) && failed.Argument(0).Meets(later.Argument(0))
	return isByHelper || failed.Op == framework.Update && len(failed.Objects) == 1 && model.ActsOnlyOn(later, failed.Objects[0])
}

// repeats reports whether a call elsewhere is to the same function, with the same arguments, as the first.
func repeats(call, first flow.Site) bool {
	if !call.IsValid() || call == first || call.Instr().Call.Dispatch != ir.Static || call.Instr().Call.Func != first.Instr().Call.Func {
		return false
	}
	for i := range call.Instr().Args {
		again, before := call.Operand(i), first.Operand(i)
		text, isConst := again.Const()
		earlierText, wasConst := before.Const()
		if isSame := again == nil || again.Only() != nil && again.Only() == before.Only() || isConst && wasConst && text == earlierText; !isSame {
			return false
		}
	}
	return true
}

// verifies reports whether the function whose Delete has failed goes on to list what is left of that kind.
func verifies(t trail, later *paths.Event) bool {
	failed := t.fault.Effect
	return failed.Op == framework.Delete && later.Does(framework.List) && later.Frame == t.call.Frame && later.Reg > t.call.Reg &&
		len(failed.Kinds()) == 1 && actsOn(later.Effect, failed.Kinds()[0])
}

// discards reports whether a later call deletes the object that the failed one would have changed. A finalizer would still hold it.
func (r *review) discards(failed, later *flow.Effect) bool {
	if failed.Action != flow.Writes || failed.Own || later.Op != framework.Delete || len(failed.Objects) != 1 {
		return false
	}
	return model.ActsOnlyOn(later, failed.Objects[0]) && !slices.ContainsFunc(r.model.Run.Effects, func(edit *flow.Effect) bool {
		return edit.Op == framework.RemoveFinalizer && slices.Contains(edit.Objects, failed.Objects[0])
	})
}

// returnsSentinel reports whether a return turns a failure into a verdict for its caller to match.
func returnsSentinel(returned *paths.Event) bool {
	fn := returned.Frame.Func
	reg := returnedError(fn, returned.Instr())
	if reg == ir.NoReg {
		return false
	}
	call := reg
	if value := &fn.Instrs[reg]; value.Op == ir.Extract {
		call = value.Args[0]
	}
	if step := returned.Frame.Step(call); step.Followed && len(step.Callees) == 1 {
		return onlyReturnsSentinels(step.Callees[0].Func)
	}
	return isSentinel(fn, reg)
}

// handsBackError reports whether an event returns an error that its function was given to deal with.
func handsBackError(event *paths.Event) bool {
	return event.Kind == paths.Returned && event.Error == paths.Yes &&
		isGivenError(event.Frame.Func, returnedError(event.Frame.Func, event.Instr()))
}

// isGivenError reports whether an error is a parameter, or what helpers that are handed it alone make of one.
func isGivenError(fn *ir.Func, err ir.Reg) bool {
	if call := callOf(fn, err); call != ir.NoReg {
		handed := errorsHandedTo(fn, call)
		return len(handed) == 1 && isGivenError(fn, handed[0])
	}
	return err != ir.NoReg && fn.Instrs[err].Op == ir.Param
}

func errorsHandedTo(fn *ir.Func, call ir.Reg) []ir.Reg {
	return slices.DeleteFunc(slices.Clone(fn.Instrs[call].Args), func(arg ir.Reg) bool { return arg == ir.NoReg || !fn.Instrs[arg].Type.Is(ir.Error) })
}

func onlyReturnsSentinels(fn *ir.Func) bool {
	return len(fn.Instrs) > 0 && !slices.ContainsFunc(fn.Instrs, func(instr ir.Instr) bool {
		return instr.Op == ir.Return && !isSentinel(fn, returnedError(fn, &instr))
	})
}

func returnedError(fn *ir.Func, instr *ir.Instr) ir.Reg {
	if instr.Op != ir.Return || fn.ErrorResult() < 0 {
		return ir.NoReg
	}
	return instr.Args[fn.ErrorResult()]
}

func isSentinel(fn *ir.Func, reg ir.Reg) bool {
	if reg == ir.NoReg {
		return false
	}
	value := &fn.Instrs[reg]
	return value.Op == ir.Load && value.Args[0] != ir.NoReg && fn.Instrs[value.Args[0]].Op == ir.Global
}
