// Package keys is a helper that other packages' handlers call.
package keys

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

func Name(obj any) string { return obj.(metav1.Object).GetName() }
