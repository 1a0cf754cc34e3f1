// Package deadwatch reports predicates and handlers that drop the events which their controller needs.
package deadwatch

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

//go:embed doc.md
var doc string

const (
	generation  = "generation"
	creates     = "creates"
	sameObject  = "sameobject"
	cleanup     = "cleanup"
	deletes     = "deletes"
	polled      = "polled"
	seldom      = "seldom"
	opposed     = "opposed"
	blind       = "blind"
	terminating = "terminating"
	idle        = "idle"
	index       = "index"
	mistyped    = "mistyped"
	silenced    = "silenced"
	partial     = "partial"
	inverted    = "inverted"
	namespace   = "namespace"
	primary     = "primary"
)

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{
	Name: "deadwatch", Severity: rule.Error, Doc: doc, Check: check,
	Forms: []rule.Form{
		{Name: generation, Off: true, Summary: "A generation test is applied to a kind with no generation, or to one whose status the pass reads."},
		{Name: creates, Summary: "The predicate drops every create event of the reconciled kind."},
		{Name: sameObject, Summary: "An update predicate or handler compares one object of the event with itself."},
		{Name: cleanup, Summary: "The watch drops every delete event of the reconciled kind, and the pass cleans up only once its object is gone."},
		{Name: deletes, Off: true, Summary: "The watch drops every delete event of a child that the pass would make again."},
		{Name: polled, Off: true, Summary: "A generation test drops a status that the pass reads, and polls only until it has finished."},
		{Name: seldom, Off: true, Summary: "A generation test drops an update that the pass needs, and a finished pass asks for another only after more than five minutes, or only for some objects."},
		{Name: opposed, Off: true, Summary: "A generation test drops the only updates that another predicate of the watch lets through."},
		{Name: blind, Off: true, Summary: "A watch has a generation test of its own, and its kind has no generation."},
		{Name: terminating, Off: true, Summary: "The watch drops the update that starts a deletion, and the pass has a finalizer."},
		{Name: idle, Off: true, Summary: "An update handler or a predicate looks at the update and lets no change of the content through, and the pass reads that kind."},
		{Name: index, Off: true, Summary: "A map function asks an index of names for a namespace and a name, or the other way round."},
		{Name: mistyped, Off: true, Summary: "A handler or a predicate takes the objects of its watch for another kind, so that their changes are missed."},
		{Name: silenced, Off: true, Summary: "A filter for all watches lets the reconciled kind through, and no update of another that has a watch for them."},
		{Name: partial, Off: true, Summary: "The watch compares some fields of the reconciled kind's spec, and the pass reads others too."},
		{Name: inverted, Off: true, Summary: "A generation test is the wrong way round, and drops the edits of the reconciled kind's spec."},
		{Name: namespace, Off: true, Summary: "A map function leaves the namespace out of its requests, and the reconciled kind has one."},
		{Name: primary, Off: true, Summary: "The controller has watches, but none on the kind that it reconciles."},
	},
})

func check(c *rule.Context) {
	c.EachReconcile(func(r *query.Reconcile) {
		if dropped := r.DroppedCreates; dropped != nil {
			c.ReportIf(dropped.IsMissed, report.Finding{Form: creates, At: dropped.At, Controller: r.Controller, Message: fmt.Sprintf(
				"the predicate drops every create event of %s, which is also how those that exist arrive after a restart, so their pending work waits for an unrelated update; let create events through",
				r.Primary.Plural())})
		}
		for _, dropped := range r.DroppedDeletes {
			checkDeletes(c, r, dropped)
		}
		checkMissedUpdates(c, r)
		checkDeadHandlers(c, r)
		for _, test := range r.GenerationTests {
			checkGenerationTest(c, r, test)
		}
	})
	for _, comparison := range c.SelfComparisons() {
		used, unused := "old", "new"
		if comparison.UsesNew {
			used, unused = unused, used
		}
		finding := report.Finding{Form: sameObject, At: comparison.At, Message: fmt.Sprintf(
			"compares the update's %s object with itself, so it never sees a change; take one side from the %s object", used, unused)}
		finding.Add(comparison.Comparison, "both sides come from the %s object", used)
		c.Report(finding)
	}
}

