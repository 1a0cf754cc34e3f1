package proof

import (
	"testing"

	flagged "github.com/reconcilelint/reconcilelint/test/proof/controllers/filteredwakeup/flagged"
	mended "github.com/reconcilelint/reconcilelint/test/proof/controllers/filteredwakeup/mended"
)

func TestFilteredWakeup(t *testing.T) {
	bad, good := twins(t, "filteredwakeup", byFix)
	for _, r := range []*run{bad, good} {
		r.create(r.widget())
	}
	bad.start(flagged.Setup)
	good.start(mended.Setup)

	bad.eventually("the finalizer is stored", func() bool {
		widget := bad.widget()
		return bad.load(widget) && len(widget.Finalizers) == 1
	})
	good.eventually("the ConfigMap is created", good.configMapExists)
	bad.stuckUntilEdited("the ConfigMap is created", bad.configMapExists)
}
