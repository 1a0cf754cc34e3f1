package proof

import (
	"testing"

	flagged "github.com/reconcilelint/reconcilelint/proof/controllers/awaitchange/flagged"
	mended "github.com/reconcilelint/reconcilelint/proof/controllers/awaitchange/mended"
)

func TestAwaitChange(t *testing.T) {
	bad, good := twins(t, "awaitchange", byFix)
	for _, r := range []*run{bad, good} {
		r.broker.unreadyPolls.Store(1)
		r.create(r.widget())
	}
	bad.startWithBroker(flagged.Setup)
	good.startWithBroker(mended.Setup)

	for _, r := range []*run{bad, good} {
		r.eventually("the instance became ready just after the first poll", atLeast(1, r.broker.calls))
	}
	good.eventually("the Widget is ready", good.widgetReady)
	bad.stuckUntilEdited("the Widget is ready", bad.widgetReady)
}
