package silent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sort"
	"strings"

	"github.com/samber/lo"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
)

type Syncer struct{ client.Client }

func keys(set map[string]bool) (all []string) {
	for key := range set {
		all = append(all, key)
	}
	return all
}

func (s *Syncer) Sorted(ctx context.Context, set map[string]bool, service *corev1.Service) error {
	service.Spec.ExternalIPs = keys(set)
	service.Spec.ClusterIPs = slices.Sorted(maps.Keys(set))
	service.Spec.LoadBalancerSourceRanges = sets.List(sets.New(keys(set)...))
	service.Spec.Ports = nil
	for name := range set {
		service.Spec.Ports = append(service.Spec.Ports, corev1.ServicePort{Name: name})
	}
	tidy(&service.Spec)
	return s.Update(ctx, service)
}

type byName struct{ ports []corev1.ServicePort }

func (b byName) Len() int           { return len(b.ports) }
func (b byName) Less(i, j int) bool { return b.ports[i].Name < b.ports[j].Name }
func (b byName) Swap(i, j int)      { b.ports[i], b.ports[j] = b.ports[j], b.ports[i] }

func tidy(spec *corev1.ServiceSpec) {
	if len(spec.ExternalIPs) > 1 {
		sort.Strings(spec.ExternalIPs)
	}
	sort.Sort(byName{spec.Ports})
}

func (s *Syncer) SortedCopy(ctx context.Context, set map[string]bool, service *corev1.Service) error {
	service.Spec.ExternalIPs = keys(set)
	service.Spec.ExternalIPs = slices.Sorted(slices.Values(service.Spec.ExternalIPs))
	return s.Update(ctx, service)
}

func (s *Syncer) Elsewhere(ctx context.Context, set map[string]bool, service *corev1.Service) error {
	names := keys(set)
	ctrl.LoggerFrom(ctx).Info("syncing", "names", names)
	var errs []error
	total := 0
	for _, name := range names {
		service.Labels[name] = "selected"
		total += len(name)
		errs = append(errs, fmt.Errorf("%s is not ready", name))
	}
	service.Annotations["total"] = fmt.Sprint(total, len(names))
	return errors.Join(append(errs, s.Update(ctx, service))...)
}

func (s *Syncer) OneKey(ctx context.Context, settings map[string]string, service *corev1.Service) error {
	var addresses []string
	for key, value := range settings {
		if key != "address" {
			continue
		}
		addresses = append(addresses, value)
	}
	for _, value := range map[string]string{"default": "10.0.0.1"} {
		addresses = append(addresses, value)
	}
	service.Spec.ExternalIPs = addresses
	return s.Update(ctx, service)
}

func (s *Syncer) ListForEachEntry(ctx context.Context, services map[string]*corev1.Service, addresses []string) error {
	for name, service := range services {
		var own []string
		for _, address := range addresses {
			own = append(own, name+address)
		}
		service.Spec.ClusterIPs = own
		service.Spec.ExternalIPs = append(service.Spec.ExternalIPs, name)
		if err := s.Update(ctx, service); err != nil {
			return err
		}
	}
	return nil
}

func (s *Syncer) OnlyCreated(ctx context.Context, set map[string]bool, key client.ObjectKey) error {
	desired := &corev1.Service{Spec: corev1.ServiceSpec{ExternalIPs: keys(set), Type: corev1.ServiceTypeNodePort}}
	service := &corev1.Service{}
	if err := s.Get(ctx, key, service); apierrors.IsNotFound(err) {
		service.Spec = desired.Spec
		return s.Create(ctx, service)
	} else if err != nil {
		return err
	}
	service.Spec.Type = desired.Spec.Type
	return s.Update(ctx, service)
}

func (s *Syncer) SetWhenCreated(ctx context.Context, set map[string]bool) error {
	service := &corev1.Service{Spec: corev1.ServiceSpec{ClusterIPs: keys(set)}}
	addresses := keys(set)
	_, err := controllerutil.CreateOrUpdate(ctx, s.Client, service, func() error {
		if service.CreationTimestamp.IsZero() {
			service.Spec.ExternalIPs = addresses
		}
		return nil
	})
	return err
}

func (s *Syncer) ComparedAsSets(ctx context.Context, set map[string]bool, service *corev1.Service) error {
	addresses := keys(set)
	if sets.New(addresses...).Equal(sets.New(service.Spec.ExternalIPs...)) {
		return nil
	}
	service.Spec.ExternalIPs = addresses
	return s.Update(ctx, service)
}

