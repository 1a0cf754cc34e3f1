// Package unstableorder reports the order of a map that ends up in an object.
package unstableorder

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

//go:embed doc.md
var doc string

var (
	hash       = rule.Form{Name: "hash", Summary: "The order goes into a hash."}
	content    = rule.Form{Name: "content", Summary: "It is in a spec, data or metadata that is compared with the stored one, applied, or given to `CreateOrUpdate`."}
	plain      = rule.Form{Name: "plain", Off: true, Summary: "It is written with no comparison in view, so perhaps only once."}
	status     = rule.Form{Name: "status", Off: true, Summary: "It is in a status that is compared with the stored one, or applied."}
	occasional = rule.Form{Name: "occasional", Off: true, Summary: "It is written, but only when a comparison of other things finds a difference."}
	returned   = rule.Form{Name: "returned", Off: true, Summary: "An exported function hands it out in an API type, and its package writes nothing of it."}
)

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{
	Name: "unstableorder", Severity: rule.Warning, Forms: []rule.Form{hash, content, status, plain, occasional, returned}, Doc: doc, Check: check,
})

func check(c *rule.Context) {
	orders := c.LeakedOrders()
	// Of the findings for one range and form the first stands, and one that names a write says most.
	slices.SortStableFunc(orders, func(a, b query.LeakedOrder) int { return cmp.Compare(a.Fate, b.Fate) })
	for _, order := range orders {
		form, holder, harm := content, describe(order), "a pass with nothing new to store can still change it"
		switch {
		case order.Fate == query.OrderDigested:
			form, holder, harm = hash, "a hash", "the same data has another hash each time"
		case order.Fate == query.OrderReturned:
			form, harm = returned, "a caller that compares or stores it sees a change where there is none"
		case order.Fate == query.OrderWrittenAlong:
			form, harm = occasional, "a write for any other reason can change that too"
		case order.IsHashed:
			form = hash
		case order.Fate == query.OrderWritten:
			form = plain
		case order.IsStatus:
			form = status
		}
		subject := "the order of this map"
		if order.Callee != "" {
			subject = "the map order that " + order.Callee + " yields"
		}
		c.ReportIf(order.Varies, report.Finding{Form: form.Name, At: order.At, Cause: order.Cause, Message: fmt.Sprintf(
			"%s reaches %s with no sort, so %s; sort the keys first", subject, holder, harm)})
	}
}

// describe says what holds the order, as in "a hash in Annotations[checksum] of the Deployment".
func describe(order query.LeakedOrder) string {
	holder := "the written object"
	if framework.IsKnown(order.Kind) {
		holder = "the " + order.Kind.Name()
	}
	if order.Field != "" {
		holder = order.Field + " of " + holder
	} else if order.Fate == query.OrderReturned {
		holder = "a list of " + order.Kind.Plural()
	}
	if order.IsHashed {
		return "a hash in " + holder
	}
	return holder
}
