package built

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	coreapply "k8s.io/client-go/applyconfigurations/core/v1"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/yaml"

	"example.com/fixtures/src/api"
)

type Syncer struct {
	client.Client
	clientset kubernetes.Interface
}

func environment(settings map[string]string) (env []corev1.EnvVar) {
	for name, value := range settings { // want `unstableorder/content: the order of this map reaches Spec.Template.Spec.Containers.Env of the Deployment with no sort`
		env = append(env, corev1.EnvVar{Name: name, Value: value})
	}
	return env
}

func (s *Syncer) Compared(ctx context.Context, widget *api.Widget) error {
	desired := &appsv1.Deployment{Spec: appsv1.DeploymentSpec{Template: corev1.PodTemplateSpec{Spec: corev1.PodSpec{
		Containers: []corev1.Container{{Name: "main", Env: environment(widget.Labels)}, {Name: "proxy", Env: nil}},
	}}}}
	existing := &appsv1.Deployment{}
	if err := s.Get(ctx, client.ObjectKeyFromObject(widget), existing); apierrors.IsNotFound(err) {
		return s.Create(ctx, desired)
	} else if err != nil {
		return err
	}
	if equality.Semantic.DeepEqual(existing.Spec, desired.Spec) {
		return nil
	}
	existing.Spec = desired.Spec
	return s.Update(ctx, existing)
}

func (s *Syncer) Mutated(ctx context.Context, widget *api.Widget, deployment *appsv1.Deployment) error {
	_, err := controllerutil.CreateOrUpdate(ctx, s.Client, deployment, func() error {
		if deployment.CreationTimestamp.IsZero() {
			deployment.Spec.Template.Spec.Containers = []corev1.Container{{Name: "main"}}
		}
		container := &deployment.Spec.Template.Spec.Containers[0]
		container.Args = nil
		for flag, value := range widget.Annotations { // want `Containers.Args of the Deployment`
			addFlag(container, flag, value)
		}
		return nil
	})
	return err
}

func addFlag(container *corev1.Container, flag, value string) {
	container.Args = append(container.Args, "--"+flag+"="+value)
}

func checksum(secret *corev1.Secret) string {
	digest := sha256.New()
	for _, value := range secret.Data { // want `unstableorder/hash: .* a hash in Spec.Template.Annotations\[checksum\] of the Deployment`
		digest.Write(value)
	}
	return hex.EncodeToString(digest.Sum(nil))
}

func (s *Syncer) Hashed(ctx context.Context, secret *corev1.Secret, deployment *appsv1.Deployment) error {
	if sum := checksum(secret); deployment.Spec.Template.Annotations["checksum"] != sum {
		deployment.Spec.Template.Annotations["checksum"] = sum
		return s.Update(ctx, deployment)
	}
	return nil
}

func (s *Syncer) HashedList(ctx context.Context, names sets.Set[string], widget *api.Widget) error {
	encoded, err := json.Marshal(struct{ Names []string }{names.UnsortedList()}) // want `unstableorder/hash: the map order that UnsortedList yields`
	if err != nil {
		return err
	}
	widget.SetAnnotations(map[string]string{"sum": fmt.Sprintf("%x", sha256.Sum256(encoded))})
	return s.Update(ctx, widget)
}

func (s *Syncer) Texts(ctx context.Context, settings map[string]string, config *corev1.ConfigMap) error {
	var built strings.Builder
	for key := range settings { // want `Data\[built\] of the ConfigMap`
		built.WriteString(key)
	}
	printed := new(bytes.Buffer)
	for key, value := range settings { // want `Data\[printed\]`
		fmt.Fprintf(printed, "%s=%s\n", key, value)
	}
	var added, formatted string
	for key := range settings { // want `Data\[added\]`
		added += key + "\n"
	}
	for key := range settings { // want `Data\[formatted\]`
		formatted = fmt.Sprintf("%s,%s", formatted, key)
	}
	config.Data = map[string]string{"built": built.String(), "printed": printed.String(), "added": added, "formatted": formatted}
	_, err := s.clientset.CoreV1().ConfigMaps(config.Namespace).Update(ctx, config, metav1.UpdateOptions{})
	return err
}

func (s *Syncer) Counted(ctx context.Context, ports map[string]int32, service *corev1.Service) error {
	names, i := make([]string, len(ports)), 0
	for name := range ports { // want `unstableorder/plain: .* Spec.Ports of the Service`
		names[i] = name
		i++
	}
	service.Spec.Ports = nil
	for _, name := range names {
		service.Spec.Ports = append(service.Spec.Ports, corev1.ServicePort{Name: name, Port: ports[name]})
	}
	return s.Update(ctx, service)
}

func (s *Syncer) Iterated(ctx context.Context, addresses map[string]bool, service *corev1.Service) error {
	var ranges []string
	for address := range maps.Keys(addresses) { // want `the map order that Keys yields reaches Spec.LoadBalancerSourceRanges`
		ranges = append(ranges, address+"/32")
	}
	service.Spec.LoadBalancerSourceRanges = ranges
	service.Spec.ExternalIPs = slices.Collect(maps.Keys(addresses)) // want `Spec.ExternalIPs`
	return s.Update(ctx, service)
}

