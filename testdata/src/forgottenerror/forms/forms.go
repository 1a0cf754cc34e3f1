package forms

import (
	"context"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/record"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	live     client.Reader
	cloud    *cloud.Client
	recorder record.EventRecorder
}

type CachedRead struct{ base }

func (r *CachedRead) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var pods corev1.PodList
	if err := r.List(ctx, &pods); err != nil { // want `List of Pods`
		return ctrl.Result{}, nil
	}
	widget.Status.Ready = len(pods.Items) > 0
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

type External struct{ base }

func (r *External) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil { // want `Launch`
		r.recorder.Event(widget, corev1.EventTypeWarning, "LaunchFailed", err.Error())
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

type Shadowed struct{ base }

func (r *Shadowed) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var err error
	if !widget.Spec.Paused {
		err := r.Create(ctx, &batchv1.Job{}) // want `Create of the Job`
		if err != nil {
			ctrl.LoggerFrom(ctx).Error(err, "creating the job")
		}
	}
	return ctrl.Result{}, err
}

// Overwritten returns the error of the status write in place of the one that it reports there.
type Overwritten struct{ base }

func (r *Overwritten) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := r.Create(ctx, &batchv1.Job{}) // want `Create of the Job`
	if err != nil {
		widget.Status.Message = err.Error()
		err = r.Status().Update(ctx, widget)
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

type Collected struct{ base }

func (r *Collected) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var errs []error
	for range widget.Spec.Replicas {
		if err := r.Create(ctx, &corev1.Pod{}); err != nil { // want `Create of the Pod`
			errs = append(errs, err)
		}
	}
	return ctrl.Result{}, nil
}

type DeferredPatch struct{ base }

func (r *DeferredPatch) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	patch := client.MergeFrom(widget.DeepCopy())
	defer func() {
		if err := r.Status().Patch(ctx, widget, patch); err != nil { // want `Patch of the Widget's status`
			ctrl.LoggerFrom(ctx).Error(err, "saving the status")
		}
	}()
	widget.Status.Ready = true
	return ctrl.Result{}, nil
}

type TakenForGone struct{ base }

func (r *TakenForGone) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.live.Get(ctx, req.NamespacedName, &widget); err != nil { // want `Get of the Widget`
		ctrl.LoggerFrom(ctx).Info("the widget was deleted")
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
}

type TakenForMissing struct{ base }

func (r *TakenForMissing) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if r.exists(ctx, client.ObjectKeyFromObject(widget)) {
		return ctrl.Result{}, r.Create(ctx, &batchv1.Job{})
	}
	return ctrl.Result{}, nil
}

func (r *TakenForMissing) exists(ctx context.Context, key client.ObjectKey) bool {
	return r.live.Get(ctx, key, &corev1.Secret{}) == nil // want `Get of the Secret`
}

type Swallowed struct{ base }

func (r *Swallowed) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, r.expose(ctx)
}

func (r *Swallowed) expose(ctx context.Context) error {
	if err := r.Create(ctx, &corev1.Service{}); err != nil { // want `Create of the Service`
		ctrl.LoggerFrom(ctx).Error(err, "creating the service")
	}
	return nil
}

type Terminal struct{ base }

func (r *Terminal) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Create(ctx, &batchv1.Job{}); err != nil { // want `terminal`
		return ctrl.Result{}, reconcile.TerminalError(fmt.Errorf("creating the job: %w", err))
	}
	return ctrl.Result{}, nil
}

// Inverted returns the one error that it meant to ignore.
type Inverted struct{ base }

func (r *Inverted) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Create(ctx, &batchv1.Job{}); apierrors.IsAlreadyExists(err) { // want `Create of the Job`
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

type WrongVariable struct{ base }

func (r *WrongVariable) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := r.Create(ctx, &batchv1.Job{})
	if err != nil {
		return ctrl.Result{}, err
	}
	if saveErr := r.Status().Update(ctx, widget); saveErr != nil { // want `Update of the Widget's status`
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

type Typed struct{ base }

func (r *Typed) Reconcile(ctx context.Context, namespace string) (ctrl.Result, error) {
	if err := r.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}}); err != nil { // want `Create of the Namespace`
		ctrl.LoggerFrom(ctx).Error(err, "creating the namespace")
	}
	return ctrl.Result{}, nil
}

func SetupFunc(mgr ctrl.Manager) error {
	_, err := controller.New("func", mgr, controller.Options{Reconciler: reconcile.Func(func(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
		if err := mgr.GetClient().Create(ctx, &batchv1.Job{}); err != nil { // want `Create of the Job`
			ctrl.LoggerFrom(ctx).Error(err, "creating the job")
		}
		return ctrl.Result{}, nil
	})})
	return err
}
