package proof

import (
	"net/http"
	"testing"

	"k8s.io/client-go/util/retry"

	flagged "github.com/reconcilelint/reconcilelint/test/proof/controllers/staleretry/flagged"
	mended "github.com/reconcilelint/reconcilelint/test/proof/controllers/staleretry/mended"
)

// One edit comes between the pass's read and its first write. The flagged controller needs a second pass to get over it.
func TestStaleRetry(t *testing.T) {
	bad, good := twins(t, "staleretry", byEdit)
	for _, r := range []*run{bad, good} {
		r.wire.holdWrites()
		r.create(r.widget())
	}
	bad.start(flagged.Setup)
	good.start(mended.Setup)

	for _, r := range []*run{bad, good} {
		r.eventually("a write is on its way", r.wire.holdsAWrite)
		r.patch(r.widget(), `{"spec":{"unrelated":"edit"}}`)
		r.wire.releaseWrites()
		r.eventually("the Widget is ready", r.widgetReady)
	}
	bad.steadily("every try of the first pass got a 409", exactly(retry.DefaultRetry.Steps, bad.wire.writesAnswered(http.StatusConflict)))
	good.steadily("only the first try got a 409", exactly(1, good.wire.writesAnswered(http.StatusConflict)))
}
