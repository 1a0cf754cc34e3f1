package caches

import (
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Check says whether premises all hold in the light of the view. If not, the step says why.
func (v View) Check(premises []digest.Premise) (framework.Truth, digest.Step) {
	if rule, ok := v.grantByHand(premises); ok {
		return framework.Unknown, digest.Step{At: rule.At, Message: "this rule grants it, and no manifest of the module is seen to be generated from the markers"}
	}
	holds, why := framework.Yes, digest.Step{}
	for _, premise := range premises {
		if truth, step := v.check(premise); truth < holds {
			holds, why = truth, step
		}
	}
	return holds, why
}

func (v View) check(premise digest.Premise) (framework.Truth, digest.Step) {
	c := v.controller(premise.Controller)
	switch premise.Claim {
	case digest.NoShortPeriod:
		return v.lacksShortPeriod(c)
	case digest.StartsInformer:
		return v.startsInformer(c, premise.Kind)
	case digest.ReadIsUncached:
		for i := range v.Caches {
			if slices.ContainsFunc(v.Caches[i].Reads, func(read digest.Use) bool { return read.At == premise.At && read.Controller == c.ID }) {
				return v.startsInformer(c, premise.Kind)
			}
		}
	case digest.NotGrantedElsewhere:
		if allows, grant := v.Grants.Allow(premise.Resource, premise.Verb); allows != framework.No {
			return allows.Not(), digest.Step{At: grant.At, Message: "this marker, which the binary does not link, grants it if the module has one role for all"}
		}
	case digest.DefinedAsMarked:
		return v.definesStatus(premise.Kind)
	case digest.DefinedWithoutStatus:
		return v.definesNoStatus(premise.Kind)
	case digest.ReadsMayBeStale:
		for _, manager := range v.ManagersOf(c.ID) {
			if manager.ReadsOwnWrites || slices.ContainsFunc(manager.Uncached, premise.Kind.Is) {
				return framework.No, digest.Step{At: manager.At, Message: fmt.Sprintf("this manager's client never reads a %s that is older than its own last write", premise.Kind.Name())}
			}
		}
	}
	return framework.Yes, digest.Step{}
}

// definesStatus is unknown where the definitions disagree with the marker, since either may be the newer.
func (v View) definesStatus(kind framework.Kind) (framework.Truth, digest.Step) {
	if v.Manifests == nil {
		return framework.Yes, digest.Step{}
	}
	shipped := v.Manifests.Definitions(kind.Name())
	if len(shipped) == 0 || slices.ContainsFunc(shipped, func(d digest.Definition) bool { return d.HasStatusSubresource }) {
		return framework.Yes, digest.Step{}
	}
	return framework.Unknown, digest.Step{At: shipped[0].At, Message: fmt.Sprintf("this definition gives %s no status subresource, whatever its marker says", kind.WithArticle())}
}

func (v View) definesNoStatus(kind framework.Kind) (framework.Truth, digest.Step) {
	if v.Manifests != nil {
		for _, shipped := range v.Manifests.Definitions(kind.Name()) {
			if shipped.HasStatusSubresource {
				return framework.Unknown, digest.Step{At: shipped.At, Message: fmt.Sprintf("this definition gives %s the status subresource, whatever its markers say", kind.WithArticle())}
			}
		}
	}
	return framework.Yes, digest.Step{}
}

func (v View) lacksShortPeriod(c *digest.Controller) (framework.Truth, digest.Step) {
	lacks, why := framework.Yes, digest.Step{}
	if at, reason, ok := c.UnknownSource(); ok {
		lacks, why = framework.Unknown, digest.Step{At: at, Message: reason}
	}
	for _, period := range v.PeriodsOf(c) {
		if wakes := period.Wakes(); period.Basis != digest.OutOfView && wakes.Not() < lacks {
			lacks, why = wakes.Not(), period.Explain()
		}
	}
	return lacks, why
}

// startsInformer is no if some controller watches the kind from the manager's start.
func (v View) startsInformer(reader *digest.Controller, kind framework.Kind) (framework.Truth, digest.Step) {
	if slices.ContainsFunc(v.ManagersOf(reader.ID), func(m digest.Manager) bool { return slices.ContainsFunc(m.Uncached, kind.Is) }) {
		return framework.Yes, digest.Step{}
	}
	for i := range v.Controllers {
		c := &v.Controllers[i]
		if c.Framework != framework.ControllerRuntime.String() || !v.shareManager(c.ID, reader.ID) {
			continue
		}
		for _, watch := range c.Watches {
			if watch.Kind.Is(kind) && !watch.MetadataOnly {
				return framework.No, digest.Step{At: watch.At, Message: fmt.Sprintf("this watch starts the informer of %s, so a cached read has no transient failure", kind.Plural())}
			}
		}
	}
	return framework.Yes, digest.Step{}
}

func (v View) shareManager(a, b string) bool {
	if len(v.ManagersOf(b)) == 0 {
		// Without a manager in view, controllers that one package knows of are taken to run together.
		return slices.ContainsFunc(v.Together, func(ids []string) bool { return slices.Contains(ids, a) && slices.Contains(ids, b) })
	}
	return slices.ContainsFunc(v.ManagersOf(a), func(m digest.Manager) bool {
		return slices.ContainsFunc(v.ManagersOf(b), func(other digest.Manager) bool { return other.At == m.At })
	})
}

// ManagersOf lists the managers that are seen to run a controller, or else all that share a program with it.
func (v View) ManagersOf(controller string) []digest.Manager {
	serving := slices.DeleteFunc(slices.Clone(v.LinkedWith[controller]), func(m digest.Manager) bool {
		return !slices.ContainsFunc(v.Caches, func(cache digest.Cache) bool {
			return cache.At == m.At && slices.ContainsFunc(cache.Watches, func(use digest.Use) bool { return use.Controller == controller })
		})
	})
	if len(serving) == 0 {
		return v.LinkedWith[controller]
	}
	return serving
}

// PeriodsOf lists a controller's periods, with the resyncs that its own package could not see filled in.
func (v View) PeriodsOf(c *digest.Controller) []digest.Period {
	var periods []digest.Period
	for _, period := range c.Periods {
		var intervals []digest.Interval
		if period.Basis == digest.OutOfView {
			intervals = v.resyncsOf(c, period.Kind)
		}
		if period.Basis == digest.OutOfView && len(intervals) == 0 && c.Framework != framework.ControllerRuntime.String() {
			if intervals = v.shortFactoryResyncs(); len(intervals) > 0 {
				period.Reaches = min(period.Reaches, framework.Unknown)
			}
		}
		if len(intervals) == 0 {
			periods = append(periods, period)
		}
		// Where several could apply and they differ, none is certain.
		if slices.ContainsFunc(intervals, func(other digest.Interval) bool { return other.IsShort() != intervals[0].IsShort() }) {
			period.Reaches = min(period.Reaches, framework.Unknown)
		}
		for _, period.Interval = range intervals {
			if !period.IsNever() && !slices.Contains(periods, period) {
				periods = append(periods, period)
			}
		}
	}
	return periods
}

// resyncsOf lists the periods of the informers of a kind, or failing those of the controller's managers.
func (v View) resyncsOf(c *digest.Controller, kind framework.Kind) (intervals []digest.Interval) {
	for _, informer := range v.Informers {
		if informer.Kind != "" && framework.SameKind(informer.Kind, kind) {
			intervals = append(intervals, informer.Resync)
		}
	}
	if c.Framework == framework.ControllerRuntime.String() {
		for _, manager := range v.ManagersOf(c.ID) {
			intervals = append(intervals, manager.Resync)
		}
	}
	return intervals
}

// shortFactoryResyncs lists the periods that an informer may have if it was not traced to its factory.
func (v View) shortFactoryResyncs() (intervals []digest.Interval) {
	for _, informer := range v.Informers {
		if informer.Kind == "" {
			intervals = append(intervals, informer.Resync)
		}
	}
	return intervals
}
