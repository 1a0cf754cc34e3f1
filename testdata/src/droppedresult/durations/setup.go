package durations

import (
	"errors"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

func wire(mgr ctrl.Manager, r reconcile.ObjectReconciler[*api.Widget]) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func Setup(mgr ctrl.Manager) error {
	return errors.Join(
		wire(mgr, &Drops{Client: mgr.GetClient()}), wire(mgr, &Keeps{Client: mgr.GetClient()}),
	)
}
