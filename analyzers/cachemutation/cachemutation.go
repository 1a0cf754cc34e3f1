// Package cachemutation reports changes to the objects that listers and informers share.
package cachemutation

import (
	_ "embed"
	"fmt"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

//go:embed doc.md
var doc string

var (
	read  = rule.Form{Name: "read", Summary: "The object comes from a lister, or from a store that an informer fills."}
	event = rule.Form{Name: "event", Off: true, Summary: "The object is the argument of an event handler, a predicate or a map function."}
)

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{Name: "cachemutation", Severity: rule.Error, Forms: []rule.Form{read, event}, Doc: doc, Check: check})

func check(c *rule.Context) {
	for _, change := range c.CachedEdits() {
		form, from := event, "that the handler was given"
		if change.Reader != "" {
			form, from = read, "that "+change.Reader+" returned"
		}
		c.ReportIf(change.ChangesCache, report.Finding{Form: form.Name, At: change.At, Fixes: fix(c.Pass, change), Safety: change.Copying, Message: fmt.Sprintf(
			"%s %s, which is the informer's own, so every reader of the cache sees the change, saved or not; change a DeepCopy", describe(change), from)})
	}
}

// describe says what changes, as in "Apply changes Spec.Replicas of the Job".
func describe(change query.CachedEdit) string {
	object := "the object"
	if framework.IsKnown(change.Kind) {
		object = "the " + change.Kind.Name()
	}
	if change.Field != "" {
		object = change.Field + " of " + object
	}
	if change.Callee != "" {
		return change.Callee + " changes " + object
	}
	return "changes " + object
}
