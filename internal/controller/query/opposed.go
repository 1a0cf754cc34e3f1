package query

import (
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// OpposedPredicate passes no change of the spec, and looks for one of another part. An update has to pass all the predicates of a watch.
type OpposedPredicate struct {
	At   Position
	Kind framework.Kind
	// Part names what it looks at, as in "status".
	Part string
}

// findOpposed returns nil unless another predicate of a watch wants only what its generation test drops.
func findOpposed(watch *wiring.Watch, generationTest wiring.Filter) *OpposedPredicate {
	for _, filter := range watch.Filters {
		if watch.Passes(filter, wiring.Updated(flow.Spec)) != paths.No {
			continue
		}
		for _, part := range []flow.Part{flow.Status, flow.Labels, flow.Annotations} {
			if change := wiring.Updated(part); watch.Passes(filter, change) != paths.No && watch.Passes(generationTest, change) == paths.No {
				return &OpposedPredicate{At: filter.Position(), Kind: watch.Kind, Part: partNames[part]}
			}
		}
	}
	return nil
}
