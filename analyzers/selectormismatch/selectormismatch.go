// Package selectormismatch reports objects whose labels keep them from the controller that wrote them.
package selectormismatch

import (
	_ "embed"
	"fmt"
	"strconv"

	"github.com/reconcilelint/reconcilelint/internal/controller/caches"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

//go:embed doc.md
var doc string

var (
	cache     = rule.Form{Name: "cache", Off: true, Summary: "A new object fails the selector of a cache, so neither events nor reads show it."}
	predicate = rule.Form{Name: "predicate", Summary: "A new object fails the predicate of every watch on its kind, so no event shows it."}
	relabel   = rule.Form{Name: "relabel", Summary: "An update gives the selected label a value that the cache's selector rejects."}
)

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{Name: "selectormismatch", Severity: rule.Error, Forms: []rule.Form{cache, predicate, relabel}, Doc: doc, Check: check})

var cacheNames = map[digest.CacheType]string{
	digest.ManagerCache: "the manager's cache", digest.InformerCache: "the informer", digest.TopologyCache: "the watch",
	digest.SeparateCache: "the watch's own cache",
}

func check(c *rule.Context) {
	for _, hidden := range c.HiddenWrites() {
		form, verb, gate := predicate, "creates", "the watch's predicate"
		if hidden.Gate.Cache != nil {
			form, gate = cache, cacheNames[hidden.Gate.Cache.Type]
		}
		if !hidden.Write.Creates {
			form, verb = relabel, "saves"
		}
		kind := hidden.Write.Kind
		flaw, remedy := describe(hidden.Write.Labels, hidden.Failed.Key)
		c.ReportIf(hidden.IsHidden, report.Finding{
			Form: form.Name, At: hidden.At, Subject: subject(hidden.Write, hidden.At == hidden.Write.Built.At, hidden.Controller),
			Message: fmt.Sprintf("%s %s %s %s, but %s selects %s by %s, so the controller never sees it; %s",
				caches.Subject(hidden.Controller), verb, kind.WithArticle(), flaw, gate, kind.Plural(), caches.Format(hidden.Failed), remedy),
		})
	}
}

// subject tells apart the objects that are reported at one selector.
func subject(write digest.Write, isAtObject bool, controller *digest.Controller) string {
	if isAtObject {
		return write.Kind.Name()
	}
	return write.Kind.Name() + " " + controller.Reconcile
}

func describe(labels digest.Labels, key string) (flaw, remedy string) {
	label, has := caches.Find(labels, key)
	if !has {
		return "without the label " + key, "add the label"
	}
	flaw = "with the label " + key
	for i, value := range label.Values {
		separator := " or "
		if i == 0 {
			separator = " set to "
		}
		flaw += separator + strconv.Quote(value)
	}
	return flaw, "make the label and the selector agree"
}
