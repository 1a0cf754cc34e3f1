package main

import (
	"flag"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/src/unwatchedchild/flagged"
)

func main() {
	period := flag.Duration("period", 30*time.Second, "how often to look at each Widget")
	flag.Parse()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		panic(err)
	}
	if err := (&flagged.Flagged{Client: mgr.GetClient(), Period: *period}).SetupWithManager(mgr); err != nil {
		panic(err)
	}
}
