// Package store keeps informers for the controllers of other packages.
package store

import (
	"k8s.io/client-go/informers"
	"k8s.io/client-go/tools/cache"
)

type Store struct{ Secrets, Either cache.SharedIndexInformer }

func New(factory informers.SharedInformerFactory, perNode bool) *Store {
	s := &Store{Secrets: factory.Core().V1().Secrets().Informer(), Either: factory.Core().V1().Pods().Informer()}
	if perNode {
		s.Either = factory.Core().V1().Nodes().Informer()
	}
	return s
}
