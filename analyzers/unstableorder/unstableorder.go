// Package unstableorder reports the order of a map that ends up in an object.
package unstableorder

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
	hash    = rule.Form{Name: "hash", Summary: "The order goes into a hash that the object carries."}
	content = rule.Form{Name: "content", Summary: "It is that of a list or a text in the object's spec, data or metadata."}
	status  = rule.Form{Name: "status", Summary: "It is that of a list or a text in the object's status."}
)

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{Name: "unstableorder", Severity: rule.Warning, Forms: []rule.Form{hash, content, status}, Doc: doc, Check: check})

func check(c *rule.Context) {
	for _, order := range c.StoredOrders() {
		form := content
		switch {
		case order.IsHashed:
			form = hash
		case order.IsStatus:
			form = status
		}
		subject := "the order of this map"
		if order.Callee != "" {
			subject = "the map order that " + order.Callee + " yields"
		}
		c.ReportIf(order.ChangesObject, report.Finding{Form: form.Name, At: order.At, Cause: order.Cause, Message: fmt.Sprintf(
			"%s reaches %s with no sort, so a pass with nothing new to store still changes it; sort the keys first", subject, describe(order))})
	}
}

// describe says what holds the order, as in "a hash in Annotations[checksum] of the Deployment".
func describe(order query.StoredOrder) string {
	holder := "the object that is written"
	if framework.IsKnown(order.Kind) {
		holder = "the " + order.Kind.Name()
	}
	if order.Field != "" {
		holder = order.Field + " of " + holder
	}
	if order.IsHashed {
		return "a hash in " + holder
	}
	return holder
}
