package proof

import (
	"testing"

	flagged "github.com/reconcilelint/reconcilelint/test/proof/controllers/unwatchedchild/flagged"
	mended "github.com/reconcilelint/reconcilelint/test/proof/controllers/unwatchedchild/mended"
)

func TestUnwatchedChild(t *testing.T) {
	bad, good := twins(t, "unwatchedchild", byFix)
	for _, r := range []*run{bad, good} {
		r.create(r.widget())
	}
	bad.start(flagged.Setup)
	good.start(mended.Setup)

	for _, r := range []*run{bad, good} {
		r.eventually("the ConfigMap is created", r.configMapExists)
		r.delete(r.configMap())
	}
	good.eventually("the deleted ConfigMap is back", good.configMapExists)
	bad.stuckUntilEdited("the deleted ConfigMap is back", bad.configMapExists)
}
