// The fix adds a marker for each resource.
package main

import (
	"context"
	"log"

	rbacv1 "k8s.io/api/rbac/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// +kubebuilder:rbac:groups=rbac.authorization.k8s.io,resources=rolebindings,verbs=get

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	log.Fatal(mgr.GetClient().Get(context.Background(), client.ObjectKey{}, &rbacv1.RoleBinding{})) // want `needs list and watch on rolebindings.rbac.authorization.k8s.io,`
}
