package paths

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/flow"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/ir"
)

// isPassedOver reports whether a large pass does without the paths of a callee that stays in the process.
func (b *builder) isPassedOver(callee *flow.Frame, args []*val) bool {
	return b.nodes > thriftyNodes && callee.Deeds != 0 && callee.Deeds&(flow.Remote|flow.UsesQueue|flow.Enqueues) == 0 &&
		callee.Func.Weight > maxCheckWeight && (len(b.touches(callee)) == 0 || b.nodes > coarseNodes) &&
		!slices.ContainsFunc(args, (*val).holdsFailure)
}

// gist stands for the events of a callee that is passed over: it may have changed any part of the object.
func (b *builder) gist(site flow.Site, callee *flow.Frame) []*Event {
	if b.gists[callee] == nil {
		b.gists[callee] = []*Event{}
		if callee.Deeds&flow.Edits != 0 {
			edit := &flow.Effect{Site: site, Meaning: framework.Meaning{Op: framework.Fill}, Deed: flow.Edits, Own: true, Stored: b.world.Unknown(nil)}
			b.gists[callee] = append(b.gists[callee], b.acted(edit))
		}
		if callee.Deeds&flow.Obscure != 0 {
			b.gists[callee] = append(b.gists[callee], b.acted(&flow.Effect{Site: site, Meaning: framework.Meaning{Op: framework.Opaque}, Deed: flow.Obscure}))
		}
	}
	return b.gists[callee]
}

// isSummarised reports whether a very large pass takes a deep callee for one remote call.
func (b *builder) isSummarised(callee *flow.Frame, args []*val) bool {
	return (b.nodes > coarseNodes && callee.Depth >= coarseDepth || b.nodes > 3*coarseNodes) && callee.Deeds&flow.Remote != 0 && !slices.ContainsFunc(args, (*val).holdsFailure)
}

// loseTouched gives up the variables of a callee that is not walked.
func (b *builder) loseTouched(c *cursor, callee *flow.Frame) {
	for _, root := range b.touches(callee) {
		c.memory = c.memory.set(root, b.lost)
	}
}

// standIn is one remote call in place of all that a deep callee of a very large pass does.
func (b *builder) standIn(site flow.Site, callee *flow.Frame) *flow.Effect {
	if b.standIns[callee] == nil {
		b.standIns[callee] = &flow.Effect{Site: site, Meaning: framework.Meaning{Op: framework.KubeHelper}, Deed: callee.Deeds&(flow.Remote|flow.Enqueues) | flow.Obscure}
	}
	return b.standIns[callee]
}

// withoutRecords gives up the structs in memory, for a frame that is left in too many ways.
func (w *walker) withoutRecords(m memory) memory {
	for _, c := range m {
		if c.root.Type.Is(ir.Record) {
			m = m.set(c.root, w.lost)
		}
	}
	return m
}
