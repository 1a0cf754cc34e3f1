// Package mistaken holds errors that the code means to deal with, and loses by a slip.
package mistaken

import (
	"context"
	"errors"
	"net/http"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/pager"
	"k8s.io/client-go/tools/record"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

type base struct {
	client.Client
	kube     kubernetes.Interface
	cloud    *cloud.Client
	recorder record.EventRecorder
	audit    workqueue.TypedInterface[string]
}

type Unread struct{ base }

func (r *Unread) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := r.Create(ctx, &batchv1.Job{}) // want `Create of the Job`
	err = r.Create(ctx, &corev1.Service{})
	return ctrl.Result{}, err
}

type UnreadInLoop struct{ base }

func (r *UnreadInLoop) Reconcile(ctx context.Context, widget *api.Widget) (_ ctrl.Result, err error) {
	for range widget.Spec.Replicas {
		err = r.Create(ctx, &corev1.Pod{}) // want `Create of the Pod`
	}
	return ctrl.Result{}, err
}

type UnreadByDefer struct{ base }

func (r *UnreadByDefer) Reconcile(ctx context.Context, widget *api.Widget) (_ ctrl.Result, err error) {
	defer func() { err = r.Status().Update(ctx, widget) }()
	return ctrl.Result{}, r.Create(ctx, &batchv1.Job{}) // want `Create of the Job`
}

type WrongWay struct{ base }

func (r *WrongWay) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Create(ctx, &batchv1.Job{}); err == nil { // want `Create of the Job`
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

type WrongReason struct{ base }

func (r *WrongReason) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var secret corev1.Secret
	if err := r.Update(ctx, &secret); err != nil { // want `Update of the Secret`
		if !apierrors.IsNotFound(err) {
			return ctrl.Result{}, nil
		}
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

type WrongFilter struct{ base }

func (r *WrongFilter) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Delete(ctx, &corev1.Secret{}); client.IgnoreNotFound(err) == nil { // want `Delete of the Secret`
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

type TestsEarlier struct{ base }

func (r *TestsEarlier) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := r.Create(ctx, &batchv1.Job{})
	if err != nil {
		return ctrl.Result{}, err
	}
	if failed := r.Create(ctx, &corev1.Service{}); err != nil { // want `Create of the Service`
		return ctrl.Result{}, failed
	}
	return ctrl.Result{}, nil
}

type FiltersEarlier struct{ base }

func (r *FiltersEarlier) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	_, err := r.cloud.Launch(ctx, widget.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if failed := r.Delete(ctx, &corev1.Service{}); failed != nil { // want `Delete of the Service`
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, nil
}

type InListCallback struct{ base }

func (r *InListCallback) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var pods corev1.PodList
	if err := r.List(ctx, &pods); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, meta.EachListItem(&pods, func(item runtime.Object) error {
		if err := r.Update(ctx, item.(*corev1.Pod)); err != nil { // want `Update of the Pod`
			ctrl.LoggerFrom(ctx).Error(err, "labelling a pod")
		}
		return nil
	})
}

type InPagerCallback struct{ base }

func (r *InPagerCallback) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	pages := pager.New(func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		return r.kube.CoreV1().Pods(widget.Namespace).List(ctx, options)
	})
	return ctrl.Result{}, pages.EachListItem(ctx, metav1.ListOptions{}, func(item runtime.Object) error {
		if err := r.Update(ctx, item.(*corev1.Pod)); err != nil { // want `Update of the Pod`
			ctrl.LoggerFrom(ctx).Error(err, "labelling a pod")
		}
		return nil
	})
}

type InStoreCallback struct{ base }

var known cache.Store

func (r *InStoreCallback) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, cache.ListAll(known, nil, func(item any) {
		if err := r.Update(ctx, item.(*corev1.Pod)); err != nil { // want `Update of the Pod`
			ctrl.LoggerFrom(ctx).Error(err, "labelling a pod")
		}
	})
}

type PassedByCallback struct{ base }

func (r *PassedByCallback) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	return ctrl.Result{}, meta.EachListItem(new(corev1.PodList), func(item runtime.Object) error { return r.Update(ctx, item.(*corev1.Pod)) })
}

type AsEvent struct{ base }

func (r *AsEvent) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Create(ctx, &batchv1.Job{}); err != nil { // want `Create of the Job`
		r.warn(widget, err)
	}
	return ctrl.Result{}, nil
}

