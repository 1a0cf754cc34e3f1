package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// signToTryLater names what the side of a test has found, if that says to try again later.
func (r *review) signToTryLater(graph *paths.Graph, branch *paths.Event) string {
	if x, operator, y := branch.Relation(); operator != "" {
		if y.Value().IsZero() && (operator == "!=" || operator == ">") && x.Instr().Type.Is(ir.Duration) && looksIntoError(x.Frame.Func, x.Reg, maxErrorDepth) {
			return "an error whose " + nameOfValue(x) + " is set"
		}
		if findsAnyFailure(branch) && mayBeServerFault(graph, x) {
			return "a status that may be a 5xx"
		}
		if constant, isConst := y.Value().Const(); isConst {
			return framework.SignOfStatus(nameOfValue(x), x.Instr().Type.QualifiedName(), operator, constant)
		}
		if operator == "==" {
			return signOfSentinel(y)
		}
		return ""
	}
	test, holds := branch.TestBehind()
	if !test.IsValid() && branch.Input(0).Reg != ir.NoReg {
		// A helper with several ways to say yes is known by its name.
		test, holds = branch.Input(0), branch.Taken
	}
	if !test.IsValid() || !holds {
		return ""
	}
	if instr := test.Instr(); instr.Op == ir.Extract && instr.Args[0] != ir.NoReg {
		test = test.Input(0)
	}
	instr, call := test.Instr(), test.Step().Effect
	switch {
	case instr.Op == ir.Assert && instr.Args[0] != ir.NoReg && test.Input(0).Instr().Type.Is(ir.Error):
		return r.signOfType(instr.Type)
	case instr.Op != ir.Invoke:
	case len(instr.Args) == 1 && isOfFailure(test.Operand(0)) && framework.SaysTryLater(instr.Call.Name):
		return "an error for which " + instr.Call.Name + " holds"
	case call == nil:
	case call.Op == framework.ErrorAs && len(instr.Call.TypeArgs) == 1:
		return r.signOfType(instr.Call.TypeArgs[0])
	case call.Op == framework.ErrorAs && call.Argument(1).Only() != nil:
		return r.signOfType(call.Argument(1).Only().Type)
	case call.Op == framework.ErrorIs:
		return signOfSentinel(test.Input(1))
	case len(instr.Args) == 2 && isOfFailure(test.Operand(0)):
		if text, _ := test.Operand(1).Const(); framework.FindsPassingFault(instr.Call.Func, text) {
			return `an error that holds "` + text + `"`
		}
	}
	return ""
}

// findsAnyFailure recognises the side on which an HTTP status is any but that of success.
func findsAnyFailure(branch *paths.Event) bool {
	status, operator, bound := branch.Relation()
	if operator == "" {
		return false
	}
	constant, _ := bound.Value().Const()
	return framework.SelectsAnyFailure(nameOfValue(status), operator, constant)
}

// mayBeServerFault reports whether a status is that of a reply whose server faults no test of the pass sets apart.
func mayBeServerFault(graph *paths.Graph, status flow.Site) bool {
	isReply := func(origin *flow.Object) bool {
		return origin.Source == flow.Reply && slices.Contains(status.Value().Origins(), origin)
	}
	return slices.ContainsFunc(status.Value().Origins(), isReply) && !slices.ContainsFunc(graph.Events(), func(test *paths.Event) bool {
		if test.Kind != paths.Branched || !slices.ContainsFunc(test.Condition().Origins(), isReply) {
			return false
		}
		_, operator, y := test.Relation()
		if operator == "" {
			return false
		}
		constant, _ := y.Value().Const()
		return framework.SelectsServerFault(operator, constant)
	})
}

// narrows reports whether a later test picks some values out of the status that an earlier one has looked at.
func narrows(later, earlier *paths.Event) bool {
	x, operator, _ := later.Relation()
	status, earlierOperator, _ := earlier.Relation()
	return operator != "" && operator != "!=" && earlierOperator != "" && nameOfValue(x) != "" && nameOfValue(x) == nameOfValue(status)
}

func isOfFailure(value *flow.Value) bool {
	return slices.ContainsFunc(value.Origins(), func(origin *flow.Object) bool { return origin.Source == flow.Failure })
}

// signOfType also accepts an error of the project's own that holds a delay.
func (r *review) signOfType(t *ir.Type) string {
	name := framework.Unqualified(t.QualifiedName())
	if decl := r.pkg.Program.Decl(t.QualifiedName()); framework.SaysTryLater(name) || decl != nil && decl.HoldsDelay {
		return "an error of the type " + name
	}
	return ""
}

func signOfSentinel(value flow.Site) string {
	if fn := value.Frame.Func; isSentinel(fn, value.Reg) {
		if name := framework.Unqualified(fn.Instrs[unloaded(fn, value.Reg)].Name); framework.SaysTryLater(name) {
			return "the error " + name
		}
	}
	return ""
}

// nameOfValue returns the field that a value is read from, or the function that returns it.
func nameOfValue(at flow.Site) string {
	switch instr := at.Instr(); {
	case instr.Op == ir.Field:
		return instr.Name
	case instr.Op == ir.Invoke:
		return instr.Call.Name
	case instr.Op == ir.Param && at.Argument().IsValid() && at.Argument().Reg != ir.NoReg:
		return nameOfValue(at.Argument())
	case (instr.Op == ir.Load || instr.Op == ir.Convert) && instr.Args[0] != ir.NoReg:
		return nameOfValue(at.Input(0))
	}
	return ""
}
