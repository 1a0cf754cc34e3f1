// Package subresources saves changes by other ways than Update and Status().Update.
package subresources

import (
	"context"
	"encoding/json"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/src/api"
)

func Debug(ctx context.Context, c client.Client, pod *corev1.Pod) error {
	pod.Spec.EphemeralContainers = []corev1.EphemeralContainer{{}}
	return c.SubResource("ephemeralcontainers").Update(ctx, pod)
}

func Resize(ctx context.Context, c client.Client, pod *corev1.Pod, subresource string) error {
	base := client.MergeFrom(pod.DeepCopy())
	pod.Spec.Resources = nil
	return c.SubResource(subresource).Patch(ctx, pod, base)
}

func NamedStatus(ctx context.Context, c client.Client, pod *corev1.Pod) error {
	pod.Spec.Resources = nil
	return c.SubResource("status").Update(ctx, pod) // want `Spec.Resources is changed and then sent by the Update of the Pod's status`
}

func Validate(ctx context.Context, c client.Client, widget *api.Widget) error {
	widget.Status.Ready = true
	return c.Update(ctx, widget, client.DryRunAll)
}

func Fetch(ctx context.Context, c client.Client, widget *api.Widget) error {
	return c.Patch(ctx, widget, client.MergeFrom(widget)) // want `the patch is empty`
}

type Heartbeat struct {
	client.Client
	clientset kubernetes.Interface
}

func (r *Heartbeat) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	node := new(corev1.Node)
	if err := r.Get(ctx, req.NamespacedName, node); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	node.Status.Phase = corev1.NodeRunning
	patch, _ := json.Marshal(map[string]any{"status": map[string]any{"phase": node.Status.Phase}})
	_, err := r.clientset.CoreV1().Nodes().PatchStatus(ctx, node.Name, patch)
	return ctrl.Result{}, err
}

type RawPatch struct{ client.Client }

func (r *RawPatch) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget, latest api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Phase = api.Running
	if err := r.Get(ctx, req.NamespacedName, &latest); err != nil {
		return ctrl.Result{}, err
	}
	body := fmt.Sprintf(`{"status":{"phase":%q}}`, widget.Status.Phase)
	return ctrl.Result{}, r.Status().Patch(ctx, &latest, client.RawPatch(types.MergePatchType, []byte(body)))
}

type RawRequest struct {
	client.Client
	clientset kubernetes.Interface
}

func (r *RawRequest) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	node := new(corev1.Node)
	if err := r.Get(ctx, req.NamespacedName, node); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	node.Status.Phase = corev1.NodeRunning
	body := fmt.Sprintf(`{"status":{"phase":%q}}`, node.Status.Phase)
	request := r.clientset.CoreV1().RESTClient().Patch(types.MergePatchType).Resource("nodes").Name(node.Name).SubResource("status")
	return ctrl.Result{}, request.Body([]byte(body)).Do(ctx).Error()
}

// Defaults fills in a blank for its own use, as each pass can.
type Defaults struct{ client.Client }

func (r *Defaults) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{Requeue: phaseOf(widget) == api.Pending}, nil
}

func phaseOf(widget *api.Widget) api.Phase {
	if widget.Status.Phase == "" {
		widget.Status.Phase = api.Pending
	}
	return widget.Status.Phase
}

// Lamp has no markers, so a write of its status may be the mistake.
type Lamp struct {
	metav1.TypeMeta
	metav1.ObjectMeta
	Status api.Status
}

func (l *Lamp) DeepCopyObject() runtime.Object { return new(*l) }

func Unmarked(ctx context.Context, c client.Client, lamp, other *Lamp) error {
	if err := c.Status().Update(ctx, other); err != nil {
		return err
	}
	lamp.Status.Ready = true
	return c.Update(ctx, lamp)
}
