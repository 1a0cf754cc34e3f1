package plain

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
)

type Updates struct{ client.Client }

func (r *Updates) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Update(ctx, widget) // want `Status.Ready is changed and then sent by a plain Update, which ignores the status of a Widget, so the change is lost; save it with Status\(\).Update`
}

type Patches struct{ client.Client }

func (r *Patches) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := new(api.Widget)
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := widget.DeepCopy()
	markReady(widget)
	return ctrl.Result{}, r.Patch(ctx, widget, client.MergeFrom(base)) // want `Status.Conditions\[Ready\] is changed and then sent by a plain Patch`
}

func markReady(widget *api.Widget) {
	meta.SetStatusCondition(&widget.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue})
}

// resume needs its plain Update for the spec, so no one edit mends it.
func Resume(ctx context.Context, c client.Client, job *batchv1.Job) error {
	job.Spec.Suspend = nil
	job.Status.StartTime = nil
	return c.Update(ctx, job) // want `Status.StartTime is changed and then sent by a plain Update, which ignores the status of a Job`
}

func Fail(ctx context.Context, c kubernetes.Interface, name string) error {
	pods := c.CoreV1().Pods("default")
	pod, err := pods.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	pod.Status.Phase = corev1.PodFailed
	_, err = pods.Update(ctx, pod, metav1.UpdateOptions{}) // want `save it with UpdateStatus`
	return err
}

func Scale(ctx context.Context, c client.Client, widget *api.Widget) error {
	widget.Status.Message = "scaled"
	widget.Spec.Replicas = 3
	return c.Status().Update(ctx, widget) // want `Spec.Replicas is changed and then sent by the Update of the Widget's status, which saves nothing else`
}

type Annotates struct{ client.Client }

func (r *Annotates) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, err
	}
	gadget := &api.Gadget{ObjectMeta: metav1.ObjectMeta{Name: widget.Name}}
	if _, err := controllerutil.CreateOrUpdate(ctx, r.Client, gadget, func() error {
		gadget.Status.Phase = api.Pending // want `Status.Phase is set for CreateOrUpdate, which ignores the status of a Gadget`
		return nil
	}); err != nil {
		return ctrl.Result{}, err
	}
	widget.Annotations["gadget"] = gadget.Name
	return ctrl.Result{}, r.Status().Update(ctx, &widget) // want `Annotations\[gadget\] is changed and then sent by the Update of the Widget's status`
}
