package reconcile

import "sigs.k8s.io/controller-runtime/pkg/reconcile"

type Request struct {
	reconcile.Request
	ClusterName string
}
