package query

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// sharer lets one trail stand for all in the callees that have nothing to do with their failures.
// Without it the rest of a pass is searched again for each.
type sharer struct {
	// decides holds the frames that can settle or note any failure, and writes the kinds that each writes.
	decides map[*flow.Frame]bool
	writes  map[*flow.Frame][]framework.Kind
	// saves holds the frames that can save the removal of a finalizer, and writesOwn those that write the reconciled object at all.
	saves, writesOwn map[*flow.Frame]bool
	// dropped stands for the trails that nothing in a callee can settle, and releasing for those among them whose
	// finalizer has come off in memory. unseen and released stand for those that nothing at all can.
	dropped, releasing, unseen, released trail
}

func newSharer(graph *paths.Graph) *sharer {
	s := &sharer{decides: map[*flow.Frame]bool{}, writes: map[*flow.Frame][]framework.Kind{}, saves: graph.FramesWith(savesFinalizers)}
	s.writesOwn = graph.FramesWith(func(event *paths.Event) bool { return event.Did(flow.Writes) && event.Effect.Own })
	for _, event := range graph.Events() {
		if event.Does(framework.QueueForget) || event.Releases() || event.RecordsFailure() {
			for site := range event.Stack() {
				s.decides[site.Frame] = true
			}
		}
		if event.Did(flow.Writes | flow.Deletes) {
			s.addWrite(event.Effect)
		}
	}
	return s
}

func (s *sharer) addWrite(write *flow.Effect) {
	for _, kind := range write.Kinds() {
		for site := range write.Stack() {
			if !slices.Contains(s.writes[site.Frame], kind) {
				s.writes[site.Frame] = append(s.writes[site.Frame], kind)
			}
		}
	}
}

func (s *sharer) within(t trail, callee paths.Callee) trail {
	switch {
	case t.fault == nil:
		return t
	case t.isReleased:
		s.released = cmp.Or(s.released, t)
		return s.released
	case t.unseen != nil:
		s.unseen = cmp.Or(s.unseen, t)
		return s.unseen
	case s.decides[callee.Frame] || t.dropped == nil && s.mayHandle(t, callee), t.release != nil && s.saves[callee.Frame],
		t.fault.Effect.Own && t.fault.Effect.Op.IsWrite() && s.writesOwn[callee.Frame]:
		return t
	case t.release != nil:
		s.releasing = cmp.Or(s.releasing, trail{fault: t.fault, call: t.call, named: t.named, dropped: t.fault, release: t.release})
		return s.releasing
	}
	s.dropped = cmp.Or(s.dropped, trail{fault: t.fault, call: t.call, named: t.named, dropped: t.fault})
	return s.dropped
}

// mayHandle reports whether a callee can deal with a failure that is still at hand: it is given it,
// runs in its branch, or may make up for the call.
func (s *sharer) mayHandle(t trail, callee paths.Callee) bool {
	_, isAgain := t.call.In(callee.Frame)
	return callee.GetsFailure || isAgain || t.check != nil && t.check.Encloses(callee.Caller) ||
		slices.ContainsFunc(s.writes[callee.Frame], func(kind framework.Kind) bool { return slices.Contains(t.fault.Effect.Kinds(), kind) })
}
