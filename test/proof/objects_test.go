package proof

import (
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/reconcilelint/reconcilelint/test/proof/api"
)

// A run's Widget, ConfigMap and Secret share one name.
func (r *run) meta() metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: r.namespace, Name: "sample"}
}

func (r *run) widget() *api.Widget {
	return &api.Widget{ObjectMeta: r.meta(), Spec: api.WidgetSpec{Color: "blue"}}
}

func (r *run) configMap() *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: r.meta(), Data: map[string]string{"state": "new"}}
}

func (r *run) create(object client.Object) {
	r.t.Helper()
	r.must(admin.Create(r.t.Context(), object))
}

func (r *run) delete(object client.Object) {
	r.t.Helper()
	r.must(admin.Delete(r.t.Context(), object))
}

func (r *run) patch(object client.Object, merge string) {
	r.t.Helper()
	r.must(admin.Patch(r.t.Context(), object, client.RawPatch(types.MergePatchType, []byte(merge))))
}

// load fills object from the server, and says whether it exists.
func (r *run) load(object client.Object) bool {
	r.t.Helper()
	err := admin.Get(r.t.Context(), client.ObjectKeyFromObject(object), object)
	if apierrors.IsNotFound(err) {
		return false
	}
	r.must(err)
	return true
}

// createTerminatingWidget is called before the controller starts, which then gets a single event for it.
func (r *run) createTerminatingWidget() {
	r.t.Helper()
	widget := r.widget()
	widget.Finalizers = []string{api.Finalizer}
	r.create(widget)
	r.delete(widget)
}

func (r *run) widgetExists() bool { return r.load(r.widget()) }

func (r *run) widgetReady() bool {
	widget := r.widget()
	return r.load(widget) && widget.Status.Ready
}

func (r *run) configMapExists() bool { return r.load(r.configMap()) }

func (r *run) configMapHas(key, value string) func() bool {
	return func() bool {
		configMap := r.configMap()
		return r.load(configMap) && configMap.Data[key] == value
	}
}

func (r *run) configMapSynced() bool { return r.configMapHas("state", "synced")() }
