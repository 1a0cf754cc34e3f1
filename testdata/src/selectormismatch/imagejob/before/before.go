// Package before watches Jobs under a formatted selector that its Job fails.
package before

import (
	"context"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

const (
	jobLabel = "kind"
	jobKind  = "compute-digest"
)

type ImageReconciler struct{ client.Client }

func (r *ImageReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &api.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{ // want `ImageReconciler creates a Job without the label kind, but the manager's cache selects Jobs by kind=compute-digest`
		Name:   widget.Name,
		Labels: map[string]string{"image": widget.Name},
	}}
	if err := ctrl.SetControllerReference(widget, job, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, job))
}

func Run(config *rest.Config) error {
	selector, err := labels.Parse(fmt.Sprintf("%s=%s", jobLabel, jobKind))
	if err != nil {
		return err
	}
	options := ctrl.Options{}
	options.Cache.ByObject = map[client.Object]cache.ByObject{
		&batchv1.Job{}: {Label: selector},
	}
	mgr, err := ctrl.NewManager(config, options)
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Owns(&batchv1.Job{}).Complete(&ImageReconciler{mgr.GetClient()})
}
