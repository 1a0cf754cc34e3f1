package query_test

import (
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
)

func eachQueueWorker(p *query.Package, ask func(query.QueueWorker)) {
	p.EachReconcile(func(r *query.Reconcile) {
		if r.QueueWorker != nil {
			ask(*r.QueueWorker)
		}
	})
}

func TestOpenTurn(t *testing.T) {
	gaps := map[query.DoneGap]string{
		query.DoneOnSomePaths: "some paths", query.DoneAfterReturn: "return", query.DoneAfterLoop: "loop", query.DoneNowhere: "nowhere",
	}
	checkAnswersByFunction(t, []string{"queueprotocol/done"}, func(p *query.Package, note noteAnswer) {
		eachQueueWorker(p, func(worker query.QueueWorker) {
			if turn := worker.OpenTurn; turn != nil {
				note(turn.At, turn.LacksDone, gaps[turn.Gap])
			}
		})
	}, map[string]string{
		"done.ReturnsEarly": "yes return",
		"done.Never":        "yes nowhere",
		"done.Continues":    "yes some paths",
		"done.DefersInLoop": "yes loop",
		"done.OnGoroutine":  "unknown return",
		"done.HandsOn":      "unknown nowhere",
		"done.Batches":      "unknown some paths",
		"done.InClosure":    "",
		"done.Stops":        "",
		"done.WrongType":    "",
	})
}

func TestCountsOfFailures(t *testing.T) {
	checkAnswersByFunction(t, []string{"queueprotocol/limiters"}, func(p *query.Package, note noteAnswer) {
		eachQueueWorker(p, func(worker query.QueueWorker) {
			note(worker.At, worker.KeepsFailures, "keeps")
			for _, reset := range worker.BackoffResets {
				note(reset.At, reset.OnEachRetry, "resets")
			}
		})
	}, map[string]string{
		"limiters.FixedDelay":       "no keeps",
		"limiters.OnlyPriority":     "no keeps",
		"limiters.OwnLimiter":       "no keeps",
		"limiters.GivenOptions":     "unknown keeps",
		"limiters.ForgetsInLimiter": "unknown keeps",
		"limiters.RateLimited":      "yes keeps",
		"limiters.ResetsOptions":    "no keeps, yes resets",
	})
}
