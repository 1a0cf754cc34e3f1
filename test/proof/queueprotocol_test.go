package proof

import (
	"net/http"
	"testing"

	flagged "github.com/reconcilelint/reconcilelint/test/proof/controllers/queueprotocol/flagged"
	mended "github.com/reconcilelint/reconcilelint/test/proof/controllers/queueprotocol/mended"
)

func TestQueueProtocol(t *testing.T) {
	bad, good := twins(t, "queueprotocol", byEdit)
	for _, r := range []*run{bad, good} {
		r.wire.failWrites(1)
		r.create(r.configMap())
	}
	bad.startWorker(flagged.Run)
	good.startWorker(mended.Run)

	for _, r := range []*run{bad, good} {
		r.eventually("a write got a 500", atLeast(1, r.wire.writesAnswered(http.StatusInternalServerError)))
	}
	good.eventually("the ConfigMap is synced", good.configMapSynced)

	// One watch delivers both events in order, so the later one shows that the edit has arrived.
	bad.patch(bad.configMap(), `{"data":{"unrelated":"edit"}}`)
	later := bad.configMap()
	later.Name = "later"
	bad.create(later)
	bad.eventually("a later ConfigMap is synced", func() bool { return bad.load(later) && later.Data["state"] == "synced" })
	bad.steadily("neither the retry nor an edit brings the first one back", not(bad.configMapSynced))
}
