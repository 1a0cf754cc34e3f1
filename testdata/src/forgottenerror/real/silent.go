// Package real holds forms that production controllers use.
package real

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

// Parses copies the error into a struct of its own before it tests it.
type Parses struct{ client.Client }

type parsedError struct{ code, text string }

func parse(err error) *parsedError {
	code, _, _ := strings.Cut(err.Error(), ":")
	return &parsedError{code: code, text: err.Error()}
}

func (r *Parses) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	if _, err := http.Post("http://broker/instances", "", nil); err != nil {
		if parse(err).code == "Exists" {
			return ctrl.Result{}, nil
		}
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

// TriesAgain makes the same write once more.
type TriesAgain struct{ client.Client }

func (r *TriesAgain) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Status().Update(ctx, &widget); err != nil {
		return ctrl.Result{}, retry.RetryOnConflict(retry.DefaultRetry, func() error { return r.Status().Update(ctx, &widget) })
	}
	return ctrl.Result{}, nil
}

// Probes has a default for what it cannot look up, and a helper that only diagnoses.
type Probes struct{ client.Client }

func (r *Probes) image(ctx context.Context) (string, error) {
	var settings corev1.ConfigMap
	err := r.Get(ctx, client.ObjectKey{Name: "settings"}, &settings)
	return settings.Data["image"], err
}

func (r *Probes) diagnose(ctx context.Context) string {
	var pods corev1.PodList
	if err := r.List(ctx, &pods); err != nil {
		return "no pods"
	}
	return pods.Continue
}

func (r *Probes) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	gadget := &api.Gadget{Spec: api.Spec{Image: "default", Ref: r.diagnose(ctx)}}
	if image, err := r.image(ctx); err == nil {
		gadget.Spec.Image = image
	}
	return ctrl.Result{}, r.Create(ctx, gadget)
}

// Announces creates Events by hand.
type Announces struct{ client.Client }

func (r *Announces) announce(ctx context.Context) {
	if err := r.Create(ctx, &corev1.Event{}); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "recording an event")
	}
}

func (r *Announces) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	r.announce(ctx)
	return ctrl.Result{}, nil
}

// Wraps has one type for each outcome, behind an interface.
type Wraps struct{ client.Client }

type outcome interface{ Result() (ctrl.Result, error) }

type (
	finished struct{}
	broken   struct{ err error }
)

func (finished) Result() (ctrl.Result, error) { return ctrl.Result{}, nil }
func (b broken) Result() (ctrl.Result, error) { return ctrl.Result{}, b.err }

func (r *Wraps) step(ctx context.Context) outcome {
	if err := r.Create(ctx, &api.Gadget{}); err != nil {
		return broken{err}
	}
	return finished{}
}

func (r *Wraps) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	return r.step(ctx).Result()
}

// Summarises hands its error on through functional options.
type Summarises struct{ client.Client }

type summary struct{ err error }

func withError(err error) func(*summary) { return func(s *summary) { s.err = err } }

func summarise(options ...func(*summary)) error {
	s := &summary{}
	for _, apply := range options {
		apply(s)
	}
	if s.err != nil {
		return errors.New("not ready")
	}
	return nil
}

func (r *Summarises) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, summarise(withError(r.Create(ctx, &api.Gadget{})))
}

// Ticks is woken every minute by a source of its own.
type Ticks struct{ client.Client }

type ticker struct{}

func (ticker) Start(ctx context.Context, queue workqueue.TypedRateLimitingInterface[ctrl.Request]) error {
	go wait.Until(func() { queue.Add(ctrl.Request{}) }, time.Minute, ctx.Done())
	return nil
}

func (r *Ticks) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).WatchesRawSource(&ticker{}).Complete(r)
}

func (r *Ticks) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	if err := r.Create(ctx, &api.Gadget{}); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "creating the gadget")
	}
	return ctrl.Result{}, nil
}

// Copies assigns objects to each other in a circle.
type Copies struct{ client.Client }

func (r *Copies) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var first, second, third api.Widget
	for range 3 {
		second, third = first, second
		first = third
	}
	return ctrl.Result{}, errors.Join(r.Create(ctx, &first), r.Create(ctx, &second), r.Create(ctx, &third))
}

// Guards lists only to avoid a duplicate, and creates all the same.
type Guards struct{ client.Client }

func (r *Guards) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	var gadgets api.GadgetList
	if err := r.List(ctx, &gadgets); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "looking for duplicates")
	} else if len(gadgets.Items) > 0 {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Pod{})
}

// Switches has a case for a kind that it never passes.
type Switches struct{ client.Client }

func (r *Switches) make(ctx context.Context, object client.Object) error {
	if _, isPod := object.(*corev1.Pod); isPod {
		if err := r.Create(ctx, &corev1.Service{}); err != nil {
			return nil
		}
	}
	return r.Create(ctx, object)
}

func (r *Switches) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.make(ctx, &api.Gadget{})
}
