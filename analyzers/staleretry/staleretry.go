// Package staleretry reports retries on conflict that send the same resourceVersion each time.
package staleretry

import (
	_ "embed"
	"fmt"

	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

//go:embed doc.md
var doc string

var (
	misread = rule.Form{Name: "misread", Summary: "Each try reads the object into one variable, and writes another."}
	unread  = rule.Form{Name: "unread", Summary: "No try reads the object."}
)

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{Name: "staleretry", Severity: rule.Error, Forms: []rule.Form{misread, unread}, Doc: doc, Check: check})

func check(c *rule.Context) {
	for _, write := range c.RetriedWrites() {
		form, fault, remedy := unread, "without reading the object again", "read it at the start of each try"
		if write.ReadsAnother {
			form, fault, remedy = misread, "with the old object and not the one that it reads", "change and write the one that was read"
		}
		c.ReportIf(write.KeepsVersion, report.Finding{Form: form.Name, At: write.At, Cause: write.Cause, Message: fmt.Sprintf(
			"%s repeats %s %s, so after one conflict every try sends the same resourceVersion and fails; %s", write.Retry, write.Write, fault, remedy)})
	}
}
