package retrybudget

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

func message(pass *model.Reconcile, found *attempt) string {
	budget := "a few tries"
	if tries, ok := limit(found); ok {
		budget = fmt.Sprintf("%d tries", tries)
		if lasts, ok := duration(pass.Queue.Only(), tries); ok {
			budget += " (" + lasts + ")"
		}
	}
	cause := "progress or waiting is reported as an error"
	if found.cause.IsFault() {
		cause = "if " + model.Describe(found.cause.Effect) + " keeps failing"
	}
	return fmt.Sprintf("%s drops the key after %s %s, and no resync brings it back, so %s waits for an unrelated event; add the key again with AddAfter",
		cmp.Or(model.QueueName(pass.Controller), "the queue"), budget, joined(cause, found.cause.IsFault()), pass.Subject())
}

func joined(cause string, isCondition bool) string {
	if isCondition {
		return cause
	}
	return "in which " + cause
}

// limit returns how many times the key is added again before it is dropped.
func limit(found *attempt) (int, bool) {
	comparison := found.limit.Comparison()
	if comparison == nil {
		return 0, false
	}
	text, ok := found.limit.Frame.Value(comparison.Args[1]).Const()
	tries, err := strconv.Atoi(text)
	if comparison.Name == "<=" || comparison.Name == ">" {
		tries++
	}
	return tries, ok && err == nil && tries > 0
}

// duration adds up the delays of an exponential rate limiter.
func duration(queue *flow.Object, tries int) (string, bool) {
	if queue == nil || queue.Made == nil {
		return "", false
	}
	limiter := queue.Made.Argument(0).Only()
	if limiter == nil || limiter.Role() != framework.RateLimiter {
		return "", false
	}
	bounds := []time.Duration{framework.DefaultBaseDelay, framework.DefaultMaxDelay}
	for i, arg := range limiter.Made.Args {
		text, _ := arg.Const()
		nanoseconds, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return "", false
		}
		bounds[i] = time.Duration(nanoseconds)
	}
	var total time.Duration
	for delay := bounds[0]; tries > 0; tries, delay = tries-1, min(2*delay, bounds[1]) {
		total += delay
	}
	if total < time.Second {
		return fmt.Sprintf("%d ms", total.Milliseconds()), true
	}
	return fmt.Sprintf("%.0f s", total.Seconds()), true
}
