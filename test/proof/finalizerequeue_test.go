package proof

import (
	"testing"

	flagged "github.com/reconcilelint/reconcilelint/test/proof/controllers/finalizerequeue/flagged"
	mended "github.com/reconcilelint/reconcilelint/test/proof/controllers/finalizerequeue/mended"
)

func TestFinalizeRequeue(t *testing.T) {
	bad, good := twins(t, "finalizerequeue", byEdit)
	for _, r := range []*run{bad, good} {
		r.broker.onDeprovision = r.wire.holdEvents // from the first call on, the cache lags
		r.createTerminatingWidget()
	}
	bad.startWithBroker(flagged.Setup)
	good.startWithBroker(mended.Setup)

	bad.eventually("the broker is told to deprovision a second time", atLeast(2, bad.broker.deprovisions))
	good.eventually("the Widget is gone", not(good.widgetExists))
	good.steadily("the broker was told once", exactly(1, good.broker.deprovisions))

	bad.wire.releaseEvents()
	good.wire.releaseEvents()
	bad.eventually("once the cache catches up, the Widget is gone", not(bad.widgetExists))
	good.steadily("once the cache catches up, the broker is not told again", exactly(1, good.broker.deprovisions))
}
