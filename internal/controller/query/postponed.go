package query

import (
	"github.com/reconcilelint/reconcilelint/internal/controller/saving"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
)

// passFollows says whether anything starts the pass that would store an edit which this one drops.
// It is no only if every path from the dropping call ends that way.
func (e editor) passFollows(loss saving.Loss) Answer {
	if !e.scope.GoesUnnoticed(loss) {
		return answer(Yes, loss.Call, "a watch may pass this write on")
	}
	step := func(isDropped bool, event *paths.Event, next func(bool)) {
		if !isDropped || event.Kind != paths.Failed && !event.Releases() {
			next(isDropped || event.Kind == paths.Acted && event.Effect == loss.Call)
		}
	}
	follows := answer(Unknown, loss.Call, "no path from this call was followed to its end")
	for i, end := range follow(e.pass, e.scope.Pass.NotDeleting, search[bool]{hasBegun: func(isDropped bool) bool { return isDropped }, step: step}) {
		if wakes := end.ending.Wakes(Need{}); i == 0 || wakes.Truth > follows.Truth {
			follows = wakes
		}
	}
	return follows
}
