// This command leaves its manager's resync at the default of ten hours, unless a flag gives a period.
package main

import (
	"context"
	"flag"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/cloud"
)

// Launcher admits the resync, which by default comes too late.
type Launcher struct{ cloud *cloud.Client }

func (r *Launcher) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if _, err := r.cloud.Launch(ctx, req.Name); err != nil { // want `forgottenerror/stops`
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

func optionalPeriod(text string) *time.Duration {
	period, err := time.ParseDuration(text)
	if err != nil {
		return nil
	}
	return &period
}

func main() {
	text := flag.String("resync", "", "how often to look again")
	flag.Parse()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Cache: cache.Options{SyncPeriod: optionalPeriod(*text)}})
	if err != nil {
		panic(err)
	}
	if err := ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}).Complete(&Launcher{new(cloud.Client)}); err != nil {
		panic(err)
	}
}
