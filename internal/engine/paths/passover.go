package paths

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// isPassedOver reports whether a large pass does without the paths of a callee that stays in the process.
func (b *builder) isPassedOver(callee *flow.Frame, args []*val) bool {
	return b.nodes > thriftyNodes && callee.Actions != 0 && callee.Actions&(flow.Remote|flow.UsesQueue|flow.Enqueues) == 0 &&
		callee.Func.Weight > maxCheckWeight && (len(b.touches(callee)) == 0 || b.nodes > largeNodes) &&
		!slices.ContainsFunc(args, (*val).holdsFailure)
}

// summaryEvents stands for the events of a callee that is passed over: it may have changed any part of the object.
func (b *builder) summaryEvents(site flow.Site, callee *flow.Frame) []*Event {
	if b.summaries[callee] == nil {
		b.summaries[callee] = []*Event{}
		if callee.Actions&flow.Edits != 0 {
			edit := &flow.Effect{Site: site, Meaning: framework.Meaning{Op: framework.Fill}, Action: flow.Edits, Own: true, Stored: b.world.Unknown(nil)}
			b.summaries[callee] = append(b.summaries[callee], b.acted(edit))
		}
		if callee.Actions&flow.CallsOutOfView != 0 {
			b.summaries[callee] = append(b.summaries[callee], b.acted(&flow.Effect{Site: site, Meaning: framework.Meaning{Op: framework.OutOfView}, Action: flow.CallsOutOfView}))
		}
	}
	return b.summaries[callee]
}

// loseTouched gives up the variables of a callee that is not walked.
func (b *builder) loseTouched(c *cursor, callee *flow.Frame) {
	for _, root := range b.touches(callee) {
		c.memory = c.memory.set(root, b.lost)
	}
}
