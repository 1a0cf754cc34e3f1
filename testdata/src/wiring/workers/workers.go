// Package workers feeds queues from informers and from elsewhere.
package workers

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	coreinformers "k8s.io/client-go/informers/core/v1"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"

	"example.com/fixtures/src/wiring/shared"
)

type Plain struct {
	pods   corelisters.PodLister
	worker shared.Worker
}

func (c *Plain) sync(key string) error {
	_, err := c.pods.Pods("default").Get(key)
	return err
}

func (c *Plain) add(obj any) { c.worker.Add(obj.(*corev1.Pod).Name) }

// wired: pod Plain.sync Pod: for Pod (no status)
func StartPlain(pods coreinformers.PodInformer) *Plain {
	c := &Plain{pods: pods.Lister()}
	c.worker = shared.NewWorker(c.sync)
	pods.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: c.add})
	// A key that is added once is no source.
	c.worker.Add("first")
	c.worker.Run()
	return c
}

type Forwarded struct {
	pods   corelisters.PodLister
	worker shared.Worker
}

func (c *Forwarded) sync(key string) error {
	_, err := c.pods.Pods("default").Get(key)
	return err
}

func (c *Forwarded) add(obj any) { c.worker.Add(obj.(*corev1.Pod).Name) }

// wired: pod Forwarded.sync Pod: for Pod
func StartForwarded(pods coreinformers.PodInformer) *Forwarded {
	c := &Forwarded{pods: pods.Lister()}
	c.worker = shared.NewWorker(c.sync)
	pods.Informer().AddEventHandler(shared.Logged{Next: cache.ResourceEventHandlerFuncs{UpdateFunc: func(_, obj any) { c.add(obj) }}})
	c.worker.Run()
	return c
}

type Timed struct {
	pods   corelisters.PodLister
	worker shared.Worker
}

func (c *Timed) sync(key string) error {
	_, err := c.pods.Pods("default").Get(key)
	return err
}

func (c *Timed) add(obj any) { c.worker.Add(obj.(*corev1.Pod).Name) }

// wired: pod Timed.sync Pod: for Pod (no status), source
func StartTimed(pods coreinformers.PodInformer) *Timed {
	c := &Timed{pods: pods.Lister()}
	c.worker = shared.NewWorker(c.sync)
	pods.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: c.add})
	go wait.Forever(func() { c.worker.Add("all") }, time.Hour)
	c.worker.Run()
	return c
}

type Notified struct {
	pods   corelisters.PodLister
	worker shared.Worker
}

func (c *Notified) sync(key string) error {
	_, err := c.pods.Pods("default").Get(key)
	return err
}

func (c *Notified) add(obj any) { c.worker.Add(obj.(*corev1.Pod).Name) }

// wired: pod Notified.sync Pod: for Pod (no status), source
func StartNotified(pods coreinformers.PodInformer) *Notified {
	c := &Notified{pods: pods.Lister()}
	c.worker = shared.NewWorker(c.sync)
	pods.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: c.add})
	onReload = func() { c.worker.Add("all") }
	c.worker.Run()
	return c
}

var onReload func()

type Poked struct {
	pods   corelisters.PodLister
	worker shared.Worker
}

func (c *Poked) sync(key string) error {
	_, err := c.pods.Pods("default").Get(key)
	return err
}

func (c *Poked) add(obj any) { c.worker.Add(obj.(*corev1.Pod).Name) }

// wired: pod Poked.sync Pod: for Pod (no status), source
func StartPoked(pods coreinformers.PodInformer) *Poked {
	c := &Poked{pods: pods.Lister()}
	c.worker = shared.NewWorker(c.sync)
	pods.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: c.add})
	c.worker.Run()
	return c
}

func (c *Poked) Poke(key string) { c.worker.Add(key) }

type Held struct {
	pods   corelisters.PodLister
	runner shared.Runner
}

// wired: pod Held.sync Pod: for Pod (no status)
func NewHeld(pods coreinformers.PodInformer) *Held {
	c := &Held{pods: pods.Lister()}
	c.runner = shared.NewRunner(pods.Informer(), c.sync)
	return c
}

func (c *Held) Start() { shared.StartAll(c.runner) }

func (c *Held) sync(key string) error {
	_, err := c.pods.Pods("default").Get(key)
	return err
}
