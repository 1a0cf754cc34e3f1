package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// whose says which object of its kind a read names.
type whose uint8

const (
	// anybodys may be a child of the reconciled object, or not.
	anybodys whose = iota
	itself
	aChild
	// anUnnamedChild is one whose name no spec gives.
	anUnnamedChild
	// aUsers is named in a spec, and the pass neither makes nor adopts it.
	aUsers
	// anothers is named unlike all that the pass makes of its kind, or is one that was made for some other key.
	anothers
	// anyOfAll is a member of a list that nothing narrows.
	anyOfAll
)

// awaited is a change to one object.
type awaited struct {
	kind   framework.Kind
	change wiring.Change
	whose  whose
	// name is that of another object, if it is a constant.
	name string
}

// isStranger reports whether the object is neither the reconciled one nor its child.
func (a awaited) isStranger() bool { return a.whose == aUsers || a.whose == anothers }

// isAnother reports whether the object is certainly not the reconciled one.
func (a awaited) isAnother() bool { return a.isStranger() || a.whose == anUnnamedChild }

func (a awaited) isAdmittedBy(watch *wiring.Watch) Truth {
	if a.whose == itself {
		return watch.AdmitsAgain(a.change).Truth()
	}
	return watch.Admits(a.change).Truth()
}

// announces says whether a watch reports what is awaited, and enqueues this key for it.
func (r *review) announces(need Need) Answer {
	isOwnOnly := !slices.ContainsFunc(need.changes, func(a awaited) bool { return a.whose != itself })
	if len(need.changes) == 0 && !need.isOutside {
		return Answer{Truth: No}
	}
	announced, controllers := Answer{Truth: No}, []*wiring.Controller{r.model.Controller}
	if len(r.model.Watches) == 0 {
		return answer(Unknown, r.model.Work.Func.At, "its watches are not in view")
	}
	if need.isOutside || !isOwnOnly {
		controllers, announced = r.feeders()
	}
	for _, change := range need.changes {
		for _, c := range controllers {
			announced = announced.Or(r.watchAnswer(watchQuestion{c, change}))
		}
	}
	return announced
}

// feeders lists the controller, the workers that do the same work from another queue, and those that add keys
// to any of these. The answer is no if their watches on known kinds are all that can wake it.
func (r *review) feeders() ([]*wiring.Controller, Answer) {
	feeders := []*wiring.Controller{r.model.Controller}
	for _, other := range r.pkg.Reconciles {
		if r.isTwin(other) && len(other.Watches) > 0 && !slices.Contains(feeders, other.Controller) {
			feeders = append(feeders, other.Controller)
		}
	}
	for i := 0; i < len(feeders); i++ {
		c := feeders[i]
		if i > 0 && (len(c.Gaps) > 0 || c.IsPeriodic() || len(c.Watches) == 0) {
			return feeders, answer(Unknown, c.Entries[0].Func.At, "this worker adds keys too, and not all that wakes it is known")
		}
		for _, watch := range c.Watches {
			if watch.Role != wiring.Other {
				continue
			}
			at := slices.IndexFunc(r.pkg.Reconciles, func(other *model.Reconcile) bool {
				_, inside := watch.In(other.Run.Root)
				return inside && other.Controller != c && other.Queue != nil && (other.Run == r.model.Run || len(other.Run.Timers) == 0)
			})
			if at < 0 {
				return feeders, answer(Unknown, watch, "this may add the key when the wait is over")
			}
			if feeder := r.pkg.Reconciles[at].Controller; !slices.Contains(feeders, feeder) {
				feeders = append(feeders, feeder)
			}
		}
	}
	return feeders, Answer{Truth: No}
}

// isTwin reports whether another worker calls the same method of the same controller, for the same kind.
func (r *review) isTwin(other *model.Reconcile) bool {
	work := r.model.Work
	isSameWork := r.model.Queue != nil && other.Work.Func == work.Func && framework.IsKnown(other.Primary) && other.Primary == r.model.Primary
	return isSameWork && work.Func.Receiver != "" && other.Work.Value(0).Meets(work.Value(0))
}

// watchQuestion asks the watches of one controller about one change.
type watchQuestion struct {
	controller *wiring.Controller
	awaited
}

func (r *review) watchAnswer(q watchQuestion) Answer {
	known := r.announcements.get(q, func() Answer { return r.askWatches(q) })
	known.Why = slices.Clip(known.Why)
	return known
}

