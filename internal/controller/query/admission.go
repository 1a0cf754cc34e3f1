package query

import (
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/paths"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// waitOnAdmission is for the side of a test on which a lock is taken, a limiter has refused, or a flag of the process is not set yet.
func waitOnAdmission(event *paths.Event) *Wait {
	test, holds := event.TestBehind()
	if !test.IsValid() || holds || test.Step().Effect == nil || test.Step().Effect.Op != framework.Admit {
		return nil
	}
	w := &Wait{On: Admission, Call: model.CallName(test), read: test.Step().Effect, event: event}
	w.need.isOutside = true
	return w
}
