// Package stores changes objects from stores, of which informers fill only some.
package stores

import (
	"errors"

	corev1 "k8s.io/api/core/v1"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
)

type Planner struct {
	plans, watched, reflected cache.Store
	mirror                    cache.Store
	scratch                   corelisters.NodeLister
	byZone                    map[string]cache.Indexer
}

func newIndexer() cache.Indexer { return cache.NewIndexer(cache.MetaNamespaceKeyFunc, nil) }

func NewPlanner(informer cache.SharedIndexInformer, source cache.ListerWatcher) *Planner {
	p := &Planner{
		plans:     cache.NewStore(cache.MetaNamespaceKeyFunc),
		watched:   informer.GetIndexer(),
		reflected: cache.NewStore(cache.MetaNamespaceKeyFunc),
		mirror:    cache.NewStore(cache.MetaNamespaceKeyFunc),
		scratch:   corelisters.NewNodeLister(newIndexer()),
		byZone:    map[string]cache.Indexer{},
	}
	p.byZone["home"] = informer.GetIndexer()
	go cache.NewReflector(source, &corev1.Node{}, p.reflected, 0).Run(nil)
	return p
}

func (p *Planner) OwnField() {
	for _, item := range p.plans.List() {
		item.(*corev1.Node).Spec.Unschedulable = true
	}
}

func (p *Planner) OwnLister() {
	if node, err := p.scratch.Get("one"); err == nil {
		node.Spec.Unschedulable = true
	}
}

func UnknownStore(store cache.Store) {
	for _, item := range store.List() {
		item.(*corev1.Node).Spec.Unschedulable = true
	}
}

func first(store cache.Store) *corev1.Node { return store.List()[0].(*corev1.Node) }

func (p *Planner) OwnThroughHelper() { first(p.plans).Spec.Unschedulable = true }

func (p *Planner) WatchedThroughHelper() {
	first(p.watched).Spec.Unschedulable = true // want `changes Spec.Unschedulable of the Node that first returned`
}

func (p *Planner) Reflected() {
	first(p.reflected).Spec.Unschedulable = true // want `changes Spec.Unschedulable`
}

func (p *Planner) Mirrored() {
	first(p.mirror).Spec.Unschedulable = true // want `changes Spec.Unschedulable`
}

// Fill puts the informer's own object in one store, and a copy in another.
func (p *Planner) Fill() error {
	node := first(p.watched)
	return errors.Join(keep(p.mirror, node), keep(p.plans, node.DeepCopy()))
}

func keep(store cache.Store, object any) error { return store.Update(object) }

func (p *Planner) InMap(zone string) {
	first(p.byZone[zone]).Spec.Unschedulable = true // want `changes Spec.Unschedulable`
}

func Captured(source cache.ListerWatcher) func() {
	store, _ := cache.NewInformerWithOptions(cache.InformerOptions{ListerWatcher: source, ObjectType: &corev1.Node{}})
	return func() {
		first(store).Spec.Unschedulable = true // want `changes Spec.Unschedulable`
	}
}
