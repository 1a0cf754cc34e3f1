// Package partial applies typed objects that lack the selected label.
package partial

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

var mine = labels.SelectorFromSet(labels.Set{"app": "widget"})

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	// With no spec this can only add to one that exists.
	note := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Name: req.Name, Namespace: req.Namespace, Annotations: map[string]string{"seen": "yes"}}}
	_ = r.Patch(ctx, note, client.Apply, client.FieldOwner("widget"))

	whole := &appsv1.StatefulSet{ObjectMeta: metav1.ObjectMeta{Name: req.Name, Namespace: req.Namespace}} // want `creates a StatefulSet without the label app`
	whole.Spec.ServiceName = req.Name
	_ = r.Patch(ctx, whole, client.Apply, client.FieldOwner("widget"))

	_ = r.Get(ctx, req.NamespacedName, &appsv1.Deployment{})
	return ctrl.Result{}, r.Get(ctx, req.NamespacedName, &appsv1.StatefulSet{})
}

func Run(config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{
		Cache: cache.Options{ByObject: map[client.Object]cache.ByObject{
			&appsv1.Deployment{}:  {Label: mine},
			&appsv1.StatefulSet{}: {Label: mine},
		}},
	})
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(&Reconciler{mgr.GetClient()})
}
