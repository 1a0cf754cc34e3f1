// This command gives its manager a short resync period.
package main

import (
	"errors"
	"flag"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"

	"example.com/fixtures/src/forgottenerror/managed"
)

func main() {
	var resync time.Duration
	flag.DurationVar(&resync, "resync", 3*time.Minute, "how often to look again")
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Cache: cache.Options{SyncPeriod: &resync}})
	if err != nil {
		panic(err)
	}
	if err := errors.Join(new(managed.Resynced).SetupWithManager(mgr), new(managed.Filtered).SetupWithManager(mgr)); err != nil {
		panic(err)
	}
}
