package proof

import (
	"net/http"
	"testing"
	"time"

	flagged "github.com/reconcilelint/reconcilelint/test/proof/controllers/hotloop/flagged"
	mended "github.com/reconcilelint/reconcilelint/test/proof/controllers/hotloop/mended"
)

// A metav1.Time counts seconds, so the loop needs each pass to start in a new second. A slow write forces that.
func TestHotLoop(t *testing.T) {
	bad, good := twins(t, "hotloop", byEdit)
	for _, r := range []*run{bad, good} {
		r.wire.delayWrites(time.Second)
		r.create(r.widget())
	}
	bad.start(flagged.Setup)
	good.start(mended.Setup)

	stamps := map[int64]bool{}
	bad.eventually("with no outside change, a fourth time stamp is stored", func() bool {
		if widget := bad.widget(); bad.load(widget) && widget.Status.Ready {
			stamps[widget.Status.LastSync.Unix()] = true
		}
		return len(stamps) >= 4
	})
	good.eventually("the Widget is ready", good.widgetReady)
	good.eventually("the write is answered", atLeast(1, good.wire.writesAnswered(http.StatusOK)))
	good.steadily("there is no second write", exactly(1, good.wire.writesAnswered(http.StatusOK)))
}