func (r *review) askWatches(q watchQuestion) Answer {
	c, a := q.controller, q.awaited
	if len(c.Watches) == 0 {
		return answer(Unknown, r.model.Work.Func.At, "no watch of this controller is in view")
	}
	if a.whose != itself && !a.isAnother() && framework.SameKind(a.kind, r.model.Primary) {
		return answer(Unknown, c.Watches[0], "the awaited %s may be the reconciled one", a.kind.Name())
	}
	announced := Answer{Truth: No}
	for _, watch := range c.Watches {
		if relays(watch, a) {
			announced = announced.Or(answer(Unknown, watch, "the watch on %s may relay the change to the %s", watch.Kind.Plural(), a.kind.Name()))
		}
	}
	watches := c.WatchesOn(a.kind)
	if len(watches) == 0 && c == r.model.Controller {
		return announced.Or(answer(No, c.Watches[0], "the controller's watches do not include %s", a.kind.Name()))
	}
	hasOtherKey := a.isStranger() || a.isAnother() && framework.SameKind(a.kind, r.model.Primary)
	for _, watch := range watches {
		switch admits := a.isAdmittedBy(watch); {
		case admits == No:
			announced = announced.Or(answer(No, watch.Dropper(a.change), "this drops the change"))
		case a.whose != itself && r.picksOthers(watch, q.name):
			announced = announced.Or(answer(No, watch, "this watch is only for %s of other names than %q", a.kind.Plural(), q.name))
		case watch.Role == wiring.Primary && hasOtherKey && c == r.model.Controller:
			announced = announced.Or(answer(No, watch, "this watch enqueues only the %s that has changed, not those that depend on it", a.kind.Name()))
		case watch.Role == wiring.Owned && (a.isStranger() || a.whose == anyOfAll):
			announced = announced.Or(answer(No, watch, "this watch reports only the %s that %s owns", a.kind.Plural(), r.model.Subject()))
		case watch.EnqueuesOwnName && a.whose == aUsers && c == r.model.Controller && r.ignoresStrangeKeys():
			announced = announced.Or(answer(No, watch, "this watch enqueues the name of the %s, not that of %s", a.kind.Name(), r.model.Subject()))
		case a.whose == anUnnamedChild && watch.FindsOnlyReferrers():
			announced = announced.Or(answer(No, watch, "this watch finds only the objects whose spec names the %s", a.kind.Name()))
		case admits == Unknown:
			announced = announced.Or(answer(Unknown, watch, "this watch may admit the change; its predicate or handler could not be decided"))
		default:
			announced = announced.Or(answer(Yes, watch, "the watch on %s admits the change", a.kind.Plural()))
		}
	}
	return announced
}

// ignoresStrangeKeys reports whether a pass does nothing remote for a key that names no object of the reconciled kind.
func (r *review) ignoresStrangeKeys() bool {
	return r.ignoresKeys.get(func() bool {
		isRemote := func(event *paths.Event) bool {
			return event.Kind == paths.Failed || event.Did(flow.Remote|flow.Enqueues|flow.CallsOutOfView)
		}
		ignores := true
		paths.TraceAmong(r.model.NotDeleting, isRemote, false, func(isGone bool, event *paths.Event, next func(bool)) {
			switch {
			case !isRemote(event):
				next(isGone)
			case isGone || !event.Effect.Own:
				ignores = false
			case event.IsGone():
				next(true)
			}
		})
		return ignores
	})
}

// relays reports whether a watch on a workload tells of its pods, or one on pods of their workload.
func relays(watch *wiring.Watch, a awaited) bool {
	switch {
	case a.kind.IsPod() && watch.Kind.Facts().Has(framework.RunsPods):
		return watch.Role == wiring.Owned && watch.Admits(wiring.Updated(flow.Status)) != paths.No
	case watch.Kind.IsPod() && a.kind.Facts().Has(framework.RunsPods):
		// A pod's owner is the workload, so only a handler of the project's own can lead to the key.
		return watch.Role == wiring.Related && watch.Admits(wiring.Deleted) != paths.No
	}
	return false
}

