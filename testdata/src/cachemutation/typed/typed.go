// Package typed gets the cache's objects from typed handlers and indexers, and from the searches of listers.
package typed

import (
	corev1 "k8s.io/api/core/v1"
	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/kubernetes"
	appslisters "k8s.io/client-go/listers/apps/v1"
	toolscache "k8s.io/client-go/tools/cache"
)

type stamper struct{}

func (stamper) OnAdd(*corev1.Pod, bool) {}

func (stamper) OnUpdate(_, pod *corev1.Pod) {
	pod.Spec.NodeName = "" // want `changes Spec.NodeName of the Pod that the handler was given`
}

func (stamper) OnDelete(gone coreinformers.DeletedPod) {
	if pod := gone.OptionalObj; pod != nil {
		delete(pod.Labels, "seen") // want `changes Labels of the Pod that the handler was given`
	}
}

func Handle(pods coreinformers.TypedPodInformer) {
	pods.TypedInformer().AddTypedEventHandler(stamper{})
	pods.TypedInformer().AddTypedEventHandler(coreinformers.PodFilteringHandler{
		FilterFunc: func(pod *corev1.Pod) bool { return pod != nil },
		Handler: coreinformers.PodDetailedHandlerFuncs{AddFunc: func(pod *corev1.Pod, _ bool) {
			pod.DeepCopy().SetLabels(nil)
			pod.SetAnnotations(nil) // want `SetAnnotations changes Annotations of the Pod`
		}},
	})
}

func Neighbours(pods coreinformers.PodIndexInformer, pod *corev1.Pod) {
	found, _ := pods.GetTypedIndexer().TypedIndex("node", pod)
	found[0].Status.Reason = "crowded" // want `changes Status.Reason of the Pod that TypedIndex returned`
}

func OnNode(clientset kubernetes.Interface, node string) {
	index := coreinformers.NewTypedPodInformer(clientset, "", 0, nil).GetTypedIndexer()
	found, _ := index.ByTypedIndex("node", node)
	for _, pod := range found {
		pod.Finalizers = nil // want `changes Finalizers of the Pod that ByTypedIndex returned`
	}
}

// Untraced may be given an indexer that no informer fills.
func Untraced(index toolscache.TypedIndexer[*corev1.Pod]) {
	found, _ := index.ByTypedIndex("node", "")
	found[0].Finalizers = nil
}

func Owners(sets appslisters.ReplicaSetLister, pod *corev1.Pod) {
	found, _ := sets.GetPodReplicaSets(pod)
	found[0].Spec.Replicas = nil // want `changes Spec.Replicas of the ReplicaSet that GetPodReplicaSets returned`
}
