// Package unlabeledwatch reports caches that hold every object of a kind for the sake of a few.
package unlabeledwatch

import (
	_ "embed"
	"fmt"

	"github.com/reconcilelint/reconcilelint/internal/controller/caches"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

//go:embed doc.md
var doc string

var (
	owned    = rule.Form{Name: "owned", Summary: "A numerous built-in kind is cached in full, and the controllers watch and read only their own."}
	read     = rule.Form{Name: "read", Summary: "A cached read of the controller's own objects, or a write under read-your-writes, starts an informer on a numerous kind that the selectors leave out."}
	unaware  = rule.Form{Name: "unaware", Off: true, Summary: "A cached read starts an informer on a numerous kind, in a manager that narrows no kind."}
	topology = rule.Form{Name: "topology", Summary: "A policy-machinery watch puts every object of an owned kind in the topology."}
	picked   = rule.Form{Name: "picked", Off: true, Summary: "The watches drop all objects of the kind but those with a fixed name or label, after the cache has stored them."}
	filtered = rule.Form{Name: "filtered", Off: true, Summary: "A policy-machinery filter narrows the topology, but not the manager's cache behind it."}
	shared   = rule.Form{Name: "shared", Off: true, Summary: "The cache may also serve reads of objects that others make, so a selector needs live reads beside it."}
	omitted  = rule.Form{Name: "omitted", Off: true, Summary: "The manager narrows other built-in kinds, or has an entry for this one, and leaves it without a selector."}
	separate = rule.Form{Name: "separate", Off: true, Summary: "A cache that is made apart from the manager has no selector for a kind that its watches own or pick."}
	scarce   = rule.Form{Name: "scarce", Off: true, Summary: "The owned kind is not one of which clusters are known to have many, or its objects are small and seldom change, as Roles do."}
)

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{
	Name: "unlabeledwatch", Severity: rule.Warning, Forms: []rule.Form{owned, read, topology, unaware, picked, filtered, shared, omitted, separate, scarce},
	Doc: doc, Check: check, CheckModule: checkModule,
})

const caution = "label the existing ones first, since a new selector hides those without the label"

func check(c *rule.Context) {
	for _, wide := range c.WideCaches() {
		finding := describe(wide)
		isCostlyRead := wide.IsOverlooked() && isNumerous(wide.Kind) || wide.IsListedBare() && !c.Strict
		if len(wide.Owning) == 0 && !isCostlyRead {
			if finding.Form = rule.StrictForm; isUnaware(wide) && !c.Strict {
				finding.Form = unaware.Name
			}
		}
		if isWanted(finding, wide, c.Strict) {
			c.ReportIf(wide.HoldsAll().And(othersReads(wide)), finding)
		}
	}
	if !c.Strict {
		return
	}
	for _, watch := range c.UnfilteredWatches() {
		finding := report.Finding{Form: rule.StrictForm, At: watch.Place.At, Subject: watch.Kind.Name(), Message: fmt.Sprintf(
			"%s watches the %s that it owns with no label predicate, so it is handed every one that the manager caches; select them by label here and in Cache.ByObject, and %s",
			caches.Subject(watch.Controller), watch.Kind.Plural(), caution)}
		finding.AddSteps(watch.Why...)
		c.Report(finding)
	}
}

// checkModule reports at the watches of a module that leaves it to others to build the manager.
func checkModule(module caches.View, strict bool) (findings []report.Finding) {
	for _, wide := range query.WideDefaultCaches(module) {
		if finding := describe(wide); isWanted(finding, wide, strict) {
			finding.AddSteps(wide.HoldsAll().And(othersReads(wide)).Why...)
			findings = append(findings, finding)
		}
	}
	return findings
}

// isWanted leaves a kind to the strict form if that speaks at one of its watches.
func isWanted(finding report.Finding, wide query.WideCache, strict bool) bool {
	if strict {
		return !wide.HasUnfilteredWatch()
	}
	return finding.Form != rule.StrictForm
}

// othersReads adds to a trace the read that a selector would break. The cost is real with or without one.
func othersReads(wide query.WideCache) query.Answer {
	return query.Answer{Truth: query.Yes, Why: wide.ServesOthers().Why}
}

// isUnaware recognises a read of a costly kind in a manager whose options say nothing of it, or of others like it.
func isUnaware(wide query.WideCache) bool {
	return wide.Reason == caches.ForRead && !wide.IsLeftOut() && isNumerous(wide.Kind) && !wide.Kind.Facts().Has(framework.Slight)
}

func isNumerous(kind framework.Kind) bool { return kind.Facts().Has(framework.Numerous) }

