package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
)

// isSameCall reports whether two effects are one call in the source, reached by any route.
// The methods of a client are different calls, although one helper sends all their requests.
func isSameCall(a, b *flow.Effect) bool {
	return model.ExternalCall(a).IsSameInstr(model.ExternalCall(b)) && slices.Equal(a.Kinds(), b.Kinds())
}

func hasCall(future *paths.Future, call *paths.Event) bool {
	return slices.ContainsFunc(future.Effects(), func(other *paths.Event) bool { return isSameCall(other.Effect, call.Effect) })
}
