package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// looksBehindVerdicts lists the reads of the other system by which helpers decide whether a call is made.
// A verdict need not be made of a reply, as when it says that a query has found a row.
func (s *cleanupSearch) looksBehindVerdicts(call flow.Site) (looks []*flow.Effect) {
	call.IsBehind(func(condition flow.Site, _ bool) bool {
		helper := helperBehind(condition)
		if !helper.IsValid() || helper.Actions()&flow.Changes != 0 {
			return false
		}
		for _, read := range s.r.model.Run.Effects {
			if within, _ := read.In(helper.Frame); read.Action == flow.ReadsOutside && within == helper {
				looks = slices.Insert(looks, 0, read)
			}
		}
		return false
	})
	return looks
}

// helperBehind returns the followed call whose flag, pointer or list a condition tests, other than by its error.
func helperBehind(at flow.Site) flow.Site {
	for at.Reg != ir.NoReg && !at.Instr().Type.Is(ir.Error) {
		switch instr := at.Instr(); {
		case instr.Op == ir.Invoke && at.Step().Followed:
			return at
		case instr.Op == ir.Param && at.Argument().IsValid():
			at = at.Argument()
		case instr.Op == ir.Not, instr.Op == ir.Extract, instr.Op == ir.Len, instr.Op == ir.Binary && at.Operand(1).IsZero():
			at = at.Input(0)
		default:
			return flow.Site{}
		}
	}
	return flow.Site{}
}

// looksThatName lists the reads whose reply tells a call what to act on, where the pass can do without the call:
// it is made for each member of a list, or an error of the read, such as "gone", is put up with.
func (s *cleanupSearch) looksThatName(mutation *flow.Effect) (looks []*flow.Effect) {
	call := model.ExternalCall(mutation)
	for i := 1; i < len(call.Instr().Args); i++ {
		for _, origin := range s.r.model.Run.World().OriginsWithin(call.Operand(i)) {
			read := origin.Made
			if origin.Source != flow.Reply || read.Action != flow.ReadsOutside || slices.Contains(looks, read) {
				continue
			}
			if isInLoopAfter(call, read.Site) || s.toleranceOf(read) != nil {
				looks = append(looks, read)
			}
		}
	}
	return looks
}

// isInLoopAfter reports whether a call runs in a loop that a read does not.
func isInLoopAfter(call, read flow.Site) bool {
	for at := range call.Stack() {
		fn := at.Frame.Func
		if before, isShared := read.In(at.Frame); isShared {
			return fn.RepeatsWithout(at.Reg, before.Reg)
		}
		if fn.Blocks[fn.BlockOf(at.Reg)].InLoop {
			return true
		}
	}
	return false
}
