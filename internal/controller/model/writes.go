package model

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Refills reports whether a read or a write fills its argument from the reply, as those of
// controller-runtime's client do. A clientset returns a new object instead.
func Refills(call *flow.Effect) bool { return len(call.Instr().Call.Results) == 1 }

// ActsOnlyOn reports whether an effect certainly acts on that one object in memory.
func ActsOnlyOn(effect *flow.Effect, object *flow.Object) bool {
	return len(effect.Objects) == 1 && effect.Objects[0] == object
}

// Saved returns the parts of an object that a write stores, given those that were edited.
// A write with no edit in view may store anything that it can reach.
func Saved(write *flow.Effect, edited flow.Part) flow.Part {
	reach := flow.Spec | flow.Metadata
	switch {
	case write.Detail == framework.AddsFinalizer || write.Detail == framework.RemovesFinalizer:
		return flow.Finalizers | edited&reach
	case write.Op == framework.Delete:
		return flow.Deletion
	case write.Has(framework.StatusOnly):
		return flow.Status
	case write.Has(framework.WithStatus):
		return edited & (reach | flow.Status)
	case edited&reach == 0 || write.Op == framework.KubeHelper:
		return reach
	}
	return edited & reach
}