func (s *Syncer) ListedWhenSetsDiffer(ctx context.Context, wanted sets.Set[string], service *corev1.Service) error {
	if !wanted.Equal(sets.New(service.Spec.ExternalIPs...)) {
		service.Spec.ExternalIPs = wanted.UnsortedList()
	}
	return s.Update(ctx, service)
}

func haveSameMembers(a, b []string) bool {
	if len(a) != len(b) {
		return false
	}
	for _, member := range a {
		if !slices.Contains(b, member) {
			return false
		}
	}
	return true
}

func (s *Syncer) ComparedByHand(ctx context.Context, set map[string]bool, service *corev1.Service) error {
	if addresses := keys(set); !haveSameMembers(addresses, service.Spec.ExternalIPs) {
		service.Spec.ExternalIPs = addresses
	}
	return s.Update(ctx, service)
}

func (s *Syncer) ComparedSorted(ctx context.Context, set map[string]bool, service *corev1.Service) error {
	addresses := keys(set)
	isChanged := false
	if !reflect.DeepEqual(slices.Sorted(slices.Values(addresses)), slices.Sorted(slices.Values(service.Spec.ExternalIPs))) {
		isChanged = true
	}
	service.Spec.ExternalIPs = addresses
	if isChanged {
		return s.Update(ctx, service)
	}
	return nil
}

func (s *Syncer) Merged(ctx context.Context, set map[string]bool, service *corev1.Service) error {
	for address := range set {
		if !slices.Contains(service.Spec.ExternalIPs, address) {
			service.Spec.ExternalIPs = append(service.Spec.ExternalIPs, address)
		}
	}
	return s.Update(ctx, service)
}

func (s *Syncer) RestAfterStored(ctx context.Context, wanted map[string]corev1.ServicePort) error {
	service := &corev1.Service{}
	service.Spec = corev1.ServiceSpec{Type: corev1.ServiceTypeNodePort}
	_, err := controllerutil.CreateOrUpdate(ctx, s.Client, service, func() error {
		var ports []corev1.ServicePort
		for _, stored := range service.Spec.Ports {
			if port, isWanted := wanted[stored.Name]; isWanted {
				ports = append(ports, port)
				delete(wanted, stored.Name)
			}
		}
		for _, port := range wanted {
			ports = append(ports, port)
		}
		service.Spec.Ports = ports
		return nil
	})
	return err
}

func (s *Syncer) ComparedByLibrary(ctx context.Context, set map[string]bool, service *corev1.Service) error {
	addresses := keys(set)
	if lo.EveryBy(addresses, func(address string) bool { return slices.Contains(service.Spec.ExternalIPs, address) }) {
		return nil
	}
	service.Spec.ExternalIPs = addresses
	return s.Update(ctx, service)
}

func (s *Syncer) DryRun(ctx context.Context, set map[string]bool, service *corev1.Service) error {
	service.Spec.ExternalIPs = keys(set)
	return s.Update(ctx, service, client.DryRunAll)
}

func (s *Syncer) OnTransition(ctx context.Context, set map[string]bool, widget *api.Widget) error {
	if widget.Status.Phase != api.Pending {
		return nil
	}
	widget.Status.Phase, widget.Status.Message = api.Running, strings.Join(keys(set), ",")
	return s.Status().Update(ctx, widget)
}

func withCondition(stored []metav1.Condition, name string) []metav1.Condition {
	conditions := make([]metav1.Condition, len(stored))
	copy(conditions, stored)
	if meta.FindStatusCondition(conditions, name) != nil {
		return conditions
	}
	return append(conditions, metav1.Condition{Type: name})
}

func (s *Syncer) MergedByHelper(ctx context.Context, parts map[string]bool, widget *api.Widget) error {
	widget.Status.Conditions = withCondition(widget.Status.Conditions, "Ready")
	for part := range parts {
		widget.Status.Conditions = withCondition(widget.Status.Conditions, part)
	}
	return s.Status().Update(ctx, widget)
}

func (s *Syncer) OrderOfOperations(ctx context.Context, set map[string]bool, service *corev1.Service) error {
	var operations []map[string]string
	for label := range set {
		operations = append(operations, map[string]string{"op": "remove", "path": "/metadata/labels/" + label})
	}
	patch, err := json.Marshal(operations)
	if err != nil {
		return err
	}
	return s.Patch(ctx, service, client.RawPatch(types.JSONPatchType, patch))
}

func (s *Syncer) OtherPart(ctx context.Context, set map[string]bool, widget *api.Widget) error {
	widget.Spec.Ref = strings.Join(keys(set), ",")
	return s.Status().Update(ctx, widget)
}
