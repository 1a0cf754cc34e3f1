// Package allwell stamps the time behind a flag that a long check of other objects leaves set.
package allwell

import (
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

// Checks finds all well on every pass.
type Checks struct{ client.Client }

func (r *Checks) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var members api.GadgetList
	if err := r.List(ctx, &members); err != nil {
		return ctrl.Result{}, err
	}
	isWell := true
	for _, member := range members.Items {
		if slices.Contains([]string{
			member.Labels["a1"], member.Labels["a2"], member.Labels["a3"], member.Labels["a4"], member.Labels["a5"],
			member.Labels["b1"], member.Labels["b2"], member.Labels["b3"], member.Labels["b4"], member.Labels["b5"],
			member.Labels["c1"], member.Labels["c2"], member.Labels["c3"], member.Labels["c4"], member.Labels["c5"],
		}, "") {
			isWell = false
		}
		if slices.Contains([]string{
			member.Annotations["a1"], member.Annotations["a2"], member.Annotations["a3"], member.Annotations["a4"], member.Annotations["a5"],
			member.Annotations["b1"], member.Annotations["b2"], member.Annotations["b3"], member.Annotations["b4"], member.Annotations["b5"],
			member.Annotations["c1"], member.Annotations["c2"], member.Annotations["c3"], member.Annotations["c4"], member.Annotations["c5"],
		}, "") {
			isWell = false
		}
	}
	if isWell {
		widget.Status.Time = metav1.Now() // want `writes the current time`
	}
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

func (r *Checks) SetupWithManager(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).For(&api.Widget{}).Complete(r)
}
