package flow

import (
	"slices"
	"strconv"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Durations returns, shortest first, the constants that a duration may be, and whether it can be no other.
func (v *Value) Durations() (durations []time.Duration, complete bool) {
	if v == nil {
		return nil, false
	}
	if v.Zero {
		durations = append(durations, 0)
	}
	for _, text := range v.Consts {
		if nanoseconds, err := strconv.ParseInt(text, 10, 64); err == nil {
			durations = append(durations, time.Duration(nanoseconds))
		}
	}
	slices.Sort(durations)
	return slices.Compact(durations), !v.Open
}

// addsJitter recognises a function that makes one duration of another, and of nothing else but a spread and a random number.
func addsJitter(fn *ir.Func, args []*Value) bool {
	if fn.Traits != 0 || len(fn.Params) == 0 || len(fn.Results) != 1 || !fn.Params[0].Is(ir.Duration) || !fn.Results[0].Is(ir.Duration) {
		return false
	}
	for i, param := range fn.Params {
		// A number that varies is a count of tries.
		if _, isConst := args[i].Const(); !isConst && !param.Is(ir.Duration) {
			return false
		}
	}
	return slices.ContainsFunc(fn.WithOp(ir.Invoke), func(reg ir.Reg) bool {
		call := fn.Instrs[reg].Call
		return call.Meaning.Op == framework.Jitter || framework.IsRandom(call.Func)
	})
}
