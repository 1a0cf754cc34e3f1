package controller

import (
	"example.com/kit/remote"
	"example.com/kit/worker"
)

func Start(queue worker.Queue) { worker.Run(queue, sync) }

func sync(name string) error {
	size, err := remote.Quota(name)
	if err != nil {
		return nil
	}
	if err := remote.Reserve(name, size); err != nil {
		return nil
	}
	if err := remote.Tidy(name); err != nil {
		return nil
	}
	return remote.Confirm(name)
}
