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
	// dropped stands for the trails that nothing in a callee can settle, and unseen and released for those that nothing at all can.
	dropped          map[dropClass]trail
	unseen, released trail
}

// dropClass keeps apart the dropped trails that some callee treats differently, since it would treat their stand-in so too.
type dropClass struct{ isReleasing, isOwnWrite bool }

func newSharer(graph *paths.Graph) *sharer {
	s := &sharer{decides: map[*flow.Frame]bool{}, writes: map[*flow.Frame][]framework.Kind{}, saves: graph.FramesWith(savesFinalizers), dropped: map[dropClass]trail{}}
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
	if t.fault == nil {
		return t
	}
	class := dropClass{isReleasing: t.release != nil, isOwnWrite: t.fault.Effect.Own && t.fault.Effect.Op.IsWrite()}
	switch {
	case t.isReleased:
		s.released = cmp.Or(s.released, t)
		return s.released
	case t.unseen != nil:
		s.unseen = cmp.Or(s.unseen, t)
		return s.unseen
	case s.decides[callee.Frame] || t.dropped == nil && s.mayHandle(t, callee), class.isReleasing && s.saves[callee.Frame], class.isOwnWrite && s.writesOwn[callee.Frame]:
		return t
	}
	s.dropped[class] = cmp.Or(s.dropped[class], trail{fault: t.fault, call: t.call, named: t.named, dropped: t.fault, release: t.release})
	return s.dropped[class]
}

// mayHandle reports whether a callee can deal with a failure that is still at hand: it is given it,
// runs in its branch, or may make up for the call.
func (s *sharer) mayHandle(t trail, callee paths.Callee) bool {
	_, isAgain := t.call.In(callee.Frame)
	return callee.GetsFailure || isAgain || t.check != nil && t.check.Encloses(callee.Caller) ||
		slices.ContainsFunc(s.writes[callee.Frame], func(kind framework.Kind) bool { return slices.Contains(t.fault.Effect.Kinds(), kind) })
}
