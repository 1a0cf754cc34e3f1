// Package limiters has workers that need Forget only if something counts their failures.
package limiters

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
)

type queue = priorityqueue.PriorityQueue[string]

type Sweeper struct {
	client kubernetes.Interface
	urgent queue
}

func (s *Sweeper) sweep(name string) error {
	return s.client.CoreV1().Namespaces().Delete(context.TODO(), name, metav1.DeleteOptions{})
}

func (s *Sweeper) FixedDelay(q queue) bool {
	name, shutdown := q.Get()
	if shutdown {
		return false
	}
	defer q.Done(name)
	if s.sweep(name) != nil {
		requeue(q, name, priorityqueue.AddOpts{After: 30 * time.Second})
	}
	return true
}

func requeue(q queue, name string, options priorityqueue.AddOpts) { q.AddWithOpts(options, name) }

func (s *Sweeper) Hurry(name string) {
	s.urgent.AddWithOpts(priorityqueue.AddOpts{Priority: new(10)}, name)
}

func (s *Sweeper) OnlyPriority() bool {
	name, shutdown := s.urgent.Get()
	if shutdown {
		return false
	}
	defer s.urgent.Done(name)
	_ = s.sweep(name)
	return true
}

func (s *Sweeper) GivenOptions(q queue, options priorityqueue.AddOpts) bool {
	name, shutdown := q.Get()
	if shutdown {
		return false
	}
	defer q.Done(name)
	if s.sweep(name) != nil {
		q.AddWithOpts(options, name)
	}
	return true
}

func (s *Sweeper) RateLimited(q queue) bool {
	name, shutdown := q.Get() // want `a success never calls Forget`
	if shutdown {
		return false
	}
	defer q.Done(name)
	if s.sweep(name) != nil {
		requeue(q, name, priorityqueue.AddOpts{RateLimited: true})
	}
	return true
}

func (s *Sweeper) ResetsOptions(q queue) bool {
	name, shutdown := q.Get()
	if shutdown {
		return false
	}
	defer q.Done(name)
	q.Forget(name) // want `Forget resets the key.s back-off`
	if s.sweep(name) != nil {
		q.AddWithOpts(priorityqueue.AddOpts{RateLimited: true}, name)
	}
	return true
}

// steady keeps no count.
type steady struct{}

func (steady) When(string) time.Duration { return time.Minute }
func (steady) NumRequeues(string) int    { return 0 }
func (steady) Forget(string)             {}

func (s *Sweeper) RunSteadily() {
	q := workqueue.NewTypedRateLimitingQueue[string](&steady{})
	for s.OwnLimiter(q) {
	}
}

func (s *Sweeper) OwnLimiter(q workqueue.TypedRateLimitingInterface[string]) bool {
	name, shutdown := q.Get()
	if shutdown {
		return false
	}
	defer q.Done(name)
	if s.sweep(name) != nil {
		q.AddRateLimited(name)
	}
	return true
}

func (s *Sweeper) ForgetsInLimiter(q workqueue.TypedRateLimitingInterface[string], limiter workqueue.TypedRateLimiter[string]) bool {
	name, shutdown := q.Get()
	if shutdown {
		return false
	}
	defer q.Done(name)
	if s.sweep(name) != nil {
		q.AddRateLimited(name)
		return true
	}
	limiter.Forget(name)
	return true
}
