package proof

import (
	"testing"

	flagged "github.com/reconcilelint/reconcilelint/test/proof/controllers/finalizerleak/flagged"
	mended "github.com/reconcilelint/reconcilelint/test/proof/controllers/finalizerleak/mended"
)

func TestFinalizerLeak(t *testing.T) {
	bad, good := twins(t, "finalizerleak", byEdit)
	for _, r := range []*run{bad, good} {
		r.broker.failures.Store(1)
		r.createTerminatingWidget()
	}
	bad.startWithBroker(flagged.Setup)
	good.startWithBroker(mended.Setup)

	for _, r := range []*run{bad, good} {
		r.eventually("the Widget is gone", not(r.widgetExists))
	}
	good.eventually("the instance is deprovisioned", atLeast(1, good.broker.deprovisions))
	bad.steadily("the instance is left behind", exactly(0, bad.broker.deprovisions))
}