func formOf(wide query.WideCache) rule.Form {
	switch {
	case wide.Cache.Type == digest.SeparateCache:
		return separate
	case wide.ServesOthers().Truth != query.No, wide.Reason == caches.ForMixed:
		return shared
	case wide.Reason == caches.ForPicked:
		return picked
	case wide.Reason == caches.ForTrigger:
		return filtered
	case wide.Cache.Type == digest.TopologyCache:
		return topology
	case len(wide.Owning) == 0 && wide.IsListedBare():
		return omitted
	case len(wide.Owning) == 0:
		return read
	case !isNumerous(wide.Kind), wide.Kind.Facts().Has(framework.Slight):
		return scarce
	case wide.IsLeftOut():
		return omitted
	}
	return owned
}

func describe(wide query.WideCache) report.Finding {
	form := formOf(wide)
	cost, remedy := costOf(wide)
	switch {
	case form == filtered || wide.Reason == caches.ForPicked && form != shared:
		// The objects that a selector would hide are dropped already.
	case wide.Reason == caches.ForMixed:
		remedy += ", and have those that others make labelled too, since it hides the rest from every watch"
	case form != shared:
		remedy += ", and " + caution
	case wide.Reason == caches.ForPicked || wide.Reason == caches.ForTrigger:
		remedy += ", and read those that others make from the API server"
	case len(wide.Owning) > 0:
		remedy += ", read those that others make from the API server, and " + caution
	case wide.Reason == caches.ForRead:
		remedy = "read through the API reader, since a selector would hide those that others make"
	}
	return report.Finding{Form: form.Name, At: wide.At, Subject: wide.Kind.Name(), Message: cost + "; " + remedy}
}

func costOf(wide query.WideCache) (cost, remedy string) {
	name, every := wide.Kind.Name(), "every "+wide.Kind.Name()+" in the cluster"
	switch wide.Scope().Reach {
	case digest.ConfiguredNamespaces:
		every += " or the configured namespaces"
	case digest.SomeNamespaces:
		every = "every " + name + " in its namespaces"
	}
	if wide.Cache.Type == digest.SeparateCache {
		return fmt.Sprintf("this cache holds %s, although %s watches it only for a few", every, caches.Subject(wide.Owning[0].Controller)),
			"give " + name + " a selector in its ByObject"
	}
	byObject := "give " + name + " a label selector in Cache.ByObject"
	switch wide.Reason {
	case caches.ForPicked:
		return costOfPicking(wide, every)
	case caches.ForTrigger:
		return fmt.Sprintf("the manager caches %s, since the watch applies its filter only afterwards", every), "give " + name + " the same selector in Cache.ByObject"
	case caches.ForMixed:
		return fmt.Sprintf("the manager narrows other kinds but caches %s, for those that %s owns and for a watch on others", every, caches.Subject(wide.Owning[0].Controller)), byObject
	case caches.ForWrite:
		return fmt.Sprintf("the manager's client reads its own writes and has no selector for %s, so the %s in %s starts an informer on %s",
			wide.Kind.Plural(), wide.Read.Verb, caches.Subject(wide.Read.Controller), every), "pass " + framework.SkipConsistencyField + ", or " + byObject
	case caches.ForRead:
		return fmt.Sprintf("the manager has no selector for %s, so a cached %s in %s starts an informer on %s",
			wide.Kind.Plural(), wide.Read.Verb, caches.Subject(wide.Read.Controller), every), "read through the API reader, or " + byObject
	}
	switch owner := caches.Subject(wide.Owning[0].Controller); {
	case wide.Cache.Type == digest.InformerCache:
		return fmt.Sprintf("this informer caches and delivers %s, although %s watches only for those that it owns", every, owner), "set a label selector in its list options"
	case wide.Cache.Type == digest.TopologyCache:
		return fmt.Sprintf("watches %s, although the controller owns only those that it creates", every), "add FilterResourcesByLabel"
	case !wide.Cache.At.IsValid():
		return fmt.Sprintf("%s owns %s and this module builds no manager, so by default %s is cached", owner, wide.Kind.Plural(), every),
			"give " + name + " a label selector in the manager's Cache.ByObject"
	default:
		return fmt.Sprintf("the manager caches %s, although %s watches only for those that it owns", every, owner), byObject
	}
}

func costOfPicking(wide query.WideCache, every string) (cost, remedy string) {
	watch, holder, place := wide.Owning[0], "the manager caches", "Cache.ByObject"
	by, selector := "label", "label"
	if watch.Interest.Picks.ByName {
		by, selector = "name", "field or label"
	}
	switch {
	case wide.Cache.Type != digest.ManagerCache:
		holder, place = "this watch caches", "its list options"
	case !wide.Cache.At.IsValid():
		holder = "by default a manager caches"
	}
	return fmt.Sprintf("%s %s, although %s picks a few by %s", holder, every, caches.Subject(watch.Controller), by),
		fmt.Sprintf("give %s a %s selector in %s", wide.Kind.Name(), selector, place)
}