// whoseIs says which objects a read names, at the time of a change.
func (r *review) whoseIs(read *flow.Effect, change wiring.Change) whose {
	if read != nil && read.Op == framework.List && r.takesAll(read) {
		return anyOfAll
	}
	if read == nil || read.Op != framework.Get || len(read.Kinds()) != 1 {
		return anybodys
	}
	var named []string
	isNamedByOther, name := false, r.keyField(read, framework.NameField).Origins()
	for _, origin := range read.KeyOrigins {
		isNamespace := len(name) > 0 && !slices.Contains(name, origin)
		switch path := origin.Path(); {
		case origin.Source == flow.Request, isNamespace && !isOwnField(origin):
		case r.isOthersSpec(origin):
			isNamedByOther = true
		case !isOwnField(origin) || path == framework.NameField:
			return anybodys
		case flow.PartOf(path) == flow.Spec, r.isUsersNote(path):
			named = append(named, path)
		}
	}
	mayOwn := func(effect *flow.Effect) bool {
		// An object is adopted only once it is there.
		if adopts(effect) && change == wiring.Created {
			return false
		}
		return mayMake(effect, read.Kinds()[0]) && (isNamedByOther || r.mayName(effect, read, named))
	}
	if len(named) == 0 && !isNamedByOther || slices.ContainsFunc(r.model.Run.Effects, mayOwn) {
		return anybodys
	}
	return aUsers
}

// isUsersNote reports whether a field of the reconciled object is an annotation that the pass does not set.
func (r *review) isUsersNote(field string) bool {
	return flow.PartOf(field) == flow.Annotations && !slices.ContainsFunc(r.model.Run.Effects, func(edit *flow.Effect) bool {
		return edit.Action == flow.Edits && edit.Own && flow.Overlap(edit.Path, field)
	})
}

// isOthersSpec reports whether an origin is in the spec of a fetched object of a kind that the pass never writes.
func (r *review) isOthersSpec(origin *flow.Object) bool {
	holder := origin.Holder()
	if holder == nil || holder.API.Own || holder.API.Read == nil || origin.Part() != flow.Spec || !framework.IsKnown(holder.API.Kind) {
		return false
	}
	return !slices.ContainsFunc(r.model.Run.Effects, func(write *flow.Effect) bool {
		return write.Action&flow.Writes != 0 && mayActOn(write, holder.API.Kind)
	})
}

// takesAll reports whether a List has no selector, and the pass looks at nothing by which to pick among its items.
func (r *review) takesAll(list *flow.Effect) bool {
	return r.unnarrowed.get(list, func() bool {
		options := list.Args[len(list.Args)-1]
		hasNoOptions := list.Arg != framework.None && !options.Open && len(r.model.Run.World().Elements(options).Objects()) == 0
		return hasNoOptions && !r.picksAmong(list)
	})
}

// picksAmong reports whether the pass may test more of a List's items than their status.
func (r *review) picksAmong(list *flow.Effect) bool {
	picks := func(origin *flow.Object) bool {
		holder := origin.Holder()
		return origin.IsOverflow() || holder != nil && holder.API.Read == list && origin.Part() != flow.Status && origin.Path() != framework.ItemsField
	}
	for test := range r.model.Run.Root.Sites(ir.If) {
		if slices.ContainsFunc(test.Operand(0).Origins(), picks) {
			return true
		}
	}
	return false
}

// mayMake reports whether an effect may make, or adopt, an object of a kind.
func mayMake(effect *flow.Effect, kind framework.Kind) bool {
	return writesUnseen(effect) || (effect.Creates() || adopts(effect)) && mayActOn(effect, kind)
}

func writesUnseen(effect *flow.Effect) bool {
	return effect.Action == flow.CallsOutOfView || effect.Op == framework.KubeHelper && effect.Has(framework.Mutates)
}

// mayName reports whether what an effect makes or adopts may be the object that a read asks for by these fields of the spec.
func (r *review) mayName(effect, read *flow.Effect, named []string) bool {
	if writesUnseen(effect) || len(effect.Objects) == 0 {
		return true
	}
	return !r.namesAnother(effect, read) && (adopts(effect) || slices.ContainsFunc(effect.Objects, func(made *flow.Object) bool {
		return slices.ContainsFunc(r.model.Run.World().MetaField(made, framework.NameField).Origins(), func(origin *flow.Object) bool {
			return !isOwnField(origin) && origin.Source != flow.Request || slices.Contains(named, origin.Path())
		})
	}))
}

// mayActOn reports whether an effect acts on a kind, or on one that is not known.
func mayActOn(effect *flow.Effect, kind framework.Kind) bool {
	return len(effect.Kinds()) == 0 || actsOn(effect, kind)
}

func actsOn(effect *flow.Effect, kind framework.Kind) bool {
	return slices.ContainsFunc(effect.Kinds(), func(other framework.Kind) bool { return framework.SameKind(kind, other) })
}
