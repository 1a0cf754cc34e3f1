package proof

import (
	"net/http"
	"testing"

	flagged "github.com/reconcilelint/reconcilelint/test/proof/controllers/forgottenerror/flagged"
	mended "github.com/reconcilelint/reconcilelint/test/proof/controllers/forgottenerror/mended"
)

func TestForgottenError(t *testing.T) {
	bad, good := twins(t, "forgottenerror", byFix)
	for _, r := range []*run{bad, good} {
		r.wire.failWrites(1)
		r.create(r.widget())
	}
	bad.start(flagged.Setup)
	good.start(mended.Setup)

	for _, r := range []*run{bad, good} {
		r.eventually("a write got a 500", atLeast(1, r.wire.writesAnswered(http.StatusInternalServerError)))
	}
	good.eventually("the Widget is ready", good.widgetReady)
	bad.stuckUntilEdited("the Widget is ready", bad.widgetReady)
}
