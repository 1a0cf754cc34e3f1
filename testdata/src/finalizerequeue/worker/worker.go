// Package worker cleans up after volumes with client-go.
package worker

import (
	"context"
	"database/sql"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const finalizer = "example.com/snapshots"

type Controller struct {
	kube    kubernetes.Interface
	volumes corelisters.PersistentVolumeLister
	queue   workqueue.TypedRateLimitingInterface[string]
	db      *sql.DB
}

func (c *Controller) Run(ctx context.Context) {
	for c.next(ctx) {
	}
}

func (c *Controller) next(ctx context.Context) bool {
	name, shutdown := c.queue.Get()
	if shutdown {
		return false
	}
	defer c.queue.Done(name)
	if err := c.sync(ctx, name); err != nil {
		c.queue.AddRateLimited(name)
	} else {
		c.queue.Forget(name)
	}
	return true
}

func (c *Controller) sync(ctx context.Context, name string) error {
	volume, err := c.volumes.Get(name)
	if err != nil {
		return client.IgnoreNotFound(err)
	}
	if volume.DeletionTimestamp == nil {
		return nil
	}
	volume = volume.DeepCopy()
	if volume.Annotations["refunded"] != "true" {
		if _, err := c.db.ExecContext(ctx, "UPDATE quota SET used = used - 1"); err != nil {
			return err
		}
		volume.Annotations["refunded"] = "true"
		if _, err := c.kube.CoreV1().PersistentVolumes().Update(ctx, volume, metav1.UpdateOptions{}); err != nil {
			return err
		}
		c.queue.Add(name) // want `ExecContext.*marker`
		return nil
	}
	volume.Finalizers = slices.DeleteFunc(volume.Finalizers, func(f string) bool { return f == finalizer })
	_, err = c.kube.CoreV1().PersistentVolumes().Update(ctx, volume, metav1.UpdateOptions{})
	return err
}