func checkDeletes(c *rule.Context, r *query.Reconcile, dropped query.DroppedDelete) {
	form, loss := deletes, "one that is deleted is not made again until an unrelated event"
	if dropped.IsOwn {
		form, loss = cleanup, "the cleanup after one never runs"
	}
	c.ReportIf(dropped.Wakes.Not(), report.Finding{Form: form, At: dropped.At, Controller: r.Controller, Trace: dropped.Trace, Message: fmt.Sprintf(
		"this drops every delete event of %s, so %s; let delete events through", dropped.Kind.Plural(), loss)})
}

func checkMissedUpdates(c *rule.Context, r *query.Reconcile) {
	if missed := r.MissedDeletion; missed != nil {
		c.ReportIf(missed.Wakes.Not(), report.Finding{Form: terminating, At: missed.At, Controller: r.Controller, Trace: missed.Trace, Message: fmt.Sprintf(
			"this drops the update that sets the deletion timestamp, and no delete event comes while a finalizer is on, so %s stays terminating until an unrelated event; let that update through", r.Subject)})
	}
	if missed := r.UnwatchedPrimary; missed != nil {
		c.ReportIf(missed.Wakes.Not(), report.Finding{Form: primary, At: missed.At, Controller: r.Controller, Trace: missed.Trace, Message: fmt.Sprintf(
			"this controller reconciles %s but watches only other kinds, so one that is created or edited gets no pass until an unrelated event; watch %[1]s too", missed.Kind.Plural())})
	}
	if missed := r.OverlookedFields; missed != nil {
		c.ReportIf(missed.Wakes.Not(), report.Finding{Form: partial, At: missed.At, Controller: r.Controller, Trace: missed.Trace, Message: fmt.Sprintf(
			"this passes an update of %s only for some fields of the spec, although the pass reads %s too, so such an edit has no effect until an unrelated event; compare the generations",
			r.Subject, report.Enumerate(missed.Fields))})
	}
	for _, missed := range r.IdleHandlers {
		c.ReportIf(missed.Wakes.Not(), report.Finding{Form: idle, At: missed.At, Controller: r.Controller, Trace: missed.Trace, Message: fmt.Sprintf(
			"the update handler of %s never enqueues, although the pass reads them, so a change to one has no effect until an unrelated event; enqueue as the create handler does", missed.Kind.Plural())})
	}
	for _, missed := range r.IdlePredicates {
		c.ReportIf(missed.Wakes.Not(), report.Finding{Form: idle, At: missed.At, Controller: r.Controller, Trace: missed.Trace, Message: fmt.Sprintf(
			"the predicate passes no change to the spec or the status of %s, although the pass reads their status, so %s misses it until an unrelated event; let those updates through", missed.Kind.Plural(), r.Subject)})
	}
}

func checkDeadHandlers(c *rule.Context, r *query.Reconcile) {
	for _, watch := range r.MistypedWatches {
		c.Report(report.Finding{Form: mistyped, At: watch.At, Controller: r.Controller, Trace: watch.Trace, Message: fmt.Sprintf(
			"this watch is on %s, but its %s goes on only with %s, so it misses their changes; give it the %[2]s that is meant for this kind", watch.Kind.Plural(), watch.Culprit, watch.Expected.Plural())})
	}
	for _, watch := range r.BareKeys {
		c.Report(report.Finding{Form: namespace, At: watch.At, Controller: r.Controller, Trace: watch.Trace, Message: fmt.Sprintf(
			"the map function of this watch on %s makes requests with no namespace, so they name no %s; give each the namespace of its object", watch.Kind.Plural(), r.Primary.Name())})
	}
	if test := r.InvertedTest; test != nil {
		c.ReportIf(test.Wakes.Not(), report.Finding{Form: inverted, At: test.At, Controller: r.Controller, Trace: test.Trace, Message: fmt.Sprintf(
			"this predicate drops the updates of %s that change the generation, and admits others, so an edit of the spec has no effect until an unrelated event; turn the test round", test.Kind.Plural())})
	}
	for _, watch := range r.SilencedWatches {
		dropped := "each update"
		if watch.DropsCreations {
			dropped = "each creation and update"
		}
		c.Report(report.Finding{Form: silenced, At: watch.At, Subject: watch.Kind.Name(), Controller: r.Controller, Trace: watch.Trace, Message: fmt.Sprintf(
			"this filter applies to every watch, and drops %s of %s; put it on the watch of %s alone", dropped, watch.Kind.Plural(), r.Primary.Plural())})
	}
	for _, search := range r.FruitlessSearches {
		checkSearch(c, r, search)
	}
}

