// Package reported holds waits that a helper finds and its caller acts on.
package reported

import (
	"context"
	"errors"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	cloud *cloud.Client
}

var errNotYet = errors.New("not yet")

type Sentinel struct{ base }

func (r *Sentinel) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Sentinel) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.rollOut(ctx, widget); !errors.Is(err, errNotYet) {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil // want `awaitchange/object: waits on the Gadget's Status.Ready`
}

func (b *base) rollOut(ctx context.Context, widget *api.Widget) error {
	var gadget api.Gadget
	if err := b.Get(ctx, named(widget), &gadget); err != nil {
		return err
	}
	if !gadget.Status.Ready {
		return fmt.Errorf("%s: %w", gadget.Name, errNotYet)
	}
	return b.expose(ctx, widget)
}

type SentinelReturned struct{ base }

func (r *SentinelReturned) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *SentinelReturned) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, r.rollOut(ctx, widget)
}

type Checked struct{ base }

func (r *Checked) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Checked) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.check(ctx, widget); errors.Is(err, errNotYet) {
		return ctrl.Result{}, nil // want `awaitchange/object`
	} else if err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func (b *base) check(ctx context.Context, widget *api.Widget) error {
	var claim corev1.PersistentVolumeClaim
	if err := b.Get(ctx, named(widget), &claim); err != nil {
		return err
	}
	if claim.Status.Phase == corev1.ClaimPending {
		return errNotYet
	}
	return nil
}

// Rejects takes any error of its check for a fault.
type Rejects struct{ base }

func (r *Rejects) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Rejects) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var gadget api.Gadget
	if err := r.Get(ctx, named(widget), &gadget); err != nil {
		return ctrl.Result{}, err
	}
	if err := validate(&gadget); err != nil {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.expose(ctx, widget)
}

func validate(gadget *api.Gadget) error {
	if gadget.Status.Message != "compatible" {
		return errors.New("not compatible")
	}
	return nil
}

type Nothing struct{ base }

func (r *Nothing) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Nothing) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	secret, err := r.find(ctx, widget)
	if err != nil {
		return ctrl.Result{}, err
	}
	if secret == nil {
		return ctrl.Result{}, nil // want `awaitchange/object: waits while the Secret is missing`
	}
	return ctrl.Result{}, r.expose(ctx, widget)
}

func (b *base) find(ctx context.Context, widget *api.Widget) (*corev1.Secret, error) {
	secret := new(corev1.Secret)
	if err := b.Get(ctx, named(widget), secret); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return secret, nil
}

type Phases struct{ base }

func (r *Phases) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Phases) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	for _, phase := range []func(context.Context, *api.Widget) (bool, error){r.start, r.settle, r.finish} {
		done, err := phase(ctx, widget)
		if err != nil {
			return ctrl.Result{}, err
		}
		if !done {
			return ctrl.Result{}, nil // want `awaitchange/object: waits on the StatefulSet's Status.ReadyReplicas`
		}
	}
	return ctrl.Result{}, nil
}

func (b *base) start(ctx context.Context, widget *api.Widget) (bool, error) {
	return true, client.IgnoreAlreadyExists(b.Create(ctx, &appsv1.StatefulSet{ObjectMeta: like(widget)}))
}

func (b *base) settle(ctx context.Context, widget *api.Widget) (bool, error) {
	var set appsv1.StatefulSet
	if err := b.Get(ctx, client.ObjectKeyFromObject(widget), &set); err != nil {
		return false, err
	}
	if set.Status.ReadyReplicas == 0 {
		return false, nil
	}
	return true, nil
}

func (b *base) finish(ctx context.Context, widget *api.Widget) (bool, error) {
	return true, b.expose(ctx, widget)
}

type gate interface {
	Hold(context.Context, *api.Widget) (ctrl.Result, bool)
}

type machineGate struct{ cloud *cloud.Client }

func (g machineGate) Hold(ctx context.Context, widget *api.Widget) (ctrl.Result, bool) {
	machine, err := g.cloud.Describe(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{RequeueAfter: time.Minute}, true
	}
	if machine.State == "pending" {
		return ctrl.Result{}, true
	}
	return ctrl.Result{}, false
}

type Gated struct{ base }

func (r *Gated) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Gated) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var before gate = machineGate{r.cloud}
	if result, holds := before.Hold(ctx, widget); holds {
		return result, nil // want `awaitchange/external`
	}
	return ctrl.Result{}, r.expose(ctx, widget)
}

type TimeLeft struct{ base }

func (r *TimeLeft) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *TimeLeft) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if timeLeft(widget) > 0 { // want `awaitchange/deadline`
		ctrl.LoggerFrom(ctx).Info("not due")
	} else if err := r.Delete(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

func timeLeft(widget *api.Widget) time.Duration {
	return time.Until(widget.CreationTimestamp.Add(widget.Spec.TTL.Duration))
}

type Expired struct{ base }

func (r *Expired) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Expired) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if !hasExpired(widget) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Delete(ctx, widget)
}

func hasExpired(widget *api.Widget) bool {
	if time.Since(widget.Status.Time.Time) < time.Hour { // want `awaitchange/deadline`
		return false
	}
	return true
}

type Counted struct{ base }

func (r *Counted) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Counted) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var pods corev1.PodList
	if err := r.List(ctx, &pods, client.MatchingLabels{"app": widget.Name}); err != nil {
		return ctrl.Result{}, err
	}
	var running int32
	for _, pod := range pods.Items {
		if pod.Status.Phase == corev1.PodRunning {
			running++
		}
	}
	if running < widget.Spec.Replicas {
		return ctrl.Result{}, nil // want `awaitchange/object: waits on the Pod's Status.Phase`
	}
	return ctrl.Result{}, r.expose(ctx, widget)
}

// Stored asks a store, which says by a flag that it has no such object.
type Stored struct {
	kube          kubernetes.Interface
	pods, secrets cache.Indexer
	queue         workqueue.TypedInterface[string]
}

func RunStored(ctx context.Context, kube kubernetes.Interface) {
	factory := informers.NewSharedInformerFactory(kube, 0)
	c := &Stored{kube, factory.Core().V1().Pods().Informer().GetIndexer(), factory.Core().V1().Secrets().Informer().GetIndexer(), workqueue.NewTyped[string]()}
	factory.Core().V1().Pods().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(object any) {
		if key, err := cache.MetaNamespaceKeyFunc(object); err == nil {
			c.queue.Add(key)
		}
	}})
	for {
		key, shutdown := c.queue.Get()
		if shutdown {
			return
		}
		if c.sync(ctx, key) != nil {
			c.queue.Add(key)
		}
		c.queue.Done(key)
	}
}

func (c *Stored) sync(ctx context.Context, key string) error {
	if _, exists, err := c.pods.GetByKey(key); err != nil || !exists {
		return err
	}
	_, exists, err := c.secrets.GetByKey(key)
	if err != nil {
		return err
	}
	if !exists {
		return nil // want `awaitchange/object: waits while the Secret is missing`
	}
	_, err = c.kube.CoreV1().Services("default").Create(ctx, &corev1.Service{}, metav1.CreateOptions{})
	return err
}

func named(widget *api.Widget) client.ObjectKey {
	return client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.Ref}
}

func like(widget *api.Widget) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}
}

func (b *base) expose(ctx context.Context, widget *api.Widget) error {
	return client.IgnoreAlreadyExists(b.Create(ctx, &corev1.Service{ObjectMeta: metav1.ObjectMeta{Name: widget.Name}}))
}
