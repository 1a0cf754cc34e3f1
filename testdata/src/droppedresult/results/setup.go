package results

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
	b := base{Client: mgr.GetClient()}
	return errors.Join(
		wire(mgr, &Discards{base: b}), wire(mgr, &BesideError{base: b}), wire(mgr, &TestsRequeue{base: b}),
		wire(mgr, &TestsDelay{base: b}), wire(mgr, &Overwrites{base: b}), wire(mgr, &Phases{base: b}),
		wire(mgr, &Forwards{base: b}), wire(mgr, &AlwaysEmpty{base: b}), wire(mgr, &Merges{base: b}),
		wire(mgr, &OnlyOnFailure{base: b}),
	)
}
