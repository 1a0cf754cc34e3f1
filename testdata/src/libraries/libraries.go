// Package libraries keeps in go.mod what the fixtures may import.
package libraries

import (
	_ "github.com/kuadrant/policy-machinery/controller"
	_ "k8s.io/client-go/dynamic/dynamicinformer"
	_ "k8s.io/client-go/informers"
	_ "k8s.io/client-go/util/retry"
	_ "sigs.k8s.io/controller-runtime"
)
