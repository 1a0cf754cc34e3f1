package tested

import informers "k8s.io/client-go/tools/cache"

type Names map[string]bool

func (n Names) Watch(pods informers.SharedIndexInformer) error {
	_, err := pods.AddEventHandler(informers.ResourceEventHandlerFuncs{DeleteFunc: n.forget})
	return err
}
