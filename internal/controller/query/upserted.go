package query

import (
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// upsertBehind is for the side on which a create-or-update helper has said that it changed another object.
// It returns that call, and whether a watch reports the change. The call is nil for any other branch.
func (r *review) upsertBehind(graph *paths.Graph, branch *paths.Event) (*paths.Event, Truth) {
	comparison := branch.Comparison()
	if comparison == nil || comparison.Args[0] == ir.NoReg {
		return nil, No
	}
	outcome := flow.Site{Frame: branch.Frame, Reg: comparison.Args[0]}
	if outcome.Instr().Op != ir.Extract || outcome.Instr().Args[0] == ir.NoReg {
		return nil, No
	}
	upsert := outcome.Input(0).Step().Effect
	if upsert == nil || upsert.Op != framework.Upsert || upsert.Own {
		return nil, No
	}
	announces := func(change wiring.Change) Truth { return r.announcesOfChild(upsert, change) }
	switch reported, isEqual, _ := branch.Equates(); {
	case isEqual && reported == framework.UpsertCreated:
		return graph.Acted(upsert), announces(wiring.Created)
	case isEqual && reported == framework.UpsertUpdated:
		return graph.Acted(upsert), announces(wiring.Updated(flow.Spec))
	case !isEqual && reported == framework.UpsertUnchanged:
		return graph.Acted(upsert), min(announces(wiring.Created), announces(wiring.Updated(flow.Spec)))
	}
	return nil, No
}
