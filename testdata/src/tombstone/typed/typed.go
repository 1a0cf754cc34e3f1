// Package typed has typed delete handlers, whose object may be nil.
package typed

import (
	corev1 "k8s.io/api/core/v1"
	coreinformers "k8s.io/client-go/informers/core/v1"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

type Index struct {
	queue workqueue.TypedInterface[string]
	nodes map[string]string
}

func (x *Index) owner(pod *corev1.Pod) string {
	return pod.Labels["owner"] // want `the delete handler uses the deleted object, but a deletion that the watch missed arrives without one`
}

func (x *Index) forget(gone coreinformers.DeletedPod) { x.queue.Add(x.owner(gone.OptionalObj)) }

func (x *Index) Careless(pods coreinformers.PodIndexInformer) {
	pods.AddTypedEventHandler(coreinformers.PodHandlerFuncs{DeleteFunc: x.forget})
	pods.AddTypedEventHandler(coreinformers.PodDetailedHandlerFuncs{DeleteFunc: func(gone coreinformers.DeletedPod) {
		key, _ := toolscache.MetaNamespaceKeyFunc(gone.OptionalObj) // want `so it panics; test OptionalObj for nil`
		x.queue.Add(key)
	}})
	pods.AddTypedEventHandler(coreinformers.PodFilteringHandler{
		FilterFunc: func(pod *corev1.Pod) bool { return pod.Spec.NodeName != "" }, // want `the handler's filter uses the deleted object`
		Handler:    coreinformers.PodHandlerFuncs{DeleteFunc: func(gone coreinformers.DeletedPod) { x.queue.Add(gone.GetKey()) }},
	})
}

func (x *Index) Careful(pods coreinformers.PodIndexInformer) {
	pods.AddTypedEventHandler(coreinformers.PodHandlerFuncs{DeleteFunc: func(gone coreinformers.DeletedPod) {
		if gone.OptionalObj != nil {
			delete(x.nodes, gone.OptionalObj.Spec.NodeName)
		}
	}})
	pods.AddTypedEventHandler(coreinformers.PodHandlerFuncs{DeleteFunc: func(gone coreinformers.DeletedPod) {
		if gone.FinalStateUnknown == nil {
			x.queue.Add(gone.OptionalObj.Name)
		}
	}})
	pods.AddTypedEventHandler(coreinformers.PodHandlerFuncs{DeleteFunc: func(gone coreinformers.DeletedPod) {
		if gone.OptionalObj == nil {
			gone.OptionalObj = new(corev1.Pod)
		}
		x.queue.Add(gone.OptionalObj.Name)
	}})
	pods.AddTypedEventHandler(coreinformers.PodFilteringHandler{
		FilterFunc: func(pod *corev1.Pod) bool { return pod != nil && pod.Spec.NodeName != "" },
		Handler:    coreinformers.PodHandlerFuncs{DeleteFunc: func(gone coreinformers.DeletedPod) { x.queue.Add(gone.OptionalObj.Name) }},
	})
}
