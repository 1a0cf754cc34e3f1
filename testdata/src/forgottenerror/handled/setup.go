package handled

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
		wire(mgr, &Reasons{base: b}), wire(mgr, &Sentinel{base: b}), wire(mgr, &StatusCode{base: b}),
		wire(mgr, &Requeues{base: b}), wire(mgr, &Aggregates{base: b}), wire(mgr, &DeferredPatch{base: b}),
		wire(mgr, &Stores{base: b}), wire(mgr, &GivesUp{base: b}), wire(mgr, &Secondary{base: b}),
		wire(mgr, &Parses{base: b}), wire(mgr, &Prunes{base: b}), wire(mgr, &Blank{base: b}),
		wire(mgr, &OnConflict{base: b}), wire(mgr, &Hints{base: b}),
	)
}
