package query

import (
	"math"
	"math/big"
	"slices"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// maxDelaySteps is how many operations may lie between a delay and what it is made of.
const maxDelaySteps = 16

// usualDelayOf returns the delay that a return sets where a spec has its defaults and jitter adds nothing, or else zero.
func (r *review) usualDelayOf(returned *paths.Event) time.Duration {
	longest := 0.0
	for _, timer := range r.timersOf(returned) {
		if timer.Instr().Op != ir.Store {
			return 0
		}
		longest = max(longest, r.usualValue(timer.Input(1), maxDelaySteps))
	}
	if math.IsNaN(longest) || longest >= math.MaxInt64 {
		return 0
	}
	return time.Duration(longest).Round(time.Millisecond)
}

// usualValue works out such a number, and takes the greatest of several. It is NaN if anything else goes into it.
func (r *review) usualValue(at flow.Site, budget int) float64 {
	if !at.IsValid() || at.Reg == ir.NoReg || budget == 0 {
		return math.NaN()
	}
	input := func(i int) float64 { return r.usualValue(at.Input(i), budget-1) }
	if text, isConst := at.Value().Const(); isConst {
		return numberIn(text)
	}
	if values := at.Alternatives(); len(values) > 0 {
		greatest := math.Inf(-1)
		for _, value := range values {
			greatest = max(greatest, r.usualValue(value, budget-1))
		}
		return greatest
	}
	switch instr, call := at.Instr(), at.Step().Effect; {
	case instr.Op == ir.Convert, instr.Op == ir.Extract && instr.Index == 0:
		return input(0)
	case instr.Op == ir.Param:
		return r.usualValue(at.Argument(), budget-1)
	case instr.Op == ir.Binary:
		return calculate(input(0), instr.Name, input(1))
	case instr.Op == ir.Load:
		return r.markedDefault(at.Operand(0).Only())
	case call == nil || instr.Op != ir.Invoke:
	case call.Op == framework.Jitter, call.Op == framework.ParseDuration:
		return input(0)
	case instr.Call.Func == framework.AbsoluteValue:
		return math.Abs(input(0))
	case framework.IsRandom(instr.Call.Func):
		return 0
	}
	return math.NaN()
}

// markedDefault returns what the API server puts in a field of a spec, or in the duration around it.
func (r *review) markedDefault(field *flow.Object) float64 {
	for ; field != nil && field.Holder() != nil && field.Part() == flow.Spec; field = field.Parent {
		decl := r.pkg.Program.Decl(field.Parent.Type.QualifiedName())
		if field.Field == "" || decl == nil {
			continue
		}
		if i := slices.IndexFunc(decl.Defaults, func(given ir.FieldDefault) bool { return given.Name == field.Field }); i >= 0 {
			return numberIn(decl.Defaults[i].Text)
		}
		break
	}
	return math.NaN()
}

// numberIn reads a duration or a constant.
func numberIn(text string) float64 {
	if duration, err := time.ParseDuration(text); err == nil {
		return float64(duration)
	}
	if ratio, ok := new(big.Rat).SetString(text); ok {
		number, _ := ratio.Float64()
		return number
	}
	return math.NaN()
}

func calculate(x float64, operator string, y float64) float64 {
	switch operator {
	case "+":
		return x + y
	case "-":
		return x - y
	case "*":
		return x * y
	case "/":
		return x / y
	}
	return math.NaN()
}
