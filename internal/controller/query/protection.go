package query

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// protection is what keeps an external mutation from being repeated, or from doing harm if it is.
type protection struct {
	// markers are the guards that test the reconciled object's own status or metadata.
	markers []*paths.Event
	// looks are the reads of the other system whose answers guard the call.
	looks []*flow.Effect
	// gate is a guard by other fresh knowledge, and examination a look into the call's reply or its error.
	gate, examination *paths.Event
	// isRoutine says that the call is meant to be repeated, and isRepeatable that its own words make that harmless.
	isRoutine, isRepeatable bool
	// tolerance is the test by which the pass puts up with some error of the call, such as "gone".
	tolerance *paths.Event
}

// isMarkedBy reports whether an edit sets something that one of the markers tests.
func (p *protection) isMarkedBy(edit *paths.Event) bool {
	return slices.ContainsFunc(p.markers, func(guard *paths.Event) bool { return guard.TestsOwn(edit.Effect.Path) })
}

// mayBeMarkedBy also counts the changes to the object that are not in view.
func (p *protection) mayBeMarkedBy(event *paths.Event) bool {
	if len(p.markers) == 0 {
		return false
	}
	return event.EditsOwn() && p.isMarkedBy(event) || mayEditOwn(event) || event.Did(flow.Writes) && event.Effect.Own && isWrittenPatch(event)
}

// isNone reports whether nothing keeps the call from being made again.
func (p *protection) isNone() bool { return !p.isCovered() && len(p.markers) == 0 }

// isCovered reports whether more than a marker does.
func (p *protection) isCovered() bool {
	return p.isGated() || p.isRepeatable || p.examination != nil || len(p.looks) > 0
}

func (p *protection) isGated() bool { return p.gate != nil || p.isRoutine }

// cleanupSearch looks for the cleanups of one deletion graph.
type cleanupSearch struct {
	r           *review
	graph       *paths.Graph
	work        *flow.Frame
	protections map[*flow.Effect]*protection
	releases    *paths.Goal
	saves       *paths.Goal
	waits       map[*paths.Event]bool
	// removals lists the events that take the finalizer off.
	removals []*paths.Event
}

// searchCleanups returns nil for a pass that has no finalizer, or changes nothing outside the cluster.
func (r *review) searchCleanups() *cleanupSearch {
	return r.cleanups.get(func() *cleanupSearch {
		graph := r.model.Deleting
		if graph == nil || r.model.Run.Root.Actions&flow.MutatesOutside == 0 || !r.model.HasFinalizer() {
			return nil
		}
		return &cleanupSearch{
			r: r, graph: graph, work: r.model.Work, protections: map[*flow.Effect]*protection{},
			releases: graph.Goal((*paths.Event).Releases), saves: graph.Goal(savesFinalizers), waits: map[*paths.Event]bool{},
			removals: slices.DeleteFunc(slices.Clone(graph.Events()), func(event *paths.Event) bool { return !event.Releases() }),
		}
	})
}

// isRoutine reports whether a live object's pass makes the very same call, which is then no cleanup and is meant to be repeated.
func (r *review) isRoutine(call *flow.Effect) bool {
	live := r.model.NotDeleting
	// A live pass that can release has a test for deletion which was not understood.
	if live == nil || call.Op == framework.Delete || slices.ContainsFunc(live.Events(), (*paths.Event).Releases) {
		return false
	}
	// Code that brings things to a wanted state serves a deletion too, with nothing wanted.
	named := model.ExternalCall(call)
	return live.Acted(call) != nil || framework.SuggestsCreation(model.CallName(named)) && slices.ContainsFunc(live.Events(), func(event *paths.Event) bool {
		return event.Did(flow.MutatesOutside) && model.ExternalCall(event.Effect).IsSameInstr(named)
	})
}

// isUnguarded reports whether an event is a change outside the cluster that any deletion pass which comes that far makes again.
func (s *cleanupSearch) isUnguarded(event *paths.Event) bool {
	return event.Did(flow.MutatesOutside) && event.Hints()&ir.Idempotent == 0 && s.protectionOf(event.Effect).isNone()
}

