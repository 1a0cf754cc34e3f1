package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// decidersOf lists the tests on which an instruction directly depends.
func decidersOf(site flow.Site) (tests []flow.Site) {
	fn := site.Frame.Func
	for _, block := range fn.Control().Deciders[fn.BlockOf(site.Reg)] {
		if test := (flow.Site{Frame: site.Frame, Reg: fn.Blocks[block].End - 1}); len(test.Instr().Args) > 0 {
			tests = append(tests, test)
		}
	}
	return tests
}

// reasonsToStop lists the tests for which an early return is taken, past those that only find a call to have gone well.
// There are none for a function's last return, or for one that an error leads to.
func reasonsToStop(returned flow.Site) []flow.Site {
	frame := returned.Frame
	isForError := slices.ContainsFunc(frame.Func.BranchesTo(returned.Reg), func(branch ir.Branch) bool {
		err, failed := frame.Func.ErrorTest(branch)
		return failed || err == ir.NoReg && branch.Taken && asksOfError(flow.Site{Frame: frame, Reg: branch.If})
	})
	if isForError || isLastReturn(returned) {
		return nil
	}
	return reasonsFor(returned)
}

// reasonsFor lists the nearest tests on which an instruction depends that are not of an error.
func reasonsFor(site flow.Site) (reasons []flow.Site) {
	tests := decidersOf(site)
	for i := 0; i < len(tests); i++ {
		if !asksOfError(tests[i]) {
			reasons = append(reasons, tests[i])
			continue
		}
		for _, outer := range decidersOf(tests[i]) {
			if !slices.Contains(tests, outer) {
				tests = append(tests, outer)
			}
		}
	}
	return reasons
}

// asksOfError reports whether a test compares an error or hands one to a function.
func asksOfError(test flow.Site) bool {
	fn, condition := test.Frame.Func, test.Instr().Args[0]
	return condition != ir.NoReg && slices.ContainsFunc(fn.Instrs[condition].Args, func(arg ir.Reg) bool {
		return arg != ir.NoReg && fn.Instrs[arg].Type.Is(ir.Error)
	})
}

// testedState lists the changes to other objects that a test looks for. It reports false unless API objects alone decide it.
func (r *review) testedState(test flow.Site) (changes []awaited, isPlain bool) {
	origins := test.Operand(0).Origins()
	if len(origins) == 0 || !isOfObjects(test.Frame, test.Instr().Args[0], 0) {
		return nil, false
	}
	for _, origin := range origins {
		holder := origin.Holder()
		if origin.Source == flow.Request || isOwnField(origin) || holder != nil && origin.Part() == flow.Identity {
			continue
		}
		if holder == nil || holder.API.Read == nil || !framework.IsKnown(holder.API.Kind) {
			return nil, false
		}
		change := wiring.Updated(origin.Part())
		if origin.Part() == flow.AnyPart {
			change = wiring.Updated(flow.Status)
		}
		changes = append(changes, awaited{kind: holder.API.Kind, change: change, whose: r.whoseIs(holder.API.Read, change)})
	}
	return changes, true
}

// announcesAll says whether watches report each of some changes.
func (r *review) announcesAll(changes []awaited) Answer {
	all := Answer{Truth: Yes}
	for _, change := range changes {
		all = all.And(r.announces(Need{changes: []awaited{change}}))
	}
	return all
}

// maxTestDepth is how many operations may lie between a test and the objects that it looks at.
const maxTestDepth = 10

// isOfObjects reports whether a value is made of constants and API objects alone. Its origins do not show that:
// what an unknown client replies has the origins of the address that it was given.
func isOfObjects(frame *flow.Frame, reg ir.Reg, depth int) bool {
	if reg == ir.NoReg || depth > maxTestDepth {
		return false
	}
	site := flow.Site{Frame: frame, Reg: reg}
	if objects := frame.Value(reg).Objects(); len(objects) > 0 && !slices.ContainsFunc(objects, func(object *flow.Object) bool { return object.Holder() == nil }) {
		return true
	}
	isChosenOtherwise := func(result flow.Site) bool { return !isChosenByObjects(result, depth+1) }
	if results := site.Results(); len(results) > 0 && !slices.ContainsFunc(results, isChosenOtherwise) {
		return true
	}
	switch instr := site.Instr(); instr.Op {
	case ir.Const, ir.Zero:
		return true
	case ir.Param:
		given := site.Argument()
		return given.IsValid() && isOfObjects(given.Frame, given.Reg, depth)
	case ir.Invoke:
		if site.Actions()&(flow.Remote|flow.CallsOutOfView|flow.ReadsClock) != 0 || !site.Step().Followed && instr.Call.Meaning.Op == framework.Pure && !instr.Type.Is(ir.Bool) {
			return false
		}
	case ir.Alloc:
		return holdsOnlyObjects(site, depth+1)
	case ir.Load, ir.Field, ir.Element, ir.Lookup, ir.Next, ir.Extract, ir.Convert, ir.Binary, ir.Not, ir.Len, ir.Phi:
	default:
		return false
	}
	return len(site.Instr().Args) > 0 && !slices.ContainsFunc(site.Instr().Args, func(arg ir.Reg) bool { return !isOfObjects(frame, arg, depth+1) })
}

// holdsOnlyObjects is isOfObjects for a variable that is only assigned whole and read.
func holdsOnlyObjects(variable flow.Site, depth int) bool {
	fn := variable.Frame.Func
	return !slices.ContainsFunc(fn.Users(variable.Reg), func(user ir.Reg) bool {
		switch use := &fn.Instrs[user]; use.Op {
		case ir.Store:
			return use.Args[0] != variable.Reg || !isOfObjects(variable.Frame, use.Args[1], depth)
		case ir.Field:
			return slices.ContainsFunc(fn.Users(user), func(inner ir.Reg) bool { return fn.Instrs[inner].Op != ir.Load && fn.Instrs[inner].Op != ir.Field })
		default:
			return use.Op != ir.Load
		}
	})
}

// isChosenByObjects is isOfObjects for a helper's result, and for the tests by which that one is returned.
func isChosenByObjects(result flow.Site, depth int) bool {
	helper := result.Frame
	return isOfObjects(helper, result.Reg, depth) && !slices.ContainsFunc(helper.Func.WithOp(ir.If), func(reg ir.Reg) bool {
		test := flow.Site{Frame: helper, Reg: reg}
		return !asksOfError(test) && !helper.Func.IsLoopTest(reg) && !isOfObjects(helper, test.Instr().Args[0], depth)
	})
}
