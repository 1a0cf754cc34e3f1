// Command archiver joins the example operator in the tests, for the sites that the example lacks.
package main

import (
	"log"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/backup-operator/internal/archive"
	"example.com/backup-operator/internal/mirror"
)

func main() {
	mine := labels.SelectorFromSet(labels.Set{"app": "archiver"})
	onlyMine := cache.ByObject{Label: mine}
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Cache: cache.Options{
		ByObject: map[client.Object]cache.ByObject{
			&batchv1.Job{}:      {Label: mine},
			&corev1.Service{}:   onlyMine,
			&corev1.Namespace{}: {Label: labels.Everything()},
		},
	}})
	if err != nil {
		log.Fatal(err)
	}
	r := &archive.Reconciler{Client: mgr.GetClient(), Store: archive.Remote{}}
	if err := r.Setup(mgr); err != nil {
		log.Fatal(err)
	}
	ctx := ctrl.SetupSignalHandler()
	_ = archive.Steps{}
	go mirror.Run(ctx, kubernetes.NewForConfigOrDie(mgr.GetConfig()))
	log.Fatal(mgr.Start(ctx))
}
