package finalizerequeue

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// protection is what keeps an external mutation from being repeated, or from doing harm if it is.
type protection struct {
	// markers are the guards that test the reconciled object's own status or metadata.
	markers []*paths.Event
	// otherwise says that fresher knowledge guards the call, or that its reply or its error is examined.
	otherwise bool
}

type judge struct {
	graph    *paths.Graph
	work     *flow.Frame
	verdicts map[*flow.Effect]*protection
}

func (j *judge) protectionOf(mutation *flow.Effect) *protection {
	if j.verdicts[mutation] != nil {
		return j.verdicts[mutation]
	}
	p := &protection{otherwise: j.survivesFailure(mutation)}
	j.verdicts[mutation] = p
	call := model.ExternalCall(mutation)
	for _, event := range j.graph.Events() {
		if event.Kind != paths.Branched || event.TestsError() {
			continue
		}
		within, _ := event.In(call.Frame)
		inClient := within == call && event.Frame != call.Frame
		for _, origin := range event.Condition().Origins() {
			switch holder := origin.Holder(); {
			case origin.Made == mutation:
				p.otherwise = p.otherwise || !inClient || j.acceptsGone(event)
			case origin.Source == flow.Reply || origin.Source == flow.Failure && origin.Made.Op == framework.External:
				p.otherwise = p.otherwise || event.Guards(mutation.Site)
			case inClient || !event.Guards(mutation.Site):
			case holder == nil || !holder.API.Own:
				p.otherwise = p.otherwise || origin.Source != flow.Request
			case flow.PartOf(origin.Path())&(flow.Status|flow.Annotations|flow.Labels) != 0:
				p.markers = append(p.markers, event)
			}
		}
	}
	return p
}

// acceptsGone reports whether a client takes HTTP's "not found" or "gone" for success.
func (j *judge) acceptsGone(test *paths.Event) bool {
	status, equal, ok := test.Equates()
	if !ok || !equal || status != "404" && status != "410" {
		return false
	}
	return slices.ContainsFunc(j.graph.After(test, nil).Returns, func(returned *paths.Event) bool {
		return returned.Frame == test.Frame && returned.Error != paths.Yes
	})
}

// survivesFailure reports whether some error of the call is put up with, as "gone" is by
// a library's filter.
func (j *judge) survivesFailure(mutation *flow.Effect) bool {
	ends := paths.Trace(j.graph, paths.No, func(failed paths.Certainty, event *paths.Event, next func(paths.Certainty)) {
		switch {
		case event.Kind == paths.Failed && event.Effect == mutation:
			failed = paths.Maybe
		case failed == paths.Maybe && event.Kind == paths.Classified:
			failed = paths.Yes
		}
		next(failed)
	})
	return slices.ContainsFunc(ends, func(end paths.End[paths.Certainty]) bool {
		return end.State == paths.Yes && end.Return.Error == paths.No && !j.wrapsAll(mutation)
	})
}

// wrapsAll reports whether the only matches on the error are those of a wrapper that turns every
// error of one type into a result.
func (j *judge) wrapsAll(mutation *flow.Effect) bool {
	return !slices.ContainsFunc(j.graph.Events(), func(event *paths.Event) bool {
		return event.Kind == paths.Classified && event.Frame.Func.Package == model.ExternalCall(mutation).Frame.Func.Package
	})
}
