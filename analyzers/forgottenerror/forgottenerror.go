// Package forgottenerror reports errors that may pass by themselves and are never retried.
package forgottenerror

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{Name: "forgottenerror", Severity: rule.Error, Forms: []rule.Form{{Name: "any"}}, Doc: doc, Check: rule.OnModel(rule.EachPass(check))})

func check(c *rule.ModelContext, pass *model.Reconcile) []report.Finding {
	var findings []report.Finding
	if pass.Periodic {
		return nil
	}
	prunes, passedOn := map[flow.Site]bool{}, map[source.Position]bool{}
	for _, graph := range pass.Graphs() {
		findings = append(findings, findOverwritten(pass, graph)...)
		for _, lost := range findLosses(c, pass, graph, passedOn) {
			at, ok := pass.Place(lost.named)
			if !graph.Deleting && isPruning(pass, lost) {
				prunes[lost.named] = true
			}
			// On deletion a failed delete leaves something behind, unless every pass prunes so.
			if ok && !isBudgeted(pass, lost) && (c.Strict || !prunes[lost.named]) {
				findings = append(findings, withFix(c, pass, graph, lost, describe(pass, lost, at)))
			}
		}
	}
	// An author who retries a failure on one path has chosen the path on which it is dropped.
	return slices.DeleteFunc(findings, func(finding report.Finding) bool { return passedOn[finding.Cause] && !c.Strict })
}

func describe(pass *model.Reconcile, lost loss, at source.Position) report.Finding {
	subject := "the error of " + model.CallName(lost.named)
	if lost.named == lost.fault.Site || lost.named.Position() != at {
		subject = "the error of " + model.Describe(lost.fault.Effect)
	}
	how, remedy := "is dropped", "return it"
	switch {
	case lost.end.Terminal:
		how, remedy = "is returned as terminal", "return it as it is unless it is known to last"
	case lost.forget != nil && lost.forget.Frame == lost.call.Frame && lost.check != nil && lost.check.Encloses(lost.forget.Site):
		how, remedy = "ends in Forget", "call AddRateLimited instead"
	case pass.Framework == framework.ClientGo && lost.call.Frame == pass.Run.Root:
		how, remedy = "does not put the key back", "call AddRateLimited"
	case lost.mention != nil && lost.mention.Step().Effect != nil && lost.mention.Step().Effect.Op == framework.Log:
		how = "is only logged"
	case lost.mention != nil:
		how = "is only turned into a message"
	}
	if lost.named.Position() != at {
		how += " in " + lost.named.Frame.Func.Name
	}
	consequence := fmt.Sprintf("so after a passing failure nothing retries %s", pass.Subject())
	if pass.Framework == framework.PolicyMachinery {
		consequence, remedy = "so after a passing failure the work waits for an unrelated event", "schedule a retry, since policy-machinery does not retry a returned error either"
	}
	finding := report.Finding{At: at, Cause: lost.named.Position(), Message: fmt.Sprintf("%s %s, %s; %s", subject, how, consequence, remedy)}
	finding.Add(lost.fault, "%s can fail and then succeed", model.Describe(lost.fault.Effect))
	finding.Add(lost.named, "the error gets no further than this call")
	if lost.mention != nil {
		finding.Add(lost.mention, "it is last used here")
	}
	if lost.forget != nil {
		finding.Add(lost.forget, "Forget only resets the back-off; it adds nothing to the queue")
	}
	if lost.dropped != nil && lost.dropped != lost.end {
		finding.Add(lost.dropped, "%s returns without it", lost.dropped.Frame.Func.Name)
	}
	finding.Add(lost.end, "the pass ends with no retry")
	return finding
}
