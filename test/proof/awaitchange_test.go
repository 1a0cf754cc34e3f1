package proof

import (
	"testing"

	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"

	"github.com/reconcilelint/reconcilelint/test/proof/broker"
	flagged "github.com/reconcilelint/reconcilelint/test/proof/controllers/awaitchange/flagged"
	mended "github.com/reconcilelint/reconcilelint/test/proof/controllers/awaitchange/mended"
)

func TestAwaitChange(t *testing.T) {
	bad, good := twins(t, "awaitchange", byFix)
	for _, r := range []*run{bad, good} {
		r.broker.unreadyPolls.Store(1)
		r.create(r.widget())
	}
	options := controller.Options{NewQueue: newHurriedQueue}
	bad.startWithBroker(func(mgr ctrl.Manager, b *broker.Client) error { return flagged.Setup(mgr, b, options) })
	good.startWithBroker(func(mgr ctrl.Manager, b *broker.Client) error { return mended.Setup(mgr, b, options) })

	for _, r := range []*run{bad, good} {
		r.eventually("the instance became ready just after the first poll", atLeast(1, r.broker.calls))
	}
	good.eventually("the Widget is ready", good.widgetReady)
	bad.stuckUntilEdited("the Widget is ready", bad.widgetReady)
}

// A hurriedQueue is the default queue, on which the minute that the fix sets lasts a second.
type hurriedQueue struct {
	priorityqueue.PriorityQueue[ctrl.Request]
}

func newHurriedQueue(name string, limiter workqueue.TypedRateLimiter[ctrl.Request]) workqueue.TypedRateLimitingInterface[ctrl.Request] {
	return hurriedQueue{priorityqueue.New(name, func(o *priorityqueue.Opts[ctrl.Request]) { o.RateLimiter = limiter })}
}

func (q hurriedQueue) AddWithOpts(options priorityqueue.AddOpts, requests ...ctrl.Request) {
	options.After /= 60
	q.PriorityQueue.AddWithOpts(options, requests...)
}
