// Package retries finds the writes that are repeated after a conflict with the resourceVersion that caused it.
package retries

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// StaleWrite is a write of an object that is older than the retry around it, and that nothing in the retry is seen to refresh.
type StaleWrite struct {
	Retry flow.Site
	Write *flow.Effect
	// OtherRead is a read of that kind in the retry, which fills another object.
	OtherRead *flow.Effect
	// Unseen is a call in the retry that is not followed, and may refresh the object.
	Unseen flow.Site
	// Ran lists the functions that the retry runs.
	Ran []*ir.Func
}

// InFunction lists the stale writes in the retries that fn starts, itself or through a helper that it hands a function to.
func InFunction(program *ir.Program, fn *ir.Func) (stale []StaleWrite) {
	if !isSuspect(program, fn) {
		return nil
	}
	run := flow.NewWorld(program).Call(flow.Callable{Func: fn}, nil, flow.Options{})
	for site := range run.Root.Sites(ir.Invoke) {
		if retry, ok := framework.RetryOf(site.Instr().Call.Func); ok && site.Frame.Depth <= 1 && retriesConflicts(site, retry) {
			for _, write := range newAttempt(run, site.Step().Callees).staleWrites() {
				write.Retry = site
				stale = append(stale, write)
			}
		}
	}
	return stale
}

// isSuspect spares most functions a run: it looks only at what they give to a retry.
func isSuspect(program *ir.Program, fn *ir.Func) bool {
	for i := range fn.Instrs {
		instr := &fn.Instrs[i]
		if instr.Op != ir.Invoke {
			continue
		}
		given := functionsGiven(program, fn, instr)
		if _, isRetry := framework.RetryOf(instr.Call.Func); !isRetry && len(given) > 0 {
			given = withRetriedBy(program, program.Callee(instr), given)
		}
		if slices.ContainsFunc(given, func(work *ir.Func) bool { return makesLock(fn) || writesCaptured(program, work) }) {
			return true
		}
	}
	return false
}

// makesLock reports whether fn makes a patch with a lock, which a retry may capture.
func makesLock(fn *ir.Func) bool {
	return slices.ContainsFunc(fn.Instrs, func(instr ir.Instr) bool { return instr.Type != nil && instr.Type.Name == framework.OptimisticLockType })
}

func functionsGiven(program *ir.Program, fn *ir.Func, call *ir.Instr) (given []*ir.Func) {
	for _, arg := range call.Args {
		for arg != ir.NoReg && fn.Instrs[arg].Op == ir.Convert {
			arg = fn.Instrs[arg].Args[0]
		}
		if arg != ir.NoReg && fn.Instrs[arg].Op == ir.Closure && program.Callee(&fn.Instrs[arg]) != nil {
			given = append(given, program.Callee(&fn.Instrs[arg]))
		}
	}
	return given
}

// withRetriedBy adds what a helper gives to its retries. It returns nil if the helper has none.
func withRetriedBy(program *ir.Program, helper *ir.Func, given []*ir.Func) (all []*ir.Func) {
	for i := 0; helper != nil && i < len(helper.Instrs); i++ {
		if instr := &helper.Instrs[i]; instr.Op == ir.Invoke {
			if _, isRetry := framework.RetryOf(instr.Call.Func); isRetry {
				all = slices.Concat(all, given, functionsGiven(program, helper, instr))
			}
		}
	}
	return all
}

// writesCaptured runs a function by itself, and reports whether it may make a stale write.
func writesCaptured(program *ir.Program, work *ir.Func) bool {
	if work.Traits&(ir.Acts|ir.Dispatches) == 0 {
		return false
	}
	run := flow.NewWorld(program).Call(flow.Callable{Func: work}, nil, flow.Options{})
	return run.Root != nil && (run.Root.Actions&flow.CallsOutOfView != 0 && run.Root.Actions&flow.Reads == 0 ||
		len(newAttempt(run, []*flow.Frame{run.Root}).staleWrites()) > 0)
}

// retriesConflicts reports whether a retry's test for errors certainly accepts a conflict.
func retriesConflicts(site flow.Site, retry framework.Retry) bool {
	if retry.Test == framework.None {
		return true
	}
	test := site.Operand(int(retry.Test)).Only()
	if test == nil || test.Callable == nil {
		return false
	}
	if test.Callable.Func != nil {
		return accepts(site.Step().Callees, test.Callable.Func)
	}
	meaning, _ := framework.FunctionNamed(test.Site.Instr().Name)
	return meaning.Op == framework.HasReason && meaning.Detail == framework.Conflict
}
