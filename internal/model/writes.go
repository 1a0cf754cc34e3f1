package model

import "github.com/reconcilelint/reconcilelint/internal/flow"

// Refills reports whether a read or a write fills its argument from the reply, as those of
// controller-runtime's client do. A clientset returns a new object instead.
func Refills(call *flow.Effect) bool { return len(call.Instr().Call.Results) == 1 }

// ActsOnlyOn reports whether an effect certainly acts on that one object in memory.
func ActsOnlyOn(effect *flow.Effect, object *flow.Object) bool {
	return len(effect.Objects) == 1 && effect.Objects[0] == object
}
