package framework

import "testing"

const (
	podKind        Kind = "k8s.io/api/core/v1.Pod"
	deploymentKind Kind = "k8s.io/api/apps/v1.Deployment"
	widgetKind     Kind = "example.com/api/v1.Widget"
)

func TestKindFacts(t *testing.T) {
	for _, test := range []struct {
		kind                           Kind
		markers                        []string
		group, resource                string
		namespaced, generation, status Truth
	}{
		{podKind, nil, "", "pods", Yes, Unknown, Yes},
		{deploymentKind, nil, "apps", "deployments", Yes, Yes, Yes},
		{"k8s.io/api/apps/v1beta2.Deployment", nil, "apps", "deployments", Yes, Yes, Yes},
		{"k8s.io/api/core/v1.ConfigMap", nil, "", "configmaps", Yes, No, No},
		{"k8s.io/api/core/v1.Endpoints", nil, "", "endpoints", Yes, No, No},
		{"k8s.io/api/core/v1.Node", nil, "", "nodes", No, No, Yes},
		{"k8s.io/api/networking/v1.Ingress", nil, "networking.k8s.io", "ingresses", Yes, Yes, Yes},
		{"k8s.io/api/networking/v1.NetworkPolicy", nil, "networking.k8s.io", "networkpolicies", Yes, Yes, No},
		{"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1.CustomResourceDefinition", nil, "apiextensions.k8s.io", "customresourcedefinitions", No, Yes, Yes},
		{"k8s.io/api/flowcontrol/v1.FlowSchema", nil, "", "flowschemas", Unknown, Unknown, Yes},

		{"example.com/api/v1.Node", nil, "", "nodes", Unknown, Yes, Unknown},
		{"example.com/api/v1.Gateway", nil, "", "gateways", Unknown, Yes, Unknown},
		{widgetKind, []string{"kubebuilder:object:root=true"}, "", "widgets", Yes, Yes, No},
		{widgetKind, []string{"kubebuilder:subresource:status"}, "", "widgets", Yes, Yes, Yes},
		{widgetKind, []string{`kubebuilder:resource:path=widgets,scope="Cluster"`}, "", "widgets", No, Yes, No},
		{widgetKind, []string{"genclient"}, "", "widgets", Unknown, Yes, Unknown},
		{widgetKind, []string{"genclient:nonNamespaced", "genclient:noStatus"}, "", "widgets", No, Yes, No},
		{NamedKind("", "Widget"), nil, "", "widgets", Unknown, Unknown, Unknown},
	} {
		got := test.kind.Facts(test.markers...)
		got.traits = 0
		want := KindFacts{Group: test.group, Resource: test.resource, Namespaced: test.namespaced, HasGeneration: test.generation, HasStatusSubresource: test.status}
		if got != want {
			t.Errorf("%s with %q: got %+v, want %+v", test.kind, test.markers, got, want)
		}
	}
}

func TestKindTraits(t *testing.T) {
	for _, test := range []struct {
		kind   Kind
		traits KindTrait
		want   bool
	}{
		{deploymentKind, AnnotationsRaiseGeneration, true},
		{deploymentKind, LabelsRaiseGeneration, false},
		{deploymentKind, RunsOnce | RunsPods, true},
		{"k8s.io/api/discovery/v1.EndpointSlice", LabelsRaiseGeneration, true},
		{"k8s.io/api/core/v1.Secret", HoldsCredentials, true},
		{"k8s.io/api/core/v1.Node", Numerous, false},
		{"k8s.io/api/batch/v1.Job", RunsOnce, true},
		{"example.com/api/v1.Job", RunsOnce, false},
	} {
		if got := test.kind.Facts().Has(test.traits); got != test.want {
			t.Errorf("%s has one of the traits %b: got %t, want %t", test.kind, test.traits, got, test.want)
		}
	}
}

// The facts are looked up by name alone, so a name in two groups would get those of either.
func TestBuiltInKindsHaveDistinctNames(t *testing.T) {
	for group, kinds := range builtInKinds {
		for name := range kinds {
			if other := builtInFacts[name].Group; other != group {
				t.Errorf("%s is in both %q and %q", name, group, other)
			}
		}
	}
}

func TestKindIdentity(t *testing.T) {
	for _, test := range []struct {
		a, b             Kind
		certainly, mayBe bool
	}{
		{podKind, podKind, true, true},
		{widgetKind, "example.com/api/v2alpha1.Widget", true, true},
		{widgetKind, "example.com/other/v1.Widget", false, true},
		{podKind, NamedKind("", "Pod"), false, true},
		{podKind, "example.com/api/v1.Pod", false, false},
		{podKind, deploymentKind, false, false},
		{"", "", false, false},
	} {
		for _, pair := range [][2]Kind{{test.a, test.b}, {test.b, test.a}} {
			if is, same := pair[0].Is(pair[1]), SameKind(pair[0], pair[1]); is != test.certainly || same != test.mayBe {
				t.Errorf("%q: Is and SameKind are %t and %t, want %t and %t", pair, is, same, test.certainly, test.mayBe)
			}
		}
	}
}

func TestStatusTakesMetadata(t *testing.T) {
	for kind, want := range map[Kind]bool{
		podKind:                                  true,
		widgetKind:                               false,
		"k8s.io/api/storage/v1.VolumeAttachment": false,
		"github.com/openshift/api/template/v1.TemplateInstance": true,
		"github.com/openshift/api/config/v1.ClusterOperator":    false,
	} {
		if got := StatusTakesMetadata(kind); got != want {
			t.Errorf("%s: got %t", kind, got)
		}
	}
}
