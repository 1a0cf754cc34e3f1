package proof

import (
	"net/http"
	"testing"

	flagged "github.com/reconcilelint/reconcilelint/test/proof/controllers/stuckfinalizer/flagged"
	mended "github.com/reconcilelint/reconcilelint/test/proof/controllers/stuckfinalizer/mended"
)

func TestStuckFinalizer(t *testing.T) {
	bad, good := twins(t, "stuckfinalizer", byFix)
	for _, r := range []*run{bad, good} {
		r.createTerminatingWidget() // it has no ConfigMap
	}
	bad.start(flagged.Setup)
	good.start(mended.Setup)

	good.eventually("the Widget is gone", not(good.widgetExists))
	bad.eventually("pass after pass fails with NotFound", atLeast(5, bad.wire.writesAnswered(http.StatusNotFound)))
	bad.steadily("the Widget is still terminating", bad.widgetExists)
}
