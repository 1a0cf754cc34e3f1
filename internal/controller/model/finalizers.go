package model

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// AddsFinalizer reports whether an effect puts a finalizer on an object, in memory or in the cluster.
func AddsFinalizer(effect *flow.Effect) bool {
	return effect.Op == framework.AddFinalizer || effect.Detail == framework.AddsFinalizer
}

// MaySaveFinalizers reports whether an effect is a write that can store an object's finalizers.
func MaySaveFinalizers(effect *flow.Effect) bool {
	takesMetadata := !effect.Has(framework.StatusOnly) || slices.ContainsFunc(effect.Kinds(), framework.StatusTakesMetadata)
	return effect.Action&flow.Writes != 0 && effect.Op != framework.Create && takesMetadata
}

// HasFinalizer reports whether the pass is seen to put a finalizer on its object or to take one off.
func (p *Reconcile) HasFinalizer() bool {
	return p.Entry.Deleting || slices.ContainsFunc(p.Run.Effects, func(effect *flow.Effect) bool {
		return effect.Own && (effect.Op == framework.AddFinalizer || effect.Op == framework.RemoveFinalizer || effect.Detail == framework.RemovesFinalizer)
	})
}
