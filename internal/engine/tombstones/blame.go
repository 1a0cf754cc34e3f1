package tombstones

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Blame returns the rejection through which the deletion is mishandled, if it is.
// That still depends on what the code at Escape does.
func (c *Course) Blame() (rejection flow.Site, ok bool) {
	if c.Panic.IsValid() || len(c.Rejections) == 0 {
		return c.Panic, c.Panic.IsValid()
	}
	last, isDropped := c.Rejections[len(c.Rejections)-1], len(c.Skipped) > 0 && !c.Enqueues
	// To unwrap the tombstone does not help if the key is then taken from the wrapper.
	if MakesKey(last) && (isDropped || last.Instr().Call.BlanksError()) {
		return last, true
	}
	if i := slices.IndexFunc(c.Rejections, AssertsPointer); i >= 0 {
		last = c.Rejections[i]
	} else if last.Instr().Op == ir.Assert {
		last = c.Rejections[max(slices.IndexFunc(c.Rejections, wantsObject), 0)]
	}
	return last, isDropped && !c.Recognised && len(c.Handovers) == 0
}

// MakesKey reports whether a rejection is the call of a key function.
func MakesKey(rejection flow.Site) bool {
	return rejection.Instr().Call != nil && meaningAt(rejection).Role == framework.KeyFunc
}

// meaningAt also knows a library's function that is called through a variable.
func meaningAt(call flow.Site) framework.Meaning {
	if effect := call.Step().Effect; effect != nil && call.Instr().Call.Dispatch == ir.Indirect {
		return effect.Meaning
	}
	return call.Instr().Call.Meaning
}

// AssertsPointer recognises a test for *DeletedFinalStateUnknown, which informers never send.
func AssertsPointer(rejection flow.Site) bool {
	return rejection.Instr().Op == ir.Assert && framework.RoleOf(rejection.Instr().Type.Name) == framework.Tombstone
}

// wantsObject is false for a test for a string or the like, which the object itself fails too.
func wantsObject(rejection flow.Site) bool {
	return rejection.Instr().Op != ir.Assert || rejection.Instr().Type.IsReference()
}
