package paths

import (
	"strconv"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// outcome describes the values that a function returns.
func (w *walker) outcome(results []*val, types []*ir.Type) Outcome {
	var outcome Outcome
	sawBool := false
	for i, result := range results {
		outcome.Carries = outcome.Carries || result.holdsFailure()
		switch class := types[i].Class; {
		case class == ir.Result:
			delay := w.field(result, framework.RequeueAfterField)
			outcome.Requeue, outcome.Spent = w.field(result, framework.RequeueField).isSet(), delay.isSpent()
			outcome.Delay, outcome.Retry = delay.isPositive(), retryAfter(delay)
			if outcome.Requeue == Yes && outcome.Retry != Delayed {
				outcome.Retry = Immediate
			} else if outcome.Requeue == Maybe {
				outcome.Retry = max(outcome.Retry, MaybeRetry)
			}
		case class == ir.Duration:
			outcome.Delay, outcome.Retry = result.isPositive(), retryAfter(result)
		case class == ir.Bool && !sawBool:
			outcome.Truth, sawBool = result.isSet(), true
		case class == ir.Error && i == len(results)-1:
			err := result.err
			outcome.Error, outcome.Transient = result.isSet(), err.transient
			outcome.Unexplained = err.opaque
			outcome.Sentinel, outcome.Terminal, outcome.Requeues = err.sentinel, err.terminal, err.requeue
		}
	}
	return outcome
}

// PicksResult reports whether a frame takes its Result from a list of values that each only name one.
// The walk does not know which the list holds, so it cannot say that none of them asks for a requeue.
func PicksResult(frame *flow.Frame) bool {
	fn := frame.Func
	if len(fn.Results) == 0 || !fn.Results[0].Is(ir.Result) {
		return false
	}
	for reg := range ir.Reg(len(fn.Instrs)) {
		call := fn.Instrs[reg].Call
		if call != nil && call.Dispatch != ir.Static && len(call.Results) > 0 && call.Results[0].Is(ir.Result) &&
			fn.Blocks[fn.BlockOf(reg)].InLoop && (flow.Site{Frame: frame, Reg: reg}).Actions()&flow.Remote == 0 {
			return true
		}
	}
	return false
}

func retryAfter(delay *val) Retry {
	switch delay.isPositive() {
	case No:
		return NoRetry
	case Maybe:
		return MaybeRetry
	}
	if delay.isSoon() {
		return Immediate
	}
	return Delayed
}

var soon = strconv.FormatInt(int64(time.Second), 10)

// coarsen forgets the detail of a value that no test is likely to need, so that paths merge.
func (w *walker) coarsen(value *val, t *ir.Type) *val {
	switch {
	case t.Is(ir.Result):
		return w.coarsenResult(value)
	case value.shape != constShape || t.Is(ir.Enum) || t.Is(ir.Bool):
		return value
	case t.Is(ir.Duration) && value.isPositive() == Yes && value.isSoon():
		return w.of(traits{shape: positiveShape, text: soon})
	}
	if n, err := strconv.ParseInt(value.text, 10, 64); err == nil {
		if n > 0 {
			return w.of(traits{shape: positiveShape})
		}
		return w.unknown
	}
	return w.nonzero
}

func (w *walker) coarsenResult(result *val) *val {
	switch result.shape {
	case boxShape:
		return w.box(w.coarsenResult(result.inner))
	case recordShape:
		delay := w.coarsen(w.field(result, framework.RequeueAfterField), &ir.Type{Class: ir.Duration})
		return w.with(result, []string{framework.RequeueAfterField}, delay)
	}
	return result
}
