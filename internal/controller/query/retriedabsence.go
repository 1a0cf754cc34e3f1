package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// findRetriedAbsence returns the first read of the reconciled object, if every pass that finds it gone ends with an error that is retried.
// The place is not valid otherwise.
func (r *review) findRetriedAbsence() Position {
	graph := r.model.NotDeleting
	if graph == nil || r.model.Framework != framework.ControllerRuntime || len(r.model.WatchesOn(r.model.Primary)) == 0 || r.admitsOwn(wiring.Deleted) == No {
		return Position{}
	}
	first := slices.IndexFunc(graph.Events(), func(event *paths.Event) bool { return event.Effect != nil && event.Effect.Op.IsRemote() })
	if first < 0 || !graph.Events()[first].Effect.Own || graph.Events()[first].Effect.Op != framework.Get {
		return Position{}
	}
	read := graph.Events()[first].Effect
	isMiss := func(event *paths.Event) bool { return event.IsGone() && event.Effect == read }
	ends := paths.TraceAmong(graph, isMiss, false, func(isGone bool, event *paths.Event, next func(bool)) { next(isGone || isMiss(event)) })
	isRetried := false
	for _, end := range ends {
		if end.State && (end.Return.Error != paths.Yes || end.Return.Terminal) {
			return Position{}
		}
		isRetried = isRetried || end.State
	}
	if at, isPlaced := r.model.PlaceWired(read.Site); isPlaced && isRetried {
		return at
	}
	return Position{}
}
