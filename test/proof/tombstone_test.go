package proof

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	flagged "github.com/reconcilelint/reconcilelint/test/proof/controllers/tombstone/flagged"
	mended "github.com/reconcilelint/reconcilelint/test/proof/controllers/tombstone/mended"
)

func TestTombstone(t *testing.T) {
	bad, good := twins(t, "tombstone", byFix)
	for _, r := range []*run{bad, good} {
		r.create(r.configMap())
		r.create(&corev1.Secret{ObjectMeta: r.meta()})
	}
	bad.startWorker(flagged.Run)
	good.startWorker(mended.Run)

	secretExists := func(r *run) func() bool {
		return func() bool { return r.load(&corev1.Secret{ObjectMeta: r.meta()}) }
	}
	for _, r := range []*run{bad, good} {
		r.eventually("the informer has listed, and watches", atLeast(1, r.wire.watchesOpened))
		r.wire.holdEvents()
		r.delete(r.configMap())
		r.eventually("the delete event is on its way", r.wire.holdsAnEvent)
		r.wire.loseEvents()
		r.eventually("the informer has listed again", atLeast(2, r.wire.watchesOpened))
	}
	good.eventually("the Secret is deleted", not(secretExists(good)))
	bad.steadily("the Secret is left behind", secretExists(bad))

	bad.create(bad.configMap())
	bad.delete(bad.configMap())
	bad.eventually("after a deletion that the watch does see, the Secret is deleted", not(secretExists(bad)))
}
