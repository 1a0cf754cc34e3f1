package proof

import (
	"net/http"
	"testing"

	flagged "github.com/reconcilelint/reconcilelint/test/proof/controllers/loststatus/flagged"
	mended "github.com/reconcilelint/reconcilelint/test/proof/controllers/loststatus/mended"
)

func TestLostStatus(t *testing.T) {
	bad, good := twins(t, "loststatus", byFix)
	for _, r := range []*run{bad, good} {
		r.create(r.widget())
	}
	bad.start(flagged.Setup)
	good.start(mended.Setup)

	good.eventually("the Widget is ready", good.widgetReady)
	bad.eventually("the server accepted the write", atLeast(1, bad.wire.writesAnswered(http.StatusOK)))
	bad.steadily("the Widget is not ready", not(bad.widgetReady))
}
