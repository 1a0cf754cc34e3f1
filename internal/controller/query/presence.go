package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// hasOnlyPresenceGuard reports whether a change that may take time is guarded by nothing but a look at whether its target exists, or at whether all is over.
func (s *cleanupSearch) hasOnlyPresenceGuard(mutation *flow.Effect) bool {
	p := s.protectionOf(mutation)
	if len(p.looks) == 0 || p.isGated() || p.examination != nil || len(p.markers) > 0 || p.isRepeatable || mutation.TakesEffectAtOnce() {
		return false
	}
	if !isRemoval(mutation) && framework.SuggestsOverwriting(model.CallName(model.ExternalCall(mutation))) {
		return false
	}
	isLook := func(origin *flow.Object) bool {
		return origin.Source == flow.Reply && slices.Contains(p.looks, origin.Made)
	}
	made := s.graph.Goal(func(event *paths.Event) bool { return event.Effect == mutation })
	return !slices.ContainsFunc(s.graph.Events(), func(test *paths.Event) bool {
		if test.Kind != paths.Branched || test.InFailureBranch() || !slices.ContainsFunc(test.Condition().Origins(), isLook) {
			return false
		}
		if isRemoval(mutation) {
			return testsState(test)
		}
		// A state in which the pass holds the finalizer and does not make the call may be that of a change under way.
		holdsBack := !test.TestsError() && s.graph.IsFaultFree(test) && !made.CanFollow(test) && !s.releases.CanFollow(test)
		return holdsBack && !liesInClient(test, p.looks) && s.graph.Opposite(test) != nil && made.CanFollow(s.graph.Opposite(test))
	})
}

// liesInClient reports whether a test is the check of a reply by the client that makes one of some calls.
func liesInClient(test *paths.Event, calls []*flow.Effect) bool {
	return slices.ContainsFunc(calls, func(call *flow.Effect) bool { return liesBetween(test.Frame, model.ExternalCall(call), call.Site) })
}

// testsState reports whether a branch may ask more of a reply than that there is one, or that it is the one sought.
func testsState(test *paths.Event) bool {
	comparison := test.Comparison()
	if comparison == nil {
		return !isVerdictOfHelper(test.Frame, test.Instr().Args[0])
	}
	for i, arg := range comparison.Args {
		value := test.Frame.Value(arg)
		if text, isConst := value.Const(); isConst && !value.IsZero() && !framework.IsGoneStatus(text) && !isLength(test.Frame.Func, comparison.Args[1-i]) {
			return true
		}
	}
	return false
}

func isLength(fn *ir.Func, reg ir.Reg) bool { return reg != ir.NoReg && fn.Instrs[reg].Op == ir.Len }

// isVerdictOfHelper reports whether a condition is a constant that a followed helper picks by tests of its own.
func isVerdictOfHelper(frame *flow.Frame, reg ir.Reg) bool {
	for reg != ir.NoReg && (frame.Func.Instrs[reg].Op == ir.Not || frame.Func.Instrs[reg].Op == ir.Extract) {
		reg = frame.Func.Instrs[reg].Args[0]
	}
	if reg == ir.NoReg || frame.Func.Instrs[reg].Op != ir.Invoke || !frame.Step(reg).Followed {
		return false
	}
	return !slices.ContainsFunc(frame.Step(reg).Callees, func(callee *flow.Frame) bool {
		return slices.ContainsFunc(callee.Func.Instrs, func(instr ir.Instr) bool {
			return instr.Op == ir.Return && len(instr.Args) > 0 && !isLiteral(callee.Func, instr.Args[0])
		})
	})
}

func isLiteral(fn *ir.Func, reg ir.Reg) bool {
	return reg != ir.NoReg && (fn.Instrs[reg].Op == ir.Const || fn.Instrs[reg].Op == ir.Zero)
}
