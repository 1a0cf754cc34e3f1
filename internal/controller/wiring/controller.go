// Package wiring finds controllers: their entry points, queues and watches.
// It links by value, never by name.
package wiring

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Controller is one queue of keys with what fills it and what drains it.
type Controller struct {
	Framework framework.Framework
	// Name is the name that the wiring gives it, if any.
	Name string
	// Site is the call that completes the wiring or starts the worker. It is not valid if
	// the controller is known only by its reconcile function.
	Site    flow.Site
	Entries []Entry
	Primary framework.Kind
	Watches []*Watch
	// Queue is the work queue, or what stands for it, of a controller fed by informers.
	Queue *flow.Value
	// Manager is the manager that it was added to.
	Manager *flow.Value
	// Periods lists the resyncs and the timers that bring its keys back.
	Periods []digest.Period
	Gaps    []digest.Gap
	// MaySetLimiter says that its options may replace the framework's rate limiter.
	MaySetLimiter bool
	// LacksWork marks a worker whose sync function is not known.
	LacksWork bool

	// handles holds the builder and the controller objects, through which watches are added.
	handles []*flow.Object
}

// Entry is a function that the framework calls.
type Entry struct {
	flow.Callable
	framework.Entry
	// Args is set where the arguments come from the wiring, as those of a worker do.
	Args []*flow.Value
}

// WatchRole is how a watch relates to the reconciled kind.
type WatchRole string

const (
	Primary WatchRole = "for"
	Owned   WatchRole = "owns"
	Related WatchRole = "watches"
	// Other is a source of no kind, such as a channel or another controller's code.
	Other WatchRole = "source"
)

// Watch is one source of events.
type Watch struct {
	flow.Site
	Kind framework.Kind
	Role WatchRole
	// MetadataOnly watches cache no spec or status. EveryOwner ones follow any owner reference.
	MetadataOnly, EveryOwner bool
	// OwnerKind is the kind whose references a handler is told to follow.
	OwnerKind framework.Kind
	// EnqueuesOwnName says that the key is the name of the event's object, whatever its kind.
	EnqueuesOwnName bool
	// Untyped watches are on unstructured objects or on bare metadata, whatever their Kind.
	Untyped bool
	// Filters holds the predicates, which must all pass.
	Filters []Filter
	// Handler is nil where the framework enqueues every event that passes.
	Handler *flow.Object
	// Informer is the informer that a handler was added to.
	Informer *flow.Value
	// Resync is the period of its informer, whether or not the handler lets a resync through.
	Resync digest.Interval
	// IsLate marks a watch that a pass adds. HasKnownSender marks a source of no kind that is code in view.
	IsLate, HasKnownSender bool

	queue     *flow.Value
	evaluator *evaluator
	answers   map[admission]paths.Certainty
	mapper    *mapper
}

// Filter is a predicate with the call that applies it.
type Filter struct {
	flow.Site
	Predicate *flow.Object
	// Shared filters apply to all the watches of a builder.
	Shared bool
}

// KnowsAllWakeups reports whether every source of keys is a watch on a known kind.
func (c *Controller) KnowsAllWakeups() bool {
	return len(c.Gaps) == 0 && !c.IsPeriodic() && len(c.Watches) > 0 &&
		!slices.ContainsFunc(c.Watches, func(w *Watch) bool { return w.Role == Other })
}

// WatchesOn lists the watches on any version of a kind.
func (c *Controller) WatchesOn(kind framework.Kind) []*Watch {
	var watches []*Watch
	for _, watch := range c.Watches {
		if framework.SameKind(watch.Kind, kind) {
			watches = append(watches, watch)
		}
	}
	return watches
}

// Admits says whether some watch on kind lets a change through.
func (c *Controller) Admits(kind framework.Kind, change Change) paths.Certainty {
	return c.strongest(kind, change, (*Watch).Admits)
}

// AdmitsOwn is Admits for the object that is being reconciled.
func (c *Controller) AdmitsOwn(change Change) paths.Certainty {
	return c.strongest(c.Primary, change, (*Watch).AdmitsAgain)
}

func (c *Controller) strongest(kind framework.Kind, change Change, admits func(*Watch, Change) paths.Certainty) paths.Certainty {
	answer := paths.No
	for _, watch := range c.WatchesOn(kind) {
		answer = max(answer, admits(watch, change))
	}
	return answer
}

// AddGap records something that could not be resolved.
func (c *Controller) AddGap(at source.Position, reason string) {
	c.addGap(digest.Gap{At: at, Reason: reason})
}

func (c *Controller) addGap(gap digest.Gap) {
	if !slices.Contains(c.Gaps, gap) {
		c.Gaps = append(c.Gaps, gap)
	}
}

// leaveToImporters records that the controller has no wiring in view at all.
func (c *Controller) leaveToImporters(at source.Position, reason string) {
	c.Gaps = append(c.Gaps, digest.Gap{At: at, Reason: reason, IsLeftToImporters: true})
}

// IsPeriodic reports whether a timer of the framework's or of the project's own brings every key back.
func (c *Controller) IsPeriodic() bool {
	return slices.ContainsFunc(c.Periods, func(period digest.Period) bool { return period.Source != digest.Resync })
}

func (c *Controller) addWatch(watch *Watch) {
	if watch.Role != Other && !framework.IsKnown(watch.Kind) {
		c.addGap(digest.Gap{At: watch.Position(), Reason: "the kind of this watch is chosen at run time", LacksOnlyKind: true})
	}
	if !slices.ContainsFunc(c.Watches, func(w *Watch) bool {
		return w.Kind == watch.Kind && w.Role == watch.Role && w.Handler == watch.Handler && w.Position() == watch.Position()
	}) {
		c.Watches = append(c.Watches, watch)
	}
}
