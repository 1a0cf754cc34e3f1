// Package text takes a long resync period from the text of a flag.
package text

import (
	"context"
	"flag"
	"log"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/src/api"
)

type base struct{ client.Client }

func Run() error {
	text := flag.String("resync", "6h", "")
	flag.Parse()
	period, err := time.ParseDuration(*text)
	if err != nil {
		return err
	}
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Cache: cache.Options{SyncPeriod: &period}})
	if err != nil {
		return err
	}
	return (&Logs{base{mgr.GetClient()}}).Setup(mgr)
}

type Logs struct{ base }

func (r *Logs) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(reconcile.AsReconciler(mgr.GetClient(), r))
}

func (r *Logs) Reconcile(ctx context.Context, widget *api.Widget) (ctrl.Result, error) {
	if err := r.Create(ctx, new(corev1.ConfigMap)); err != nil { // want `forgottenerror/`
		log.Print(err)
	}
	return ctrl.Result{}, nil
}