func (s *cleanupSearch) protectionOf(mutation *flow.Effect) *protection {
	if s.protections[mutation] != nil {
		return s.protections[mutation]
	}
	p := &protection{isRoutine: s.r.isRoutine(mutation), isRepeatable: mutation.Has(framework.Repeatable), tolerance: s.toleranceOf(mutation)}
	if p.tolerance != nil && p.tolerance.Kind == paths.Classified {
		p.examination = p.tolerance
	}
	s.protections[mutation] = p
	call := model.ExternalCall(mutation)
	var pass memo[passEffects]
	effectsBeside := func() passEffects { return s.effectsBeside(mutation) }
	for _, event := range s.graph.Events() {
		if event.Kind != paths.Branched || event.TestsError() || testsClientSettings(event, call) {
			continue
		}
		within, _ := event.In(call.Frame)
		inClient := within == call && event.Frame != call.Frame
		for _, origin := range event.Condition().Origins() {
			switch holder := origin.Holder(); {
			case origin.Made == mutation && origin.Source == flow.Reply && event.Frame.Depth < call.Frame.Depth && takesOnlyError(call):
				// A helper's result depends on all its tests, the client's check of the reply among them.
			case origin.Made == mutation && s.acceptsGone(event):
				p.examination, p.tolerance = event, event
			case origin.Made == mutation:
				// A test of the error is no help if every error fails the pass in the end.
				isOfError := origin.Source == flow.Failure || looksIntoError(event.Frame.Func, event.Instr().Args[0], maxErrorDepth)
				if !inClient && (!isOfError || p.tolerance != nil) {
					p.examination = cmp.Or(p.examination, event)
				}
			case origin.Source == flow.Reply, origin.Source == flow.Failure && origin.Made.Op == framework.External:
				// What a live pass has stored from a reply is no look.
				if event.Guards(mutation.Site) && s.graph.Acted(origin.Made) != nil {
					p.looks = append(p.looks, origin.Made)
				}
			case inClient || !event.Guards(mutation.Site):
			case holder != nil && s.guardsEveryRelease(event):
			case pass.get(effectsBeside).leaveAlone(origin):
			case holder == nil || !holder.API.Own:
				// A test within a step that some passes skip does not hold those back.
				if isOnEveryPath(event, mutation.Site) {
					p.gate = cmp.Or(p.gate, event)
				}
			case origin.Part()&(flow.Status|flow.Annotations|flow.Labels) != 0:
				p.markers = append(p.markers, event)
			}
		}
	}
	if len(p.looks) == 0 {
		p.looks = append(s.looksBehindVerdicts(call), s.looksThatName(mutation)...)
	}
	return p
}

// takesOnlyError reports whether the caller uses no result of a call but its error.
func takesOnlyError(call flow.Site) bool {
	fn := call.Frame.Func
	for i, result := range call.Instr().Call.Results {
		if reg := fn.ResultOf(call.Reg, i); !result.Is(ir.Error) && reg != ir.NoReg && len(fn.Users(reg)) > 0 {
			return false
		}
	}
	return true
}

// acceptsGone reports whether a client takes HTTP's "not found" or "gone" for success.
func (s *cleanupSearch) acceptsGone(test *paths.Event) bool {
	return findsGone(test) && slices.ContainsFunc(s.graph.After(test, nil).Returns, func(returned *paths.Event) bool {
		return returned.Frame == test.Frame && returned.Error != paths.Yes
	})
}

func findsGone(test *paths.Event) bool {
	status, equal, ok := test.Equates()
	return ok && equal && framework.IsGoneStatus(status)
}

// toleranceOf returns the match by which some error of the call is put up with, as "gone" is by a library's filter, or nil.
func (s *cleanupSearch) toleranceOf(mutation *flow.Effect) (match *paths.Event) {
	// The state is the failure, and then a match on it. Outside an explanation the first of each kind stands for all.
	first := map[paths.EventKind]*paths.Event{}
	step := func(latest, event *paths.Event, next func(*paths.Event)) {
		isFailure := latest == nil && refuses(event, mutation) || event.Kind == paths.Failed && event.Effect == mutation
		// An error that is answered by making the call again, as after a new login, is not put up with.
		if event.Kind == paths.Acted && event.IsSameInstr(mutation.Site) {
			latest = nil
		}
		isUnmatched := latest != nil && latest.Kind != paths.Classified
		if isFailure || isUnmatched && (event.Kind == paths.Classified || sortsErrorOf(event, mutation)) {
			if latest = event; !s.r.explains {
				first[event.Kind] = cmp.Or(first[event.Kind], event)
				latest = first[event.Kind]
			}
		}
		next(latest)
	}
	ignores := func(*paths.Event) paths.Kinds {
		return ^paths.KindsOf(paths.Acted, paths.Failed, paths.Classified, paths.Branched, paths.Returned)
	}
	for _, end := range paths.TraceSharing(s.graph, nil, step, paths.Sharing[*paths.Event]{Ignores: ignores}) {
		switch {
		case end.State == nil || end.Return.Error != paths.No:
		case end.State.Kind == paths.Classified && !s.wrapsAll(mutation):
			return end.State
		case end.State.Kind == paths.Branched:
			match = cmp.Or(match, end.State)
		}
	}
	return match
}

// refuses recognises a sentinel, or an error of its own type, by which a client tells its callers of one kind of reply to a call.
func refuses(returned *paths.Event, call *flow.Effect) bool {
	return returned.Kind == paths.Returned && returned.Error == paths.Yes && liesBetween(returned.Frame, model.ExternalCall(call), call.Site) &&
		len(namesOfErrorAt(returned.Site)) > 0
}

func sortsErrorOf(test *paths.Event, call *flow.Effect) bool {
	return test.Kind == paths.Branched && !test.TestsError() && slices.ContainsFunc(test.Condition().Origins(), func(origin *flow.Object) bool {
		return origin.Made == call && origin.Source == flow.Failure
	})
}

// wrapsAll reports whether the only matches on the error are those of a wrapper that turns every
// error of one type into a result.
func (s *cleanupSearch) wrapsAll(mutation *flow.Effect) bool {
	return !slices.ContainsFunc(s.graph.Events(), func(event *paths.Event) bool {
		return event.Kind == paths.Classified && event.Frame.Func.Package == model.ExternalCall(mutation).Frame.Func.Package
	})
}
