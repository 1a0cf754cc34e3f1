package proof

import (
	"net/http"
	"testing"

	flagged "github.com/reconcilelint/reconcilelint/test/proof/controllers/cachemutation/flagged"
	mended "github.com/reconcilelint/reconcilelint/test/proof/controllers/cachemutation/mended"
)

// The retry finds its own unsaved change in the cache, and takes the work for done.
func TestCacheMutation(t *testing.T) {
	bad, good := twins(t, "cachemutation", byFix)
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
	bad.steadily("the ConfigMap is not synced", not(bad.configMapSynced))
	bad.patch(bad.configMap(), `{"data":{"unrelated":"edit"}}`)
	bad.eventually("after an unrelated edit, the ConfigMap is synced", bad.configMapSynced)
}
