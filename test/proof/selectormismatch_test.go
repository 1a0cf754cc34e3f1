package proof

import (
	"net/http"
	"testing"

	flagged "github.com/reconcilelint/reconcilelint/test/proof/controllers/selectormismatch/flagged"
	mended "github.com/reconcilelint/reconcilelint/test/proof/controllers/selectormismatch/mended"
)

func TestSelectorMismatch(t *testing.T) {
	bad, good := twins(t, "selectormismatch", byEdit)
	for _, r := range []*run{bad, good} {
		r.create(r.widget())
	}
	bad.startManager(flagged.NewManager)
	good.startManager(mended.NewManager)

	good.eventually("the Widget is ready", good.widgetReady)
	bad.eventually("the ConfigMap is on the server", bad.configMapExists)
	bad.patch(bad.widget(), `{"spec":{"unrelated":"edit"}}`)
	bad.eventually("pass after pass creates it again and gets AlreadyExists", atLeast(5, bad.wire.writesAnswered(http.StatusConflict)))
	bad.steadily("the Widget is not ready", not(bad.widgetReady))

	bad.patch(bad.configMap(), `{"metadata":{"labels":{"app.kubernetes.io/managed-by":"widgets"}}}`)
	bad.eventually("once the ConfigMap has the selected label, the Widget is ready", bad.widgetReady)
}
