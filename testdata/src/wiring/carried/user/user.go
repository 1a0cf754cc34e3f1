// Package user fills in the controllers of package shared.
package user

import (
	"errors"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/wiring/carried/adapter"
	"example.com/fixtures/src/wiring/carried/shared"
)

func Setup(mgr ctrl.Manager) error {
	return errors.Join(
		(&shared.Given{Owned: []client.Object{&corev1.Secret{}}}).SetupWithManager(mgr),
		(&shared.Typed{Kind: &corev1.Service{}}).SetupWithManager(mgr),
		(&shared.Typed{Kind: &corev1.Node{}}).SetupWithManager(mgr),
		(&shared.Extended{Adapter: &adapter.Configs{}}).SetupWithManager(mgr),
	)
}
