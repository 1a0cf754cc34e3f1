// Package missingscheme reports types that a binary uses and never registers in its scheme.
package missingscheme

import (
	_ "embed"
	"fmt"

	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

//go:embed doc.md
var doc string

var (
	group    = rule.Form{Name: "group", Off: true, Summary: "Nothing adds the type's API package to the scheme."}
	unlisted = rule.Form{Name: "unlisted", Summary: "The API package is added, but its list of types leaves this one out."}
)

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{Name: "missingscheme", Severity: rule.Error, Forms: []rule.Form{group, unlisted}, Doc: doc, Check: check})

func check(c *rule.Context) {
	for _, lacked := range c.UnregisteredTypes() {
		pkg := lacked.Kind.Package()
		form, subject, remedy := group, pkg, "call the AddToScheme of "+pkg
		if lacked.IsUnlisted {
			form, subject, remedy = unlisted, pkg+"."+lacked.Type, "add it to the types that "+pkg+" registers"
		}
		c.ReportIf(lacked.IsUnregistered, report.Finding{
			Form: form.Name, At: lacked.InMain, Subject: subject,
			Message: fmt.Sprintf(`uses %s with a scheme that lacks it, so that fails with "no kind is registered"; %s`, lacked.Type, remedy),
		})
	}
}
