package proof

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	flagged "github.com/reconcilelint/reconcilelint/test/proof/controllers/unlabeledwatch/flagged"
	mended "github.com/reconcilelint/reconcilelint/test/proof/controllers/unlabeledwatch/mended"
)

func TestUnlabeledWatch(t *testing.T) {
	bad, good := twins(t, "unlabeledwatch", byEdit)
	const strangers = 25
	neighbour := newRun(t, "neighbour")
	for i := range strangers {
		configMap := neighbour.configMap()
		configMap.Name = fmt.Sprint("stranger-", i)
		neighbour.create(configMap)
	}
	cachedStrangers := func(mgr ctrl.Manager) func() int {
		return func() int {
			var cached corev1.ConfigMapList
			neighbour.must(mgr.GetCache().List(t.Context(), &cached, client.InNamespace(neighbour.namespace)))
			return len(cached.Items)
		}
	}
	badManager, goodManager := bad.startManager(flagged.NewManager), good.startManager(mended.NewManager)

	for _, r := range []*run{bad, good} {
		r.create(r.widget())
		r.eventually("the Widget is ready", r.widgetReady)
	}
	bad.eventually("the cache holds every ConfigMap of another namespace", exactly(strangers, cachedStrangers(badManager)))
	good.steadily("the cache holds none of them", exactly(0, cachedStrangers(goodManager)))
}
