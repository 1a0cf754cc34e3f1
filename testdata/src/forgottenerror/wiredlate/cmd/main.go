package main

import (
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"

	"example.com/fixtures/src/forgottenerror/wiredlate"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		panic(err)
	}
	r := &wiredlate.Reconciler{Client: mgr.GetClient(), NewBuilder: func() *builder.Builder { return ctrl.NewControllerManagedBy(mgr) }}
	if err := r.Setup(); err != nil { // want `Create of the ConfigMap is only logged` `Create of the Service is only logged`
		panic(err)
	}
}
