// Package missingrbac reports requests that a binary's RBAC markers do not grant.
package missingrbac

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/controller/caches"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/edit"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

//go:embed doc.md
var doc string

var (
	verb       = rule.Form{Name: "verb", Off: true, Summary: "A marker names the resource, but not a verb that the code needs."}
	resource   = rule.Form{Name: "resource", Off: true, Summary: "No marker names the resource or the subresource, which a hand-written role often grants."}
	events     = rule.Form{Name: "events", Summary: "A recorder may not create or patch its events."}
	ignored    = rule.Form{Name: "ignored", Summary: "The marker is a part of a declaration, where controller-gen does not read it."}
	widespread = rule.Form{Name: "widespread", Off: true, Summary: "The markers fall short for three resources and a fifth of those in use, so the role may be written by hand."}
	sibling    = rule.Form{Name: "sibling", Off: true, Summary: "Only the markers of another binary grant it, which is enough if the two share a role."}
	finalizers = rule.Form{Name: "finalizers", Off: true, Summary: "An owner reference needs update on the owner's finalizers, which only some clusters enforce."}
)

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{
	Name: "missingrbac", Severity: rule.Error, Forms: []rule.Form{verb, resource, events, ignored, widespread, sibling, finalizers},
	Doc: doc, Check: check, CheckModule: checkModule,
})

func check(c *rule.Context) {
	for _, missing := range c.MissingGrants() {
		finding := newFinding(formOf(missing), missing)
		if finding.Form == ignored.Name {
			// The markers of one file are mended together.
			finding.Subject, finding.Cause = ignored.Name, query.Position{File: missing.Ignored.At.File}
		} else {
			finding.Fixes = addMarker(edit.At(c.Pass, finding.At), missing)
		}
		c.ReportIf(missing.IsMissing, finding)
	}
}

func checkModule(module caches.View, _ bool) (findings []report.Finding) {
	for _, missing := range query.SiblingsGrants(module) {
		finding := newFinding(sibling, missing)
		finding.AddSteps(missing.IsMissing.Why...)
		findings = append(findings, finding)
	}
	return findings
}

func newFinding(form rule.Form, missing query.MissingGrant) report.Finding {
	return report.Finding{
		Form: form.Name, At: missing.First.InMain, Subject: missing.Resource.String() + " " + strings.Join(missing.Verbs, " "),
		Message: fmt.Sprintf("needs %s on %s, which no RBAC marker in this binary grants, so under a generated role %s; %s",
			framework.ListVerbs(missing.Verbs), missing.Resource, harm(missing), remedy(missing)),
	}
}

func formOf(missing query.MissingGrant) rule.Form {
	switch {
	case missing.First.Purpose == digest.BlockingOwner:
		return finalizers
	case missing.Ignored.At.IsValid():
		return ignored
	case missing.IsWidespread:
		return widespread
	case missing.First.Purpose == digest.Events:
		return events
	case missing.Marker.At.IsValid():
		return verb
	}
	return resource
}

func harm(missing query.MissingGrant) string {
	switch first, objects := missing.First, missing.Resource.Kind.Plural(); {
	case first.Purpose == digest.Events:
		return "recorded events are lost"
	case first.Purpose == digest.BlockingOwner:
		return "a cluster that enforces owner references, as OpenShift does, refuses the owned object"
	case first.Purpose != digest.CachedRead:
		return first.Name + " is forbidden"
	case len(first.OrVerbs) > 0:
		return "reads of " + objects + " fail"
	case missing.Verbs[0] == framework.VerbWatch:
		return "the cache of " + objects + " misses changes until it lists again"
	default:
		return "the cache of " + objects + " never syncs"
	}
}

func remedy(missing query.MissingGrant) string {
	switch {
	case missing.Ignored.At.IsValid():
		return "set its marker apart from the declaration with a blank line"
	case missing.Marker.At.IsValid():
		return "add to the verbs of its marker"
	}
	return "add a marker"
}
