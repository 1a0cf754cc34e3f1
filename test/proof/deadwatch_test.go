package proof

import (
	"testing"

	flagged "github.com/reconcilelint/reconcilelint/test/proof/controllers/deadwatch/flagged"
	mended "github.com/reconcilelint/reconcilelint/test/proof/controllers/deadwatch/mended"
)

func TestDeadWatch(t *testing.T) {
	bad, good := twins(t, "deadwatch", byEdit)
	for _, r := range []*run{bad, good} {
		// The ConfigMap exists beforehand, so no late create event can repair it by luck.
		r.create(r.widget())
		r.create(r.configMap())
	}
	bad.start(flagged.Setup)
	good.start(mended.Setup)

	for _, r := range []*run{bad, good} {
		r.eventually("the ConfigMap has the Widget's color", r.configMapHas("color", "blue"))
		r.patch(r.configMap(), `{"data":{"color":"red"}}`)
	}
	good.eventually("the ConfigMap is repaired", good.configMapHas("color", "blue"))
	bad.stuckUntilEdited("the ConfigMap is repaired", bad.configMapHas("color", "blue"))
}