func (s *Syncer) Grouped(ctx context.Context, zones map[string]string, config *corev1.ConfigMap) error {
	nodes := map[string][]string{}
	for node, zone := range zones { // want `Data of the ConfigMap`
		nodes[zone] = append(nodes[zone], node)
	}
	for zone, names := range nodes {
		config.Data[zone] = strings.Join(names, ",")
	}
	return s.Update(ctx, config)
}

func (s *Syncer) Condition(ctx context.Context, widget *api.Widget, ready map[string]bool) (err error) {
	before := widget.DeepCopy()
	defer func() {
		if !reflect.DeepEqual(before.Status, widget.Status) {
			err = s.Status().Update(ctx, widget)
		}
	}()
	var waiting []string
	for name, isReady := range ready { // want `unstableorder/status: .* Status.Conditions of the Widget`
		if !isReady {
			waiting = append(waiting, name)
		}
	}
	meta.SetStatusCondition(&widget.Status.Conditions, metav1.Condition{Type: "Ready", Message: strings.Join(waiting, ", ")})
	return nil
}

func (s *Syncer) Applied(ctx context.Context, ports map[string]int32) error {
	spec := coreapply.ServiceSpec()
	for name, port := range ports { // want `Spec.Ports of the`
		spec.WithPorts(coreapply.ServicePort().WithName(name).WithPort(port))
	}
	_, err := s.clientset.CoreV1().Services("default").Apply(ctx, coreapply.Service("web", "default").WithSpec(spec), metav1.ApplyOptions{})
	return err
}

func (s *Syncer) Untyped(ctx context.Context, hosts sets.Set[string], route *unstructured.Unstructured) error {
	if err := unstructured.SetNestedStringSlice(route.Object, hosts.UnsortedList(), "spec", "hosts"); err != nil { // want `the written object`
		return err
	}
	return s.Update(ctx, route)
}

func (s *Syncer) HandMadePatch(ctx context.Context, addresses sets.Set[string]) error {
	patch, err := json.Marshal(map[string]any{"spec": map[string]any{"externalIPs": addresses.UnsortedList()}}) // want `reaches the Service`
	if err != nil {
		return err
	}
	_, err = s.clientset.CoreV1().Services("default").Patch(ctx, "web", types.MergePatchType, patch, metav1.PatchOptions{})
	return err
}

func (s *Syncer) WhenScaled(ctx context.Context, widget *api.Widget, existing *appsv1.Deployment) error {
	var args []string
	for flag := range widget.Labels { // want `unstableorder/occasional: .* so a write for any other reason`
		args = append(args, flag)
	}
	if *existing.Spec.Replicas == widget.Spec.Replicas {
		return nil
	}
	existing.Spec.Replicas, existing.Spec.Template.Spec.Containers = &widget.Spec.Replicas, []corev1.Container{{Args: args}}
	return s.Update(ctx, existing)
}

func (s *Syncer) AfterSomeStored(ctx context.Context, addresses map[string]bool, service *corev1.Service) error {
	var all []string
	for _, stored := range service.Spec.ExternalIPs {
		if !addresses[stored] {
			all = append(all, stored)
		}
	}
	for address := range addresses { // want `Spec.ExternalIPs of the Service`
		all = append(all, address)
	}
	service.Spec.ExternalIPs = all
	return s.Update(ctx, service)
}

func keysOf[M ~map[K]V, K comparable, V any](entries M) (keys []K) {
	for key := range entries { // want `Data of the Secret`
		keys = append(keys, key)
	}
	return keys
}

func (s *Syncer) Decoded(ctx context.Context, users map[string]bool, secret *corev1.Secret) error {
	text, err := yaml.Marshal(map[string][]string{"users": keysOf(users)})
	if err != nil {
		return err
	}
	if err := yaml.Unmarshal(text, &secret.Data); err != nil {
		return err
	}
	return s.Update(ctx, secret)
}

func Fingerprint(settings map[string]string) [sha256.Size]byte {
	var text []byte
	for key := range settings { // want `unstableorder/hash: the order of this map reaches a hash with no sort`
		text = append(text, key...)
	}
	return sha256.Sum256(text)
}

func (s *Syncer) RebuiltOnChange(ctx context.Context, taints map[string]corev1.Taint, wanted []corev1.Taint, node *corev1.Node) error {
	isChanged := false
	for _, taint := range wanted {
		if _, ok := taints[taint.Key]; !ok {
			taints[taint.Key], isChanged = taint, true
		}
	}
	if !isChanged {
		return nil
	}
	node.Spec.Taints = slices.Collect(maps.Values(taints)) // want `unstableorder/occasional: .* Spec.Taints of the Node`
	return s.Update(ctx, node)
}
