// Package queue is a project's own queue, known only by its methods.
package queue

type Key string

type Queue interface {
	Next() (key Key, closed bool)
	Add(key Key)
	AddRateLimited(key Key)
	Done(key Key)
	Forget(key Key)
}
