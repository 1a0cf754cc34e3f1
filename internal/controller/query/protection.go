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
	// isGated says that other fresh knowledge guards the call, and isExamined that its reply or its error is looked into.
	isGated, isExamined bool
	// tolerance is the test by which the pass puts up with some error of the call, such as "gone".
	tolerance *paths.Event
}

// isMarkedBy reports whether an edit sets something that one of the markers tests.
func (p *protection) isMarkedBy(edit *paths.Event) bool {
	return slices.ContainsFunc(p.markers, func(guard *paths.Event) bool { return guard.TestsOwn(edit.Effect.Path) })
}

// isNone reports whether nothing keeps the call from being made again.
func (p *protection) isNone() bool { return !p.isCovered() && len(p.markers) == 0 }

// isCovered reports whether more than a marker does.
func (p *protection) isCovered() bool { return p.isGated || p.isExamined || len(p.looks) > 0 }

// cleanupSearch looks for the cleanups of one deletion graph.
type cleanupSearch struct {
	r           *review
	graph       *paths.Graph
	work        *flow.Frame
	protections map[*flow.Effect]*protection
	releases    *paths.Goal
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
			releases: graph.Goal((*paths.Event).Releases), waits: map[*paths.Event]bool{},
			removals: slices.DeleteFunc(slices.Clone(graph.Events()), func(event *paths.Event) bool { return !event.Releases() }),
		}
	})
}

// isRoutine reports whether a live object's pass makes the very same call, which is then no cleanup and is meant to be repeated.
func (r *review) isRoutine(call *flow.Effect) bool {
	live := r.model.NotDeleting
	// A live pass that can release has a test for deletion which was not understood.
	return live != nil && call.Op != framework.Delete && live.Acted(call) != nil && !slices.ContainsFunc(live.Events(), (*paths.Event).Releases)
}

// isUnguarded reports whether an event is a change outside the cluster that any deletion pass which comes that far makes again.
func (s *cleanupSearch) isUnguarded(event *paths.Event) bool {
	return event.Did(flow.MutatesOutside) && event.Hints()&ir.Idempotent == 0 && s.protectionOf(event.Effect).isNone()
}

func (s *cleanupSearch) protectionOf(mutation *flow.Effect) *protection {
	if s.protections[mutation] != nil {
		return s.protections[mutation]
	}
	p := &protection{isGated: s.r.isRoutine(mutation), tolerance: s.toleranceOf(mutation)}
	p.isExamined = p.tolerance != nil && p.tolerance.Kind == paths.Classified
	s.protections[mutation] = p
	call := model.ExternalCall(mutation)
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
				p.isExamined, p.tolerance = true, event
			case origin.Made == mutation:
				// A test of the error is no help if every error fails the pass in the end.
				isOfError := origin.Source == flow.Failure || looksIntoError(event.Frame.Func, event.Instr().Args[0], maxErrorDepth)
				p.isExamined = p.isExamined || !inClient && (!isOfError || p.tolerance != nil)
			case origin.Source == flow.Reply, origin.Source == flow.Failure && origin.Made.Op == framework.External:
				if event.Guards(mutation.Site) {
					p.looks = append(p.looks, origin.Made)
				}
			case inClient || !event.Guards(mutation.Site):
			case holder != nil && s.guardsEveryRelease(event):
			case s.isSetting(origin), isOwnField(origin) && s.isLeftAlone(origin, event):
			case holder == nil || !holder.API.Own:
				p.isGated = p.isGated || origin.Source != flow.Request
			case origin.Part()&(flow.Status|flow.Annotations|flow.Labels) != 0:
				p.markers = append(p.markers, event)
			}
		}
	}
	return p
}

// guardsEveryRelease reports whether the finalizer only comes off on this side of a test. Some later pass then has to take it again.
func (s *cleanupSearch) guardsEveryRelease(test *paths.Event) bool {
	return len(s.removals) > 0 && !slices.ContainsFunc(s.removals, func(removal *paths.Event) bool { return !test.Guards(removal.Site) })
}

// testsClientSettings recognises a test of what the client of a call says of itself: by a method out of view that takes nothing
// and cannot fail, so that it asks no other system, of a client that this pass has made.
func testsClientSettings(test *paths.Event, call flow.Site) bool {
	if len(call.Instr().Args) == 0 {
		return false
	}
	client, asks := call.Operand(0), false
	for _, origin := range test.Condition().Origins() {
		getter := origin.Made
		switch {
		case origin.Source == flow.Unknown && getter != nil && len(getter.Args) == 1 && getter.Args[0].Meets(client) && getter.Instr().Call.ErrorResult() < 0:
			asks = true
		case !slices.Contains(client.Origins(), origin):
			return false
		}
	}
	return asks && !slices.ContainsFunc(client.Objects(), func(object *flow.Object) bool { return object.Made == nil })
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

// isSetting recognises credentials, or the spec of another custom object, that was fetched by name and that the pass does not change.
// A test of it comes out the same way next time.
func (s *cleanupSearch) isSetting(origin *flow.Object) bool {
	holder := origin.Holder()
	if holder == nil || holder.API.Own || holder.API.Read == nil || holder.API.Read.Op != framework.Get || origin.Part() != flow.Spec {
		return false
	}
	kind := holder.API.Kind
	isConfiguration := framework.IsKnown(kind) && !framework.IsBuiltIn(kind) || kind.Facts().Has(framework.HoldsCredentials)
	return isConfiguration && !slices.ContainsFunc(s.graph.Events(), func(write *paths.Event) bool {
		return write.Did(flow.Writes|flow.Deletes) && mayActOn(write.Effect, kind)
	})
}

// isLeftAlone recognises a test of an annotation or a label of the reconciled object, or that an id in its status is set,
// where no deletion pass changes that field.
func (s *cleanupSearch) isLeftAlone(field *flow.Object, test *paths.Event) bool {
	findsSet := test.Comparison() != nil && findsUnset(test.OtherSide())
	if field.Path() == "" || !findsSet && field.Part() != flow.Annotations && field.Part() != flow.Labels {
		return false
	}
	return !slices.ContainsFunc(s.graph.Events(), func(event *paths.Event) bool {
		return event.EditsOwn() && flow.Overlap(event.Effect.Path, field.Path()) || mayEditOwn(event) || sendsWrittenPatch(event, field.Holder().API.Kind)
	})
}

// sendsWrittenPatch recognises a patch of a kind that is spelled out, and not worked out from edits in memory.
func sendsWrittenPatch(event *paths.Event, kind framework.Kind) bool {
	isBase := func(arg *flow.Value) bool { return arg.Only() != nil && arg.Only().Role() == framework.PatchBase }
	return event.Does(framework.Patch) && mayActOn(event.Effect, kind) && !event.Effect.Has(framework.WithStatus) && !slices.ContainsFunc(event.Effect.Args, isBase)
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
		isFailure := event.Kind == paths.Failed && event.Effect == mutation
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
		return ^paths.KindsOf(paths.Acted, paths.Failed, paths.Classified, paths.Branched)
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
