// Package scratch keeps working values in unexported fields of its kind, which no write is meant to save.
package scratch

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// +kubebuilder:object:root=true
// +kubebuilder:subresource:status

type Parcel struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec struct {
		Street  string `json:"street"`
		address string
	} `json:"spec"`
	Status struct {
		Sent  bool `json:"sent"`
		route struct{ Stops int }
	} `json:"status"`
}

func (p *Parcel) DeepCopyObject() runtime.Object { copied := *p; return &copied }

type InSpec struct{ client.Client }

func (r *InSpec) Reconcile(ctx context.Context, parcel *Parcel) (ctrl.Result, error) {
	parcel.Spec.address = parcel.Namespace + "/" + parcel.Spec.Street
	parcel.Status.Sent = true
	return ctrl.Result{}, r.Status().Update(ctx, parcel)
}

type InStatus struct{ client.Client }

func (r *InStatus) Reconcile(ctx context.Context, parcel *Parcel) (ctrl.Result, error) {
	parcel.Status.route.Stops = len(parcel.Spec.Street)
	parcel.Labels = map[string]string{"routed": "true"}
	return ctrl.Result{}, r.Update(ctx, parcel)
}

type Exported struct{ client.Client }

func (r *Exported) Reconcile(ctx context.Context, parcel *Parcel) (ctrl.Result, error) {
	parcel.Spec.Street = "Main"
	parcel.Status.Sent = true
	return ctrl.Result{}, r.Status().Update(ctx, parcel) // want `loststatus/spec`
}