func (r *AsEvent) warn(widget *api.Widget, err error) {
	r.recorder.Eventf(widget, corev1.EventTypeWarning, "Failed", "creating the job: %v", err)
}

// BesideSecond hands the failure on only if noting it fails too.
type BesideSecond struct{ base }

func (r *BesideSecond) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if _, err := r.cloud.Launch(ctx, widget.Name); err != nil { // want `Launch`
		widget.Status.Message = err.Error()
		if saveErr := r.Status().Update(ctx, widget); saveErr != nil {
			return ctrl.Result{}, errors.Join(err, saveErr)
		}
	}
	return ctrl.Result{}, nil
}

type BehindNotFound struct{ base }

func (r *BehindNotFound) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	var errs []error
	for range widget.Spec.Replicas {
		errs = append(errs, r.Update(ctx, &corev1.Pod{})) // want `Update of the Pod is ignored along with`
	}
	if err := errors.Join(errs...); !apierrors.IsNotFound(err) {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

// Aggregated has no reason, so nothing of it is ignored.
type Aggregated struct{ base }

func (r *Aggregated) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	errs := []error{r.Delete(ctx, &corev1.Pod{}), r.Update(ctx, &corev1.Secret{})}
	return ctrl.Result{}, client.IgnoreNotFound(utilerrors.NewAggregate(errs))
}

type BesideTerminal struct{ base }

func (r *BesideTerminal) Reconcile(ctx context.Context, widget *api.Widget) (_ ctrl.Result, err error) {
	defer func() { err = errors.Join(err, r.Status().Update(ctx, widget)) }() // want `forgottenerror/joined`
	if widget.Spec.Image == "" {
		widget.Status.Message = "no image"
		return ctrl.Result{}, reconcile.TerminalError(errors.New("no image"))
	}
	return ctrl.Result{}, nil
}

type ServerFault struct{ base }

func (r *ServerFault) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := r.Create(ctx, &batchv1.Job{}) // want `Create of the Job`
	var refused *apierrors.StatusError
	if errors.As(err, &refused) && refused.ErrStatus.Code >= http.StatusInternalServerError {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, err
}

type ClientFault struct{ base }

func (r *ClientFault) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	err := r.Create(ctx, &batchv1.Job{})
	var refused *apierrors.StatusError
	if errors.As(err, &refused) && refused.ErrStatus.Code < http.StatusInternalServerError {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, err
}

func isBusy(err error) bool { return apierrors.IsTimeout(err) || apierrors.IsTooManyRequests(err) }

type DropsBusy struct{ base }

func (r *DropsBusy) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Create(ctx, &batchv1.Job{}); !isBusy(err) { // want `Create of the Job`
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

type RetriesBusy struct{ base }

func (r *RetriesBusy) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Create(ctx, &batchv1.Job{}); isBusy(err) {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

type Audits struct{ base }

func (r *Audits) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	r.audit.Add(widget.Name)
	if err := r.Create(ctx, &batchv1.Job{}); err != nil { // want `Create of the Job`
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

// HandsOver gives the failure to another queue, whose worker may make up for it.
type HandsOver struct{ base }

func (r *HandsOver) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Create(ctx, &batchv1.Job{}); err != nil {
		r.audit.Add(widget.Name)
	}
	return ctrl.Result{}, nil
}

func Setup(mgr ctrl.Manager, b base) error {
	b.Client = mgr.GetClient()
	wire := func(r reconcile.ObjectReconciler[*api.Widget]) error {
		return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(reconcile.AsReconciler(b.Client, r))
	}
	return errors.Join(
		wire(&Unread{b}), wire(&UnreadInLoop{b}), wire(&UnreadByDefer{b}), wire(&WrongWay{b}),
		wire(&WrongReason{b}), wire(&WrongFilter{b}), wire(&TestsEarlier{b}), wire(&FiltersEarlier{b}),
		wire(&InListCallback{b}), wire(&InPagerCallback{b}), wire(&InStoreCallback{b}), wire(&PassedByCallback{b}),
		wire(&AsEvent{b}), wire(&BesideSecond{b}), wire(&BehindNotFound{b}), wire(&Aggregated{b}),
		wire(&BesideTerminal{b}), wire(&ServerFault{b}), wire(&ClientFault{b}), wire(&DropsBusy{b}),
		wire(&RetriesBusy{b}), wire(&Audits{b}), wire(&HandsOver{b}),
	)
}
