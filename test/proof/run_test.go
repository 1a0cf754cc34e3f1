package proof

import (
	"context"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/config"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/reconcilelint/reconcilelint/test/proof/broker"
)

const (
	patience = 45 * time.Second // for something that must happen; only a failing test waits it out
	quiet    = 2 * time.Second  // for something that must not
	interval = 50 * time.Millisecond
)

// A run is one controller with a namespace, a broker and a connection to the server of its own.
type run struct {
	t         *testing.T
	variant   string
	namespace string
	wire      *wire
	broker    *testBroker
	cluster   *rest.Config // leads through wire
}

// twins checks what the linter says of a rule's two controllers, and prepares a run for each.
func twins(t *testing.T, rule string, twin origin) (bad, good *run) {
	t.Helper()
	t.Parallel()
	checkLint(t, rule, twin)
	return newRun(t, "flagged"), newRun(t, "mended")
}

func newRun(t *testing.T, variant string) *run {
	t.Helper()
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: variant + "-"}}
	r := &run{t: t, variant: variant, broker: newTestBroker(t), cluster: rest.CopyConfig(server)}
	r.must(admin.Create(t.Context(), namespace))
	r.namespace = namespace.Name
	r.wire = newWire(r.namespace)
	r.cluster.Wrap(r.wire.wrap)
	return r
}

func (r *run) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatalf("%s: %v", r.variant, err)
	}
}

// eventually waits until the claim holds.
func (r *run) eventually(claim string, holds func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(interval) {
		if time.Now().After(deadline) {
			r.t.Fatalf("%s: still false after %v: %s", r.variant, patience, claim)
		}
	}
	r.t.Logf("%s: %s", r.variant, claim)
}

// steadily checks that the claim holds now and throughout the quiet period.
func (r *run) steadily(claim string, holds func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(quiet); holds(); time.Sleep(interval) {
		if time.Now().After(deadline) {
			r.t.Logf("%s: %s", r.variant, claim)
			return
		}
	}
	r.t.Fatalf("%s: false: %s", r.variant, claim)
}

// stuckUntilEdited checks that the goal is not reached, and then that an unrelated edit of the Widget
// brings it about: the controller was alive and able, and lacked only a wake-up.
func (r *run) stuckUntilEdited(goal string, reached func() bool) {
	r.t.Helper()
	r.steadily("stuck short of the goal that "+goal, not(reached))
	r.patch(r.widget(), `{"spec":{"unrelated":"edit"}}`)
	r.eventually("after an unrelated edit, "+goal, reached)
}

func not(holds func() bool) func() bool { return func() bool { return !holds() } }

func atLeast(n int, count func() int) func() bool { return func() bool { return count() >= n } }

func exactly(n int, count func() int) func() bool { return func() bool { return count() == n } }

// start runs a controller-runtime controller under a manager with the default cache and queue.
func (r *run) start(setup func(ctrl.Manager) error) {
	r.t.Helper()
	r.startManager(func(cluster *rest.Config, scheme *runtime.Scheme) (ctrl.Manager, error) {
		mgr, err := ctrl.NewManager(cluster, ctrl.Options{
			Scheme:     scheme,
			Metrics:    metricsserver.Options{BindAddress: "0"},
			Controller: config.Controller{SkipNameValidation: new(true)},
		})
		if err != nil {
			return nil, err
		}
		return mgr, setup(mgr)
	})
}

func (r *run) startWithBroker(setup func(ctrl.Manager, *broker.Client) error) {
	r.t.Helper()
	r.start(func(mgr ctrl.Manager) error { return setup(mgr, &broker.Client{URL: r.broker.url}) })
}

// startManager runs a controller that builds its own manager.
func (r *run) startManager(build func(*rest.Config, *runtime.Scheme) (ctrl.Manager, error)) ctrl.Manager {
	r.t.Helper()
	mgr, err := build(r.cluster, scheme)
	r.must(err)
	r.background(mgr.Start)
	return mgr
}

// startWorker runs a client-go controller.
func (r *run) startWorker(work func(context.Context, kubernetes.Interface, string) error) {
	r.t.Helper()
	clientset, err := kubernetes.NewForConfig(r.cluster)
	r.must(err)
	r.background(func(ctx context.Context) error { return work(ctx, clientset, r.namespace) })
}

func (r *run) background(work func(context.Context) error) {
	stopped := make(chan error, 1)
	go func() { stopped <- work(r.t.Context()) }()
	r.t.Cleanup(func() {
		if err := <-stopped; err != nil {
			r.t.Errorf("%s: the controller stopped: %v", r.variant, err)
		}
	})
}
