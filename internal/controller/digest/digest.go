// Package digest describes controllers as plain data, for importers and for the map.
package digest

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Controller is a reconcile function with what wakes it and what it does.
type Controller struct {
	// ID is the same in every package that sees this controller.
	ID        string
	Name      string
	Package   string
	Framework string
	// Reconcile is the function that does the work, and ReconcileAt its place.
	Reconcile   string
	ReconcileAt source.Position
	// Primary is the kind that it reconciles, if known.
	Primary   framework.Kind
	Watches   []Watch
	Accesses  []Access
	Externals []External
	// Adopts lists the kinds that it gives an owner. WritesBlindly says that it may store objects of kinds which are not seen.
	Adopts        []framework.Kind
	WritesBlindly bool
	// BlindCalls lists its calls on the project's own interfaces that have no implementation in view.
	BlindCalls []BlindCall
	Timers     []Timer
	Periods    []Period
	// Requeues is apart from Periods, since it does nothing for a pass that stops early.
	Requeues []Period
	// Reads and Writes hold what bears on its cache.
	Reads  []Read
	Writes []Write
	// WriteRequests holds its writes of other modules' kinds, which start informers where the client reads its own writes.
	WriteRequests []Read
	// OthersReads holds the reads that may be cached, of objects that are not known to be its own.
	OthersReads []Read
	// Gaps is empty when the controller is fully resolved.
	Gaps []Gap
	// Wiring holds the calls that set it up, innermost first, by which an importer knows it again.
	Wiring []source.Position
	// Delegates holds the places of the other packages' reconcile functions that its own calls.
	Delegates []source.Position
	// Partial marks a generic worker or wrapper, or one task of a larger controller.
	Partial bool
	// Worker is the function that takes its keys from the queue, if it has one. LacksWork says that the function which that hands them to is not known.
	Worker    string
	LacksWork bool
}

// Resolved reports whether the entry point and every watch are known.
func (c *Controller) Resolved() bool { return len(c.Gaps) == 0 }

// IsWiredBy reports whether a stack of wiring calls ends in those of the controller.
func (c *Controller) IsWiredBy(stack []source.Position) bool {
	return len(c.Wiring) > 0 && len(c.Wiring) <= len(stack) && slices.Equal(c.Wiring, stack[:len(c.Wiring)])
}

// UnknownSource returns some wiring in view that may bring a key back for any reason.
func (c *Controller) UnknownSource() (at source.Position, reason string, ok bool) {
	for _, gap := range c.Gaps {
		if !gap.IsLeftToImporters && !gap.LacksOnlyKind {
			return gap.At, gap.Reason, true
		}
	}
	for _, watch := range c.Watches {
		if watch.HasUnknownSender {
			return watch.At, "this source may send the key at any time", true
		}
	}
	return at, "", false
}

// Watch is one source of events.
type Watch struct {
	// Kind is empty for a source of no kind, such as a channel.
	Kind framework.Kind
	// Role is "for", "owns", "watches" or "source".
	Role   string
	At     source.Position
	Admits []Admission
	// HasUnknownSender marks a source of no kind that code out of view may feed.
	HasUnknownSender bool
	// Unevaluated names the predicates and the handler that could not be evaluated.
	Unevaluated []string
	// Selector describes what narrows the cache for this kind; empty if nothing is known to.
	Selector     string
	MetadataOnly bool
	// IsIdle marks a watch by owner on a kind that no controller in view makes or changes. Only the map sets it.
	IsIdle bool
	// CoveredBy is the place of another watch that enqueues all that this one does.
	CoveredBy source.Position
	Interest  Interest
}

// Interest says which objects a watch is after.
type Interest struct {
	// Place is the call that leads to the watch in the package that described it.
	Place Place
	// Foreign says that another module defines the kind.
	Foreign bool
	// Unowned says that it is after objects that others make: those that are reconciled or referred to.
	Unowned bool
	// OtherCache says that its events do not come from the manager's cache.
	OtherCache bool
	// TestsLabels says that a predicate looks at labels. Required is what the predicates are known to ask.
	TestsLabels bool
	Required    Selector
	Picks       Picking
}

// Picking is how a watch's predicates, its handler or the pass drop the objects that are nothing to it.
type Picking struct {
	// ByName says that it drops all but those with some fixed names.
	ByName bool
	// Names lists those names, with an empty one for any that is not a constant.
	Names []string
	// ByValue says that it drops those which lack some value of a label, and ByLabels those which lack all of these keys.
	ByValue  bool
	ByLabels []string
}

// IsZero reports whether nothing is picked.
func (p Picking) IsZero() bool { return !p.ByName && !p.ByValue && len(p.ByLabels) == 0 }

// RulesOut reports whether an object of this name is certainly not among those picked.
func (p Picking) RulesOut(name string) bool {
	isOnlyByName := p.ByName && !p.ByValue && len(p.ByLabels) == 0
	return isOnlyByName && !slices.Contains(p.Names, name) && !slices.Contains(p.Names, "")
}

// Admission says whether a watch lets one change through.
type Admission struct {
	// Change is "create", "delete", "spec", "status", "finalizers", "labels", "annotations" or "resync".
	Change string
	// Answer is "yes", "no" or "unknown".
	Answer string
}

// Access is a read or a write of a kind.
type Access struct {
	Kind framework.Kind
	// Verb is "get", "list", "create", "update", "patch", "status" or "delete".
	Verb string
	At   source.Position
}

// External is a call that leaves the cluster.
type External struct {
	Name    string
	Mutates bool
	At      source.Position
}

// BlindCall is a call of a method whose body only an importer can know.
type BlindCall struct {
	At   source.Position
	Name string
	// Methods holds the keys of the interface's methods.
	Methods []string
	// IsTakenForRemote says that the call has been judged as a remote one, by its signature.
	IsTakenForRemote bool
}

// Timer is a delayed requeue.
type Timer struct {
	// Delay is a duration such as "30s", or empty if it is computed.
	Delay string
	At    source.Position
}

// Gap is something that the model could not resolve.
type Gap struct {
	At     source.Position
	Reason string
	// IsLeftToImporters says that there is no wiring in view at all, as against some that is not understood.
	IsLeftToImporters bool
	// LacksOnlyKind says that a watch is known but for its kind. It may announce anything, but no failure is an event.
	LacksOnlyKind bool
}
