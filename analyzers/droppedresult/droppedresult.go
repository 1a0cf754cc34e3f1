// Package droppedresult reports requests for another pass that a caller throws away.
package droppedresult

import (
	_ "embed"
	"fmt"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

//go:embed doc.md
var doc string

const (
	lost   = "lost"
	period = "period"
	late   = "late"
	saved  = "saved"
)

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{
	Name: "droppedresult", Severity: rule.Error, Doc: doc, Check: rule.EachReconcile(check),
	Forms: []rule.Form{
		{Name: lost, Summary: "The caller loses a Result, and the pass can end with no timer."},
		{Name: period, Summary: "The caller loses a duration that elsewhere becomes a timer."},
		{Name: late, Off: true, Summary: "The caller loses a Result, and the pass asks for a later one."},
		{Name: saved, Off: true, Summary: "The caller loses a bare Requeue that follows a write of the object, whose event brings a pass if it changes something."},
	},
})

func check(c *rule.Context, r *query.Reconcile) {
	for _, request := range r.Requests {
		finding := report.Finding{Form: formOf(request), At: request.At, Cause: request.Cause, Controller: r.Controller, Trace: request.Trace}
		finding.Message = fmt.Sprintf("%s can ask for a requeue with a nil error, but %s, so %s does not come back when it asked to; pass the request on",
			request.Callee, how(request), r.Subject)
		if request.CanBePassedOn {
			finding.Fixes, finding.Safety = fix(c.Pass, request.At), request.PassingOn
		}
		c.ReportIf(request.Wakes.Not(), finding)
	}
}

func formOf(request *query.Request) string {
	switch {
	case request.IsPeriod:
		return period
	case request.IsOnlyLate:
		return late
	case request.FollowsOwnWrite:
		return saved
	}
	return lost
}

func how(request *query.Request) string {
	text := "its result is discarded"
	switch request.Use {
	case query.TestedInPart:
		text = "only " + request.TestedField + " is tested, which it leaves unset"
	case query.OnlyLookedAt:
		text = "none is returned after its result is looked at"
	case query.Replaced:
		text = "its result is overwritten unread"
	case query.UsedBesideError:
		text = "its result is used only beside an error"
	}
	if request.DroppedIn != "" {
		text += " in " + request.DroppedIn
	}
	return text
}
