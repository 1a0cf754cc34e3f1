// Package imported completes a reconciler whose mistake is reported in its own package alone.
package imported

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/resultwitherror/imported/engine"
)

func Setup(mgr ctrl.Manager) error {
	r := &engine.Engine{Client: mgr.GetClient(), Kind: &api.Widget{}, Step: func(context.Context, client.Object) error { return nil }}
	return r.Start(mgr)
}
