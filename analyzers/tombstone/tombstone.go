// Package tombstone reports delete handlers that panic on, or lose, a DeletedFinalStateUnknown.
package tombstone

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

//go:embed doc.md
var doc string

var (
	panics = rule.Form{Name: "panics", Summary: "The handler, its filter or its worker panics on a tombstone."}
	lost   = rule.Form{Name: "lost", Summary: "A tombstone fails a test, so the work for that deletion is skipped."}
	leaks  = rule.Form{Name: "leaks", Off: true, Summary: "All that a tombstone skips is the removal of entries from maps in memory."}
)

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{Name: "tombstone", Severity: rule.Error, Forms: []rule.Form{panics, lost, leaks}, Doc: doc, Check: check})

func check(c *rule.Context) {
	c.EachDeleteHandler(func(handler query.DeleteHandler) {
		for _, rejection := range handler.Rejections() {
			form, consequence := lost, "that deletion is lost"
			switch rejection.Harm {
			case query.Panics:
				form, consequence = panics, "it panics"
			case query.KeepsEntries:
				form, consequence = leaks, "that deletion is lost and its entries stay in memory"
			}
			action, remedy := describe(rejection)
			arrival := "as a " + framework.TombstoneType + " value"
			if rejection.Test == query.UsesOptionalObject {
				arrival = "without one if the informer has no copy"
			}
			c.ReportIf(rejection.Harms, report.Finding{
				Form: form.Name, At: rejection.At, Fixes: fix(c.Pass, rejection), Safety: safetyOf(c.Pass, rejection),
				Message: fmt.Sprintf("%s %s, but a deletion that the watch missed arrives %s, so %s; %s",
					subject(rejection), action, arrival, consequence, remedy),
			})
		}
	})
}

func subject(rejection query.TombstoneRejection) string {
	switch {
	case rejection.Worker != "":
		return "the delete handler passes its argument on to " + rejection.Worker + ", which"
	case rejection.InFilter:
		return "the handler's filter"
	}
	return "the delete handler"
}

func describe(rejection query.TombstoneRejection) (action, remedy string) {
	const unwrap = "unwrap it first"
	switch test, name := rejection.Test, rejection.Name; {
	case test == query.UsesOptionalObject && rejection.InFilter:
		return "uses the deleted object", "test it for nil"
	case test == query.UsesOptionalObject:
		return "uses the deleted object", "test " + framework.OptionalObjectField + " for nil, or call GetKey"
	case test == query.AssertsTombstonePointer:
		return "tests for a pointer to a tombstone", "test for the value type"
	case test == query.CallsKeyFunc && rejection.Worker == "":
		return "calls " + name, "call " + framework.TombstoneKeyPrefix + name
	case test != query.AssertsType:
		return "calls " + name, unwrap
	case name == "":
		return "expects the object itself", unwrap
	case strings.HasPrefix(name, "*"):
		return "expects a " + name, unwrap
	default:
		return "expects the type " + name, unwrap
	}
}
