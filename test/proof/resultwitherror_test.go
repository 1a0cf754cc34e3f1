package proof

import (
	"testing"
	"time"

	flagged "github.com/reconcilelint/reconcilelint/test/proof/controllers/resultwitherror/flagged"
	mended "github.com/reconcilelint/reconcilelint/test/proof/controllers/resultwitherror/mended"
	patient "github.com/reconcilelint/reconcilelint/test/proof/controllers/resultwitherror/patient"
)

// The fix drops the ignored delay, so its output must behave as the flagged controller does.
// A third controller, which returns the delay alone, is the one that waits.
func TestResultWithError(t *testing.T) {
	bad, good := twins(t, "resultwitherror", byFix)
	checkClean(t, "resultwitherror", "patient")
	waiting := newRun(t, "patient")
	for _, r := range []*run{bad, good, waiting} {
		r.broker.failures.Store(always)
		r.create(r.widget())
	}
	began := time.Now()
	bad.startWithBroker(flagged.Setup)
	good.startWithBroker(mended.Setup)
	waiting.startWithBroker(patient.Setup)

	for _, r := range []*run{bad, good} {
		r.eventually("the failing broker is called five times", atLeast(5, r.broker.calls))
	}
	if elapsed := time.Since(began); elapsed >= time.Minute {
		t.Errorf("the calls took %v, so the delay of a minute may have counted", elapsed)
	}
	waiting.eventually("the failing broker is called", atLeast(1, waiting.broker.calls))
	waiting.steadily("it is not called again", exactly(1, waiting.broker.calls))
}
