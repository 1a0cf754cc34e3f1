package ir

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Branch is one side of an If.
type Branch struct {
	If, Condition Reg
	Taken         bool
}

// BranchesTo lists, outermost first, the sides of tests on which alone the instruction at reg runs.
// A test of a value that is not followed is left out.
func (f *Func) BranchesTo(reg Reg) []Branch { return f.BranchesToBlock(f.BlockOf(reg)) }

// BranchesToBlock is BranchesTo for a block, which may be empty.
func (f *Func) BranchesToBlock(block int32) []Branch {
	var branches []Branch
	for ; block > 0; block = f.Blocks[block].Dominator {
		if preds := f.Blocks[block].Preds; len(preds) == 1 && len(f.Blocks[preds[0]].Succs) == 2 {
			test := f.Blocks[preds[0]].End - 1
			if condition := f.Instrs[test].Args[0]; condition != NoReg {
				branches = append(branches, Branch{test, condition, f.Side(test, true) == block})
			}
		}
	}
	slices.Reverse(branches)
	return branches
}

// ErrorTest returns the error that a branch compares with nil, and whether its side is the failure.
// It returns NoReg for any other branch.
func (f *Func) ErrorTest(branch Branch) (err Reg, failed bool) {
	test := &f.Instrs[branch.Condition]
	if test.Op == Not && test.Args[0] != NoReg {
		return f.ErrorTest(Branch{branch.If, test.Args[0], !branch.Taken})
	}
	for i := 0; test.Op == Binary && i < len(test.Args); i++ {
		if other := test.Args[1-i]; other != NoReg && f.Instrs[other].Op == Zero && f.Instrs[other].Type.Is(Error) {
			return test.Args[i], branch.Taken == (test.Name == "!=")
		}
	}
	return NoReg, false
}

// TestOf returns the If by which err is known at reg to be a failure, or to be nil, or else NoReg.
func (f *Func) TestOf(err Reg, failed bool, reg Reg) Reg {
	for _, branch := range f.BranchesTo(reg) {
		if tested, side := f.ErrorTest(branch); tested == err && side == failed {
			return branch.If
		}
	}
	return NoReg
}

// InFailureBranch reports whether the instruction at reg runs only where some error was found to be non-nil.
func (f *Func) InFailureBranch(reg Reg) bool {
	return slices.ContainsFunc(f.BranchesTo(reg), func(branch Branch) bool {
		_, failed := f.ErrorTest(branch)
		return failed
	})
}

// WrappedBy lists the errors that the call at reg formats into a new one.
func (f *Func) WrappedBy(reg Reg) (errs []Reg) {
	instr := &f.Instrs[reg]
	if instr.Call == nil || instr.Call.Meaning.Op != framework.NewError || len(instr.Args) == 0 {
		return nil
	}
	list := instr.Args[len(instr.Args)-1]
	if list == NoReg || f.Instrs[list].Op != List {
		return nil
	}
	for _, member := range f.Instrs[list].Args {
		if member != NoReg && f.Instrs[member].Op == Convert {
			member = f.Instrs[member].Args[0]
		}
		if member != NoReg && f.Instrs[member].Type.Is(Error) {
			errs = append(errs, member)
		}
	}
	return errs
}

// ReturnsErrorOf reports whether the call at reg gives only an error, and the function at once returns it, or one made of it, if it is set.
func (f *Func) ReturnsErrorOf(call Reg) bool {
	block := f.Blocks[f.BlockOf(call)]
	if instr := &f.Instrs[call]; instr.Op != Invoke || len(instr.Call.Results) != 1 || len(block.Succs) != 2 || f.Instrs[block.End-1].Args[0] == NoReg {
		return false
	}
	err, failed := f.ErrorTest(Branch{block.End - 1, f.Instrs[block.End-1].Args[0], true})
	exit := f.Blocks[f.Side(block.End-1, failed)].End - 1
	if err != call || f.Instrs[exit].Op != Return || f.ErrorResult() < 0 {
		return false
	}
	returned := f.Returned(exit, f.ErrorResult())
	return returned == call || returned != NoReg && f.Instrs[returned].Call != nil && f.Instrs[returned].Call.Meaning.Op.CarriesError()
}
