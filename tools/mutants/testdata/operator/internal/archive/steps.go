package archive

import (
	"context"
	"slices"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"

	backupv1 "example.com/backup-operator/api/v1"
)

// Steps has helpers of its own for requeues and finalizers.
type Steps struct{ Store Store }

func (s Steps) Reconcile(ctx context.Context, backup *backupv1.Backup) (*ctrl.Result, error) {
	if !backup.Status.Completed {
		return poll()
	}
	if backup.Spec.Image == "" {
		result, err := s.release(ctx, backup)
		return &result, err
	}
	return nil, nil
}

func (s Steps) release(ctx context.Context, backup *backupv1.Backup) (ctrl.Result, error) {
	if backup.Spec.CredentialsSecret == "" {
		_ = s.Store.DeleteArchive(ctx, backup.Namespace)
	} else {
		// No delete comes before this one.
		removeFinalizer(backup)
	}
	removeFinalizer(backup)
	return ctrl.Result{}, nil
}

func poll() (*ctrl.Result, error) { return &ctrl.Result{RequeueAfter: time.Minute}, nil }

func removeFinalizer(backup *backupv1.Backup) {
	backup.Finalizers = slices.DeleteFunc(backup.Finalizers, func(name string) bool { return name == finalizer })
}