func checkSearch(c *rule.Context, r *query.Reconcile, search query.FruitlessSearch) {
	asked, stored := "namespace/name", "a bare name"
	if search.AsksForBareName {
		asked, stored = stored, asked
	}
	c.Report(report.Finding{Form: index, At: search.At, Controller: r.Controller, Trace: search.Trace, Message: fmt.Sprintf(
		"asks the index for %s, but each key in it is %s, so the watch on %s never finds anything to enqueue; build both keys alike, or ask the index that is meant for this kind",
		asked, stored, search.Kind.Plural())})
}

// checkGenerationTest reports the worst that a test is known to lose.
func checkGenerationTest(c *rule.Context, r *query.Reconcile, test *query.GenerationTest) {
	drops := map[string][]query.DroppedUpdate{}
	for _, update := range test.Drops {
		form := generation
		if update.HasTimer() {
			form = seldom
		} else if update.IsPolled {
			form = polled
		}
		drops[form] = append(drops[form], update)
	}
	for _, form := range []string{generation, polled, seldom} {
		if reportDrops(c, r, test, form, drops[form]) {
			return
		}
	}
	if other := test.Opposes; other != nil {
		finding := report.Finding{Form: opposed, At: test.At, Controller: r.Controller, Message: fmt.Sprintf(
			"the generation test drops the changes to the %s of %s that another predicate of the watch looks for, and an update has to pass both; join them with predicate.Or, or take the test off this watch",
			other.Part, other.Kind.Plural())}
		finding.Add(other.At, "this predicate passes no change of the spec")
		c.Report(finding)
	}
	if test.Blinds == "" {
		return
	}
	c.Report(report.Finding{Form: blind, At: test.At, Controller: r.Controller, Message: fmt.Sprintf(
		"%s have no generation, so this test passes none of their updates and the watch reports only that one is made or deleted; remove it from this watch",
		test.Blinds.Plural())})
}

// reportDrops returns whether one of the updates is certainly missed.
func reportDrops(c *rule.Context, r *query.Reconcile, test *query.GenerationTest, form string, updates []query.DroppedUpdate) bool {
	finding := report.Finding{Form: form, At: test.At, Controller: r.Controller}
	isMissed, isOnlyForOthers := query.Answer{Truth: query.No}, test.IsShared
	var unversioned, observed, dropped []string
	for _, update := range updates {
		if isMissed = isMissed.Or(update.Wakes.Not()); update.Wakes.Truth != query.No {
			continue
		}
		isOnlyForOthers = isOnlyForOthers && update.Kind != r.Primary
		if update.Field == "" {
			unversioned = append(unversioned, update.Kind.Plural())
			finding.Add(update.UsedAt, "the pass reads or maintains the %s here", update.Kind.Name())
		} else {
			observed = append(observed, update.Kind.Plural())
			finding.Add(update.UsedAt, "the pass depends on the %s's %s here", update.Kind.Name(), update.Field)
		}
	}
	if len(unversioned) > 0 {
		dropped = append(dropped, "changes to "+report.Enumerate(unversioned)+", which have no generation")
	}
	if len(observed) > 0 {
		dropped = append(dropped, "changes to the status of "+report.Enumerate(observed)+", which the pass reads")
	}
	remedy := "remove it from this watch"
	if isOnlyForOthers {
		remedy = "put it on the watch of " + r.Primary.Plural() + " alone"
	}
	missed := "so " + r.Subject + " misses them until an unrelated event"
	if form == polled {
		missed = "so " + r.Subject + " misses those that come after its last poll until an unrelated event"
	} else if form == seldom && len(updates) > 0 {
		ending, until := updates[0].Words()
		missed = fmt.Sprintf("and a finished pass %s, so %s misses them until %s", ending, r.Subject, until)
	}
	finding.Message = fmt.Sprintf("the generation test drops %s, %s; %s", strings.Join(dropped, ", and "), missed, remedy)
	c.ReportIf(isMissed, finding)
	return isMissed.Truth == query.Yes
}
