package cleanup

import (
	"errors"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

func wire(mgr ctrl.Manager, r reconcile.ObjectReconciler[*api.Widget]) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func Setup(mgr ctrl.Manager, machines *cloud.Client) error {
	b := base{Client: mgr.GetClient(), cloud: machines}
	return errors.Join(
		wire(mgr, &Marker{base: b}), wire(mgr, &Patient{base: b}), wire(mgr, &Unguarded{base: b}),
		wire(mgr, &SamePass{base: b}), wire(mgr, &InCluster{base: b}), wire(mgr, &Asks{base: b}),
		wire(mgr, &Exists{base: b}), wire(mgr, &UntilGone{base: b}), wire(mgr, &Reply{base: b}),
		wire(mgr, &Alive{base: b}),
	)
}
