package proof

import (
	"fmt"
	"testing"

	appsv1 "k8s.io/api/apps/v1"

	flagged "github.com/reconcilelint/reconcilelint/test/proof/controllers/unstableorder/flagged"
	mended "github.com/reconcilelint/reconcilelint/test/proof/controllers/unstableorder/mended"
)

// The loop ends if two passes in a row draw the same order. So many entries make that unlikely.
const settings = 200

// Each generation has another pod template, which a real cluster would roll out.
func TestUnstableOrder(t *testing.T) {
	bad, good := twins(t, "unstableorder", byEdit)
	for _, r := range []*run{bad, good} {
		widget := r.widget()
		widget.Labels = map[string]string{}
		for i := range settings {
			widget.Labels[fmt.Sprint("S", i)] = "on"
		}
		r.create(widget)
	}
	bad.start(flagged.Setup)
	good.start(mended.Setup)

	bad.eventually("with no outside change, the Deployment reaches its fifth generation", atLeast(5, bad.deploymentGeneration))
	good.eventually("the Deployment exists", atLeast(1, good.deploymentGeneration))
	good.steadily("it stays at its first generation", exactly(1, good.deploymentGeneration))
}

func (r *run) deploymentGeneration() int {
	deployment := &appsv1.Deployment{ObjectMeta: r.meta()}
	r.load(deployment)
	return int(deployment.Generation)
}
