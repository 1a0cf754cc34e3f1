package proof

import (
	"net/http"
	"testing"

	flagged "github.com/reconcilelint/reconcilelint/test/proof/controllers/retrybudget/flagged"
	mended "github.com/reconcilelint/reconcilelint/test/proof/controllers/retrybudget/mended"
)

func TestRetryBudget(t *testing.T) {
	bad, good := twins(t, "retrybudget", byEdit)
	for _, r := range []*run{bad, good} {
		r.wire.failWrites(6) // the first try and the five retries
		r.create(r.configMap())
	}
	bad.startWorker(flagged.Run)
	good.startWorker(mended.Run)

	for _, r := range []*run{bad, good} {
		r.eventually("the outage is over", exactly(6, r.wire.writesAnswered(http.StatusInternalServerError)))
	}
	good.eventually("the ConfigMap is synced", good.configMapSynced)
	bad.steadily("the ConfigMap is not synced", not(bad.configMapSynced))
	bad.patch(bad.configMap(), `{"data":{"unrelated":"edit"}}`)
	bad.eventually("after an unrelated edit, the ConfigMap is synced", bad.configMapSynced)
}
