package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// BlockedDeletion is a call whose NotFound, which lasts, ends every deletion pass before the finalizer is removed.
type BlockedDeletion struct {
	At, Cause Position
	// Call names the call at Cause, and Kind the object that is gone.
	Call     string
	Kind     framework.Kind
	IsDelete bool
	// CanIgnore says that At is a Delete of a controller-runtime client whose error is returned as it is.
	CanIgnore bool
	// Ignoring is the verdict on taking NotFound for success there.
	Ignoring Verdict
	Trace    []Step

	call *flow.Effect
}

// listBlockedDeletions lists them.
func (r *review) listBlockedDeletions() (blocked []BlockedDeletion) {
	if !r.model.HasFinalizer() {
		return nil
	}
	var shared map[source.Position]bool
	for _, event := range r.model.Deleting.Events() {
		if event.Kind != paths.Failed || event.Reason != framework.NotFound || !r.canStayMissing(event.Effect) ||
			!r.mayBlock(event) || r.readsCredentials(event.Effect) {
			continue
		}
		stuck := r.blockageBy(event.Effect)
		if stuck == nil || stuck.needed && stuck.waits {
			continue
		}
		if shared == nil {
			shared = reachedBy(r.model.NotDeleting)
		}
		// A helper that the other path shares is right to report NotFound; its caller has to change.
		site, forDeletion := event.Site, false
		for call := range event.Stack() {
			if forDeletion = !shared[call.Position()]; forDeletion {
				site = call
				break
			}
		}
		kind := event.Effect.Kinds()[0]
		isSharedInput := !forDeletion && (stuck.needed || isConsulted(r.model.Deleting, event.Effect))
		if isSharedInput || stuck.needed && hasOverride(r.model.Deleting, event.Site) {
			// Without it the deletion cannot be done properly, and holding on is a fair choice.
			continue
		}
		at, ok := r.model.Place(site)
		if !ok {
			continue
		}
		b := BlockedDeletion{At: at, Cause: site.Position(), Call: model.CallName(site), Kind: kind, IsDelete: event.Effect.Op == framework.Delete, call: event.Effect}
		b.CanIgnore = b.IsDelete && event.Position() == at && stuck.returned && event.Effect.Arg != framework.None
		b.Trace = []Step{stepAt(event, "%s fails for as long as the %s is missing", model.Describe(event.Effect), kind.Name())}
		if call, ok := event.In(stuck.release.Frame); ok {
			b.Trace = append(b.Trace, stepAt(call, "the pass gets no further than this call"))
		}
		b.Trace = append(b.Trace, stepAt(stuck.release, "the finalizer is removed only here"))
		blocked = append(blocked, b)
	}
	for i := range blocked {
		if blocked[i].CanIgnore {
			blocked[i].Ignoring = r.judgeIgnoring(blocked[i].call, blocked, shared)
		}
	}
	return blocked
}

// judgeIgnoring finds it safe to ignore a Delete's NotFound if that blocks a deletion however the pass comes to the call.
// Any other caller may count on the error.
func (r *review) judgeIgnoring(call *flow.Effect, blocked []BlockedDeletion, shared map[source.Position]bool) Verdict {
	verdict := Verdict{Safety: SafeIf(!shared[call.Position()])}
	for _, other := range r.model.Run.Effects {
		if !isSameCode(other.Site, call.Site) {
			continue
		}
		verdict.limit(SafeIf(slices.ContainsFunc(blocked, func(b BlockedDeletion) bool { return b.call == other && b.CanIgnore })))
		for frame := other.Frame; frame.Depth > r.model.Work.Depth; frame = frame.Caller.Frame {
			verdict.restsOn(frame)
		}
	}
	return verdict
}

