package proof

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/reconcilelint/reconcilelint/test/proof/api"
)

// These tests check what the rules assume about the server.

const (
	pod      = `{containers: [{name: c, image: i}]}`
	workload = `spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: ` + pod + `}}`
	job      = `spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}}`
	roleRef  = `roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: none}`
)

// The kinds are those of HasGeneration and AnnotationsBumpGeneration in internal/framework.
func TestServerGenerationsOfBuiltInKinds(t *testing.T) {
	t.Parallel()
	r := newRun(t, "server")
	for _, kind := range []struct {
		version, name, body string
		created, annotated  int64
	}{
		{"v1", "ConfigMap", ``, 0, 0},
		{"v1", "Secret", ``, 0, 0},
		{"v1", "Service", `spec: {clusterIP: None}`, 0, 0},
		{"v1", "ServiceAccount", ``, 0, 0},
		{"v1", "Namespace", ``, 0, 0},
		{"v1", "Node", ``, 0, 0},
		{"v1", "Endpoints", ``, 0, 0},
		{"v1", "PersistentVolume", `spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1}, hostPath: {path: /none}}`, 0, 0},
		{"v1", "PersistentVolumeClaim", `spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1}}}`, 0, 0},
		{"rbac.authorization.k8s.io/v1", "Role", ``, 0, 0},
		{"rbac.authorization.k8s.io/v1", "RoleBinding", roleRef, 0, 0},
		{"rbac.authorization.k8s.io/v1", "ClusterRole", ``, 0, 0},
		{"rbac.authorization.k8s.io/v1", "ClusterRoleBinding", roleRef, 0, 0},
		{"apps/v1", "Deployment", workload, 1, 2},
		{"apps/v1", "StatefulSet", workload, 1, 1},
		{"apps/v1", "DaemonSet", workload, 1, 1},
		{"apps/v1", "ReplicaSet", workload, 1, 1},
		{"batch/v1", "Job", job, 1, 1},
		{"batch/v1", "CronJob", `spec: {schedule: "@daily", jobTemplate: {` + job + `}}`, 1, 1},
		{"networking.k8s.io/v1", "Ingress", `spec: {defaultBackend: {service: {name: s, port: {number: 80}}}}`, 1, 1},
		{"networking.k8s.io/v1", "NetworkPolicy", ``, 1, 1},
		{"policy/v1", "PodDisruptionBudget", ``, 1, 1},
	} {
		object := r.createFromYAML(kind.version, kind.name, kind.body)
		created := object.GetGeneration()
		r.patch(object, `{"metadata":{"annotations":{"a":"b"}}}`)
		if created != kind.created || object.GetGeneration() != kind.annotated {
			t.Errorf("%s: generation %d when created and %d when annotated, want %d and %d",
				kind.name, created, object.GetGeneration(), kind.created, kind.annotated)
		}
	}
}

func TestServerGenerationsOfCustomResources(t *testing.T) {
	t.Parallel()
	r := newRun(t, "server")
	patch := func(merge string) func(client.Object) { return func(o client.Object) { r.patch(o, merge) } }
	for _, write := range []struct {
		kind, what string
		do         func(client.Object)
		bumps      bool
	}{
		{"Widget", "spec", patch(`{"spec":{"color":"red"}}`), true},
		{"Widget", "labels", patch(`{"metadata":{"labels":{"a":"b"}}}`), false},
		{"Widget", "annotations", patch(`{"metadata":{"annotations":{"a":"b"}}}`), false},
		{"Widget", "finalizers", patch(`{"metadata":{"finalizers":null}}`), false},
		{"Widget", "owners", patch(`{"metadata":{"ownerReferences":[{"apiVersion":"v1","kind":"Secret","name":"s","uid":"u"}]}}`), false},
		{"Widget", "status", func(o client.Object) {
			r.must(admin.Status().Patch(t.Context(), o, client.RawPatch(client.Merge.Type(), []byte(`{"status":{"ready":true}}`))))
		}, false},
		{"Gadget", "status", patch(`{"status":{"ready":true}}`), true},
		{"Widget", "deletion timestamp", func(o client.Object) { r.delete(o); r.load(o) }, true},
	} {
		object := r.createFromYAML(api.GroupVersion.String(), write.kind, `metadata: {finalizers: [`+api.Finalizer+`]}`)
		version, generation := object.GetResourceVersion(), object.GetGeneration()
		write.do(object)
		if object.GetResourceVersion() == version {
			t.Errorf("the %s of a %s: nothing was stored", write.what, write.kind)
		}
		if bumped := object.GetGeneration() > generation; bumped != write.bumps {
			t.Errorf("the %s of a %s: new generation is %t, want %t", write.what, write.kind, bumped, write.bumps)
		}
	}
}

func TestServerStatusSubresource(t *testing.T) {
	t.Parallel()
	r := newRun(t, "server")
	widget := r.widget()
	r.create(widget)

	widget.Status.Ready = true
	r.must(admin.Update(t.Context(), widget))
	if widget.Status.Ready {
		t.Error("Update kept the status in its argument")
	}

	widget.Status.Ready, widget.Spec.Color, widget.Labels = true, "red", map[string]string{"a": "b"}
	r.must(admin.Status().Update(t.Context(), widget))
	if !widget.Status.Ready || widget.Spec.Color != "blue" || len(widget.Labels) > 0 {
		t.Errorf("Status().Update must save the status and wipe the other changes, got %+v", widget)
	}
}

func TestServerEvents(t *testing.T) {
	t.Parallel()
	r := newRun(t, "server")
	widget := r.widget()
	widget.Labels, widget.Finalizers = map[string]string{"a": "b"}, []string{api.Finalizer}
	events, err := admin.Watch(t.Context(), &api.WidgetList{}, client.InNamespace(r.namespace), client.MatchingLabels{"a": "b"},
		&client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: "0"}})
	r.must(err)
	defer events.Stop()
	expect := func(want watch.EventType, after string) *api.Widget {
		t.Helper()
		select {
		case event := <-events.ResultChan():
			if event.Type != want {
				t.Fatalf("after %s: got the event %+v, want %s", after, event, want)
			}
			return event.Object.(*api.Widget)
		case <-time.After(patience):
			t.Fatalf("after %s: no event, want %s", after, want)
			return nil
		}
	}

	r.create(widget)
	expect(watch.Added, "its creation")
	r.must(admin.Update(t.Context(), widget))
	r.patch(widget, `{"metadata":{"labels":null}}`)
	if last := expect(watch.Deleted, "an update that changes nothing, then the loss of the label"); last.Labels["a"] != "b" {
		t.Errorf("the event for the loss of the label has the labels %v, want the earlier ones", last.Labels)
	}
	r.patch(widget, `{"metadata":{"labels":{"a":"b"}}}`)
	expect(watch.Added, "gaining the label")
	r.delete(widget)
	expect(watch.Modified, "a deletion that a finalizer holds up")
	r.patch(widget, `{"metadata":{"finalizers":null}}`)
	expect(watch.Deleted, "removing the last finalizer")
}

func (r *run) createFromYAML(version, kind, body string) *unstructured.Unstructured {
	r.t.Helper()
	object := &unstructured.Unstructured{}
	r.must(yaml.Unmarshal([]byte("apiVersion: "+version+"\nkind: "+kind+"\n"+body), object))
	object.SetNamespace(r.namespace)
	object.SetGenerateName("sample-")
	r.create(object)
	return object
}
