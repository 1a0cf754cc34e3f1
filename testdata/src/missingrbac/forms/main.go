// A subresource is a resource of its own, and events are granted like any other.
package main

import (
	"context"
	"errors"
	"log"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
)

// +kubebuilder:rbac:groups="",resources=pods,verbs=update

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	ctx, c, pod := context.Background(), mgr.GetClient(), &corev1.Pod{}
	mgr.GetEventRecorder("pods").Eventf(pod, nil, corev1.EventTypeNormal, "Seen", "Look", "seen") // want `missingrbac/events: needs create and patch on events.events.k8s.io,`
	mgr.GetEventRecorderFor("unused")
	log.Fatal(errors.Join(
		c.Update(ctx, pod),
		c.Status().Update(ctx, pod), // want `missingrbac/resource: needs update on pods/status,`
	))
}
