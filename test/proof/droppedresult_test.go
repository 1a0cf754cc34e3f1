package proof

import (
	"testing"

	flagged "github.com/reconcilelint/reconcilelint/test/proof/controllers/droppedresult/flagged"
	mended "github.com/reconcilelint/reconcilelint/test/proof/controllers/droppedresult/mended"
)

func TestDroppedResult(t *testing.T) {
	bad, good := twins(t, "droppedresult", byFix)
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
