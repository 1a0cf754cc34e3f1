// Package callbacks changes cached objects in function literals and through interfaces.
package callbacks

import (
	"log"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	corelisters "k8s.io/client-go/listers/core/v1"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/retry"
)

func eachPod(pods corelisters.PodNamespaceLister, names []string, visit func(*corev1.Pod)) {
	for _, name := range names {
		if pod, err := pods.Get(name); err == nil {
			visit(pod)
		}
	}
}

func eachCopy(pods corelisters.PodNamespaceLister, names []string, visit func(*corev1.Pod)) {
	eachPod(pods, names, func(pod *corev1.Pod) { visit(pod.DeepCopy()) })
}

func Rename(pods corelisters.PodNamespaceLister, names []string) {
	eachPod(pods, names, func(pod *corev1.Pod) {
		pod.Spec.Hostname = "renamed" // want `changes Spec.Hostname of the Pod that Get returned`
	})
}

func RenameCopies(pods corelisters.PodNamespaceLister, names []string) {
	eachCopy(pods, names, func(pod *corev1.Pod) { pod.Spec.Hostname = "renamed" })
}

func Label(pods corelisters.PodNamespaceLister) (err error) {
	var pod *corev1.Pod
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if pod, err = pods.Get("one"); err == nil {
			pod.Labels["seen"] = "yes" // want `changes Labels of the Pod`
		}
		return err
	})
}

type Note struct {
	metav1.TypeMeta
	metav1.ObjectMeta
	Text string
}

func (n *Note) DeepCopyObject() runtime.Object { return &Note{Text: n.Text} }

func (n *Note) Say(text string) { n.Text = text }

type console struct{}

func (console) Say(text string) { log.Print(text) }

type speaker interface{ Say(text string) }

func greet(to speaker) { to.Say("hello") }

func Greet(informer toolscache.SharedInformer) {
	greet(console{})
	for _, note := range informer.GetStore().List() {
		greet(note.(*Note)) // want `greet changes Text of the Note`
	}
}
