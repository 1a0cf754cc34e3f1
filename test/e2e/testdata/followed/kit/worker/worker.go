// Package worker is another module's worker loop. It imports no Kubernetes library, which
// each driver would analyse again for every change of the settings.
package worker

type Queue interface {
	Get() (string, bool)
	Done(string)
	Forget(string)
	AddRateLimited(string)
}

func Run(queue Queue, sync func(string) error) {
	for next(queue, sync) {
	}
}

func next(queue Queue, sync func(string) error) bool {
	key, quit := queue.Get()
	if quit {
		return false
	}
	defer queue.Done(key)
	if sync(key) != nil {
		queue.AddRateLimited(key)
		return true
	}
	queue.Forget(key)
	return true
}
