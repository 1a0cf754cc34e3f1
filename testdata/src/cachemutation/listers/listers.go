package listers

import (
	"context"
	"maps"
	"sort"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/cachemutation/defaults"
)

type Controller struct {
	pods      corelisters.PodLister
	generic   cache.GenericLister
	store     cache.Store
	clientset kubernetes.Interface
	client    client.Client
}

func (c *Controller) Use(informer cache.SharedInformer) { c.store = informer.GetStore() }

func (c *Controller) pod() *corev1.Pod {
	pod, _ := c.pods.Pods("default").Get("one")
	return pod
}

func (c *Controller) Field(name string) {
	pod, _ := c.pods.Pods("default").Get(name)
	pod.Spec.NodeName = "a" // want `^changes Spec.NodeName of the Pod that Get returned`
	pod.Spec.Hostname = "one finding is enough"
}

func (c *Controller) MapAlias() {
	set := c.pod().GetLabels()
	delete(set, "a") // want `changes Labels of the Pod that pod returned`
}

func (c *Controller) Callee() {
	defaults.Apply(&c.pod().Spec) // want `^Apply changes Spec.SchedulerName of the Pod`
}

func (c *Controller) Helpers() {
	controllerutil.AddFinalizer(c.pod(), "a") // want `AddFinalizer changes the Pod`
	c.pod().SetAnnotations(nil)               // want `SetAnnotations changes Annotations`
	sort.Strings(c.pod().Finalizers)          // want `Strings changes Finalizers`
}

func (c *Controller) Filtered() {
	all, _ := c.pods.List(labels.Everything())
	var ready []*corev1.Pod
	for _, pod := range all {
		if pod.Spec.NodeName != "" {
			ready = append(ready, pod)
		}
	}
	for _, pod := range ready {
		pod.Labels["ready"] = "true" // want `changes Labels of the Pod that List returned`
	}
}

func (c *Controller) ShallowCopy() {
	pod := *c.pod()
	pod.Spec.NodeName = "its own"
	pod.Spec.Containers[0].Image = "shared" // want `changes Spec.Containers.Image`
}

func (c *Controller) BorrowedMap() *corev1.Service {
	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Labels: c.pod().Labels}}
	service.Labels["a"] = "b" // want `changes Labels of the Pod`
	return service
}

func (c *Controller) Retried() error {
	pod := c.pod()
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		pod.Status.Message = "a" // want `changes Status.Message`
		return nil
	})
}

func (c *Controller) Store(key string) {
	if obj, exists, _ := c.store.GetByKey(key); exists {
		obj.(*corev1.Node).Spec.Unschedulable = true // want `changes Spec.Unschedulable of the Node that GetByKey returned`
	}
}

func (c *Controller) Dynamic(name string) {
	obj, _ := c.generic.Get(name)
	object := obj.(*unstructured.Unstructured)
	copied := object.GetLabels()
	copied["a"] = "b"
	object.SetLabels(copied) // want `SetLabels changes Labels of the object`
}

func (c *Controller) Shifts(i int) []string {
	finalizers := c.pod().Finalizers
	return append(finalizers[:i], finalizers[i+1:]...) // want `changes Finalizers`
}

func (c *Controller) Copies() error {
	pod := c.pod()
	pod = pod.DeepCopy()
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		pod.Status.Message = "a"
		return nil
	})
}

func (c *Controller) CopiesOnDemand(changes bool) *corev1.Pod {
	pod := c.pod()
	if changes {
		pod = pod.DeepCopy()
	}
	if changes {
		pod.Spec.NodeName = "a"
	}
	return pod
}

type scope struct{ pod *corev1.Pod }

func (s *scope) own() { s.pod = s.pod.DeepCopy() }

func (c *Controller) CopiesInScope() {
	s := &scope{pod: c.pod()}
	s.own()
	s.pod.Spec.NodeName = "a"
}

func (c *Controller) ReplacesMap() corev1.Pod {
	pod := *c.pod()
	pod.Labels = maps.Clone(pod.Labels)
	pod.Labels["a"] = "b"
	for _, container := range pod.Spec.Containers {
		container.Image = "a copy"
	}
	return pod
}

func (c *Controller) SortsList() {
	all, _ := c.pods.List(labels.Everything())
	sort.Slice(all, func(i, j int) bool { return all[i].Name < all[j].Name })
	for i := range all {
		all[i] = all[i].DeepCopy()
	}
	all[0].Spec.NodeName = "a"
}

func (c *Controller) CreatesIfMissing(name string) *corev1.Pod {
	pod, err := c.pods.Pods("default").Get(name)
	if err != nil {
		pod = new(corev1.Pod)
		pod.Name = name
	}
	return pod
}

func (c *Controller) FillsInNew(name string) *corev1.Pod {
	pod, err := c.pods.Pods("default").Get(name)
	if err != nil {
		pod = new(corev1.Pod)
	}
	if pod.ResourceVersion == "" {
		pod.Name = name
	} else {
		pod.Spec.Hostname = name // want `changes Spec.Hostname`
	}
	return pod
}

func (c *Controller) NestedLoops(namespaces []string) {
	var all []*corev1.Pod
	for _, namespace := range namespaces {
		pods, _ := c.pods.Pods(namespace).List(labels.Everything())
		for _, pod := range pods {
			all = append(all, pod)
		}
	}
	all[0].Spec.NodeName = "a" // want `changes Spec.NodeName`
}

func (c *Controller) OtherReads(ctx context.Context, key client.ObjectKey) {
	live, _ := c.clientset.CoreV1().Pods("default").Update(ctx, c.pod(), metav1.UpdateOptions{})
	live.Spec.NodeName = "a"
	var copied corev1.Pod
	_ = c.client.Get(ctx, key, &copied)
	copied.Labels["a"] = "b"
}

type record struct{ count int }

func (c *Controller) OwnStore(key string) {
	if obj, exists, _ := c.store.GetByKey(key); exists {
		obj.(*record).count++
	}
}
