// Package queueprotocol reports workers that break the contract of their work queue.
package queueprotocol

import (
	_ "embed"
	"fmt"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

//go:embed doc.md
var doc string

var (
	stuck = rule.Form{Name: "stuck", Summary: "A turn ends without Done, in a worker that otherwise calls it or adds keys again."}
	grows = rule.Form{Name: "grows", Summary: "The queue counts failures, and no successful turn calls Forget."}
	reset = rule.Form{Name: "reset", Summary: "A failed key is passed to both Forget and AddRateLimited in one turn."}
	once  = rule.Form{Name: "once", Off: true, Summary: "The worker never calls Done and never adds a key, so it sees each key once."}
)

// Analyzer is the rule.
var Analyzer = rule.New(&rule.Rule{
	Name: "queueprotocol", Severity: rule.Error, Forms: []rule.Form{stuck, grows, reset, once}, Doc: doc, Check: rule.EachReconcile(check),
})

var gaps = map[query.DoneGap]string{
	query.DoneOnSomePaths: "is not passed to Done on every path",
	query.DoneAfterReturn: "is not passed to Done before this return",
	query.DoneAfterLoop:   "is passed to Done only when the whole loop ends",
	query.DoneForPart:     "is not passed to Done, which gets only a field of it",
	query.DoneNowhere:     "is never passed to Done",
}

func check(c *rule.Context, reconcile *query.Reconcile) {
	worker := reconcile.QueueWorker
	if worker == nil {
		return
	}
	if turn := worker.OpenTurn; turn != nil {
		form := stuck
		if turn.Gap == query.DoneNowhere && !worker.AddsKeysAgain {
			form = once
		}
		c.ReportIf(turn.LacksDone, report.Finding{Form: form.Name, At: turn.At, Message: fmt.Sprintf(
			"the key taken from %s %s, so it counts as in progress and is never handed out again; call Done at the end of every turn",
			worker.Queue, gaps[turn.Gap])})
	}
	c.ReportIf(worker.KeepsFailures, report.Finding{Form: grows.Name, At: worker.At, Message: fmt.Sprintf(
		"keys are added to %s with AddRateLimited, but a success never calls Forget, so each key's delay only grows and the limiter keeps it for good; call Forget when the work succeeds",
		worker.Queue)})
	for _, forget := range worker.BackoffResets {
		c.ReportIf(forget.OnEachRetry, report.Finding{Form: reset.Name, At: forget.At, Message: fmt.Sprintf(
			"Forget resets the key's back-off in the same turn as AddRateLimited, so %s retries a lasting failure at its shortest delay for ever; call Forget only when the work succeeds",
			worker.Queue)})
	}
}
