package stuckfinalizer

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

func checkNotFound(c *rule.ModelContext, pass *model.Reconcile) []report.Finding {
	var findings []report.Finding
	var live map[source.Position]bool
	for _, event := range pass.Deleting.Events() {
		if event.Kind != paths.Failed || event.Reason != framework.NotFound || !canStayMissing(pass, event.Effect) ||
			!mayBlock(pass, event) || readsCredentials(pass, event.Effect) {
			continue
		}
		stuck := follow(pass, event.Effect)
		if stuck == nil || stuck.needed && stuck.waits {
			continue
		}
		if live == nil {
			live = reachedBy(pass.NotDeleting)
		}
		// A helper that the live path shares is right to report NotFound; its caller has to change.
		site, forDeletion := event.Site, false
		for call := range event.Stack() {
			if forDeletion = !live[call.Position()]; forDeletion {
				site = call
				break
			}
		}
		kind := event.Effect.Kinds()[0]
		if !forDeletion && (stuck.needed || isConsulted(pass.Deleting, event.Effect)) || stuck.needed && hasOverride(pass.Deleting, event.Site) {
			// Without it the deletion cannot be done properly, and holding on is a fair choice.
			continue
		}
		at, ok := pass.Place(site)
		if !ok || c.IsDistant(site) {
			continue
		}
		remedy := "treat NotFound as done"
		if event.Effect.Op == framework.Get {
			remedy = "go on to remove the finalizer on NotFound"
		}
		finding := report.Finding{At: at, Cause: site.Position(), Message: fmt.Sprintf(
			"once the %s is gone, NotFound from %s ends every pass before the finalizer is removed, so %s is never deleted; %s",
			kind.Name(), model.CallName(site), pass.Subject(), remedy)}
		finding.Add(event, "%s fails for as long as the %s is missing", model.Describe(event.Effect), kind.Name())
		if call, ok := event.In(stuck.release.Frame); ok {
			finding.Add(call, "the pass gets no further than this call")
		}
		finding.Add(stuck.release, "the finalizer is removed only here")
		if event.Effect.Op == framework.Delete && event.Position() == at && stuck.returned {
			finding.Fixes = ignoreNotFound(c.Pass, event.Effect)
		}
		findings = append(findings, finding)
	}
	return findings
}

// canStayMissing reports whether a call names another object in a way that the next pass will repeat.
// What was listed or fetched a moment ago is missing only by a race, and owners outlive what they own.
func canStayMissing(pass *model.Reconcile, call *flow.Effect) bool {
	kinds := call.Kinds()
	if call.Op != framework.Get && call.Op != framework.Delete || call.Own || len(kinds) != 1 ||
		framework.SameKind(kinds[0], pass.Primary) || call.Name() != "Get" && call.Name() != "Delete" {
		return false
	}
	if call.Op == framework.Delete && slices.ContainsFunc(call.Objects, func(object *flow.Object) bool {
		return object.API.Read != nil && object.API.Read.Op == framework.List
	}) {
		return false
	}
	world, key := pass.Run.World(), call.Argument(call.Key)
	origins := slices.Concat(key.Origins(), world.Field(key, framework.NameField).Origins())
	if call.Op == framework.Delete {
		for _, object := range call.Objects {
			origins = append(origins, world.MetaField(object, framework.NameField).Origins()...)
		}
	}
	if inLoop(call.Site) && !slices.ContainsFunc(origins, func(origin *flow.Object) bool { return origin.Holder() != nil && origin.Holder().API.Own }) {
		// A list of names that is not the object's own may be shorter next time.
		return false
	}
	return !slices.ContainsFunc(origins, func(origin *flow.Object) bool {
		holder := origin.Holder()
		return holder != nil && (flow.PartOf(origin.Path()) == flow.Owners || holder.API.Read != nil && holder.API.Read.Op == framework.List)
	})
}

// mayBlock spares most calls the search of follow: a release can come after the call's success,
// and neither a release nor progress after its NotFound.
func mayBlock(pass *model.Reconcile, missing *paths.Event) bool {
	graph := pass.Deleting
	found := graph.Opposite(missing)
	if found == nil || !graph.IsFaultFree(missing) ||
		pass.Framework != framework.Knative && !slices.ContainsFunc(graph.After(found, nil).Effects(), (*paths.Event).Releases) {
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
func readsCredentials(pass *model.Reconcile, call *flow.Effect) bool {
	return call.Op == framework.Get && call.Kinds()[0].Facts().Has(framework.HoldsCredentials) && !slices.ContainsFunc(pass.Run.Effects, func(write *flow.Effect) bool {
		return write.Op.IsWrite() && slices.ContainsFunc(write.Objects, func(object *flow.Object) bool { return slices.Contains(call.Objects, object.Original()) })
	})
}

// blockage is what a lasting NotFound keeps the pass from.
type blockage struct {
	release *paths.Event
	// needed says that a call to another system, or out of view, can follow the blocked call.
	needed bool
	// returned says that the error itself leaves the function that makes the call.
	returned bool
	// waits says that NotFound is always answered with a requeue and no error, so the author expects the object back.
	waits bool
}

// attempt is a deletion pass, with how the call in question has gone.
type attempt struct {
	// seen says that the pass has already found an object of the call's kind.
	seen                              bool
	missing, found, outside, returned bool
	release                           *paths.Event
	// moved says that the pass did something after NotFound that may let a later one through.
	moved bool
}

// follow returns nil unless the call's success leads to the release, and its NotFound never does.
func follow(pass *model.Reconcile, call *flow.Effect) *blockage {
	kind := call.Kinds()[0]
	ends := paths.Trace(pass.Deleting, attempt{}, func(a attempt, event *paths.Event, next func(attempt)) {
		switch {
		case event.Effect == call && event.Kind == paths.Failed && event.Reason == framework.NotFound:
			if a.seen || a.release != nil {
				return
			}
			a = attempt{missing: true}
		case event.IsGone(), event.Kind == paths.Failed && event.Reason != framework.NotFound:
			return
		case a.release != nil:
		case event.Releases():
			a.release = event
		case a.missing:
			a.moved = a.moved || advances(pass.Deleting, event)
			a.returned = a.returned || event.Kind == paths.Returned && event.Frame == call.Frame && event.Carries
		case event.Effect == call:
			a.found = true
		case a.found:
			a.outside = a.outside || event.Did(flow.MutatesOutside|flow.ReadsOutside|flow.CallsOutOfView)
		case event.Did(flow.Reads | flow.Writes):
			a.seen = a.seen || slices.ContainsFunc(event.Effect.Kinds(), func(other framework.Kind) bool { return framework.SameKind(kind, other) })
		}
		next(a)
	})
	stuck, isMissing := &blockage{waits: true}, false
	for _, end := range ends {
		a := end.State
		if pass.Framework == framework.Knative && end.Return.Error == paths.No {
			a.release = end.Return
		}
		switch {
		case a.missing && (a.release != nil || a.moved):
			return nil
		case a.missing:
			isMissing, stuck.returned = true, stuck.returned || a.returned
			stuck.waits = stuck.waits && end.Return.Error == paths.No && end.Return.Retry != paths.NoRetry
		case a.found:
			stuck.release, stuck.needed = cmp.Or(stuck.release, a.release), stuck.needed || a.outside
		}
	}
	if !isMissing || stuck.release == nil {
		return nil
	}
	return stuck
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