// canStayMissing reports whether a call names another object in a way that the next pass will repeat.
// What was listed or fetched a moment ago is missing only by a race, and owners outlive what they own.
func (r *review) canStayMissing(call *flow.Effect) bool {
	kinds := call.Kinds()
	namesOneObject := call.Op == framework.Get && call.Name() == "Get" || call.Op == framework.Delete && call.Name() == "Delete"
	if !namesOneObject || call.Own || len(kinds) != 1 || framework.SameKind(kinds[0], r.model.Primary) {
		return false
	}
	if call.Op == framework.Delete && slices.ContainsFunc(call.Objects, func(object *flow.Object) bool {
		return object.API.Read != nil && object.API.Read.Op == framework.List
	}) {
		return false
	}
	world, key := r.model.Run.World(), call.Argument(call.Key)
	origins := slices.Concat(key.Origins(), world.Field(key, framework.NameField).Origins())
	if call.Op == framework.Delete {
		for _, object := range call.Objects {
			origins = append(origins, world.MetaField(object, framework.NameField).Origins()...)
		}
	}
	if inLoop(call.Site) && !slices.ContainsFunc(origins, isOwnField) {
		// A list of names that is not the object's own may be shorter next time.
		return false
	}
	return !slices.ContainsFunc(origins, func(origin *flow.Object) bool {
		holder := origin.Holder()
		return holder != nil && (origin.Part() == flow.Owners || holder.API.Read != nil && holder.API.Read.Op == framework.List)
	})
}

// mayBlock spares most calls the search of blockageBy: a release can come after the call's success,
// and neither a release nor progress after its NotFound.
func (r *review) mayBlock(missing *paths.Event) bool {
	graph := r.model.Deleting
	found := graph.Opposite(missing)
	if found == nil || !graph.IsFaultFree(missing) ||
		!r.model.Framework.ReleasesOnSuccess() && !slices.ContainsFunc(graph.After(found, nil).Effects(), (*paths.Event).Releases) {
		return false
	}
	future := graph.After(missing, nil)
	later := future.Effects()
	return !future.IsDoubtful() && !slices.ContainsFunc(later, (*paths.Event).Releases) &&
		!slices.ContainsFunc(later, func(event *paths.Event) bool { return advances(graph, event) })
}

func inLoop(site flow.Site) bool {
	for call := range site.Stack() {
		// A worker's own loop goes over keys.
		if fn := call.Frame.Func; fn.Blocks[fn.BlockOf(call.Reg)].InLoop && !flow.IsWorker(fn) {
			return true
		}
	}
	return false
}

// readsCredentials tells a Secret or the like that the cleanup needs from one that it deletes or changes.
func (r *review) readsCredentials(call *flow.Effect) bool {
	return call.Op == framework.Get && call.Kinds()[0].Facts().Has(framework.HoldsCredentials) && !slices.ContainsFunc(r.model.Run.Effects, func(write *flow.Effect) bool {
		return write.Op.IsWrite() && slices.ContainsFunc(write.Objects, func(object *flow.Object) bool { return slices.Contains(call.Objects, object.Original()) })
	})
}

// isConsulted reports whether a deletion pass decides anything by what a read has fetched.
func isConsulted(graph *paths.Graph, read *flow.Effect) bool {
	return slices.ContainsFunc(graph.Events(), func(test *paths.Event) bool {
		return test.Kind == paths.Branched && slices.ContainsFunc(test.Condition().Origins(), func(origin *flow.Object) bool {
			return slices.Contains(read.Objects, origin.Holder())
		})
	})
}

// hasOverride reports whether an annotation lets the user skip a call, and so free the object.
func hasOverride(graph *paths.Graph, call flow.Site) bool {
	return slices.ContainsFunc(graph.Events(), func(test *paths.Event) bool {
		return test.TestsOwn(framework.AnnotationsField) && !test.TestsError() && test.Guards(call) &&
			graph.Opposite(test) != nil && slices.ContainsFunc(graph.After(graph.Opposite(test), nil).Effects(), (*paths.Event).Releases)
	})
}

// advances reports whether an event may make the next pass go another way.
func advances(graph *paths.Graph, event *paths.Event) bool {
	if event.Kind == paths.Unfollowed || event.Did(flow.CallsOutOfView) || event.ChangesOthers() && event.Effect.Op != framework.Delete {
		return true
	}
	if !event.EditsOwn() || flow.Overlap(event.Effect.Path, framework.StatusField+"."+framework.ConditionsField) {
		return false
	}
	return slices.ContainsFunc(graph.Events(), func(test *paths.Event) bool { return test.TestsOwn(event.Effect.Path) })
}

// reachedBy returns the places of the remote calls of a graph, and of the calls that lead to them.
func reachedBy(graph *paths.Graph) map[source.Position]bool {
	reached := map[source.Position]bool{}
	for _, event := range graph.Events() {
		if event.Did(flow.Remote) {
			for site := range event.Stack() {
				reached[site.Position()] = true
			}
		}
	}
	return reached
}
