package forms

import (
	"errors"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

func wire(mgr ctrl.Manager, r reconcile.ObjectReconciler[*api.Widget]) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func Setup(mgr ctrl.Manager) error {
	b := base{Client: mgr.GetClient(), live: mgr.GetAPIReader()}
	return errors.Join(
		wire(mgr, &CachedRead{base: b}), wire(mgr, &External{base: b}), wire(mgr, &Shadowed{base: b}),
		wire(mgr, &Overwritten{base: b}), wire(mgr, &Collected{base: b}), wire(mgr, &DeferredPatch{base: b}),
		wire(mgr, &TakenForMissing{base: b}), wire(mgr, &Swallowed{base: b}), wire(mgr, &Terminal{base: b}),
		wire(mgr, &Inverted{base: b}), wire(mgr, &WrongVariable{base: b}),
		builder.TypedControllerManagedBy[string](mgr).Named("typed").Complete(&Typed{b}),
	)
}
