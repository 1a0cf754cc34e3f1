package knative

import (
	corev1 "k8s.io/api/core/v1"
	coreinformers "k8s.io/client-go/informers/core/v1"
	"knative.dev/pkg/controller"
)

func announce(object any) {
	println(object.(*corev1.Secret).Name)
}

// WatchSecrets leaves it to the library to unwrap a tombstone.
func WatchSecrets(secrets coreinformers.SecretInformer) {
	secrets.Informer().AddEventHandler(controller.HandleAll(controller.EnsureTypeMeta(announce, corev1.SchemeGroupVersion.WithKind("Secret"))))
}
