package framework

import (
	"reflect"
	"testing"
)

func TestParseGrant(t *testing.T) {
	for text, want := range map[string]Grant{
		`groups=apps;batch,resources=jobs;jobs/status,verbs=get;list;`:       {[]string{"apps", "batch"}, []string{"jobs", "jobs/status"}, []string{"get", "list"}},
		`verbs={get, "list"},resources={pods},groups="",resourceNames="a,b"`: {[]string{""}, []string{"pods"}, []string{"get", "list"}},
		`groups=core;"",namespace=a,resources=pods,verbs="get;list" // why`:  {[]string{"", ""}, []string{"pods"}, []string{"get;list"}},
		`groups="unclosed,resources=pods,verbs=get`:                          {},
		`urls=/metrics,verbs=get`:                                            {},
		``:                                                                   {},
	} {
		got, ok := ParseGrant(grantMarker + text)
		if ok != (want.Resources != nil) || ok && !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %q, %t; want %q", text, got, ok, want)
		}
	}
}

func TestGrantNames(t *testing.T) {
	const pod, route = Kind("k8s.io/api/core/v1.Pod"), Kind("example.org/net/v1.RoutePolicy")
	for _, test := range []struct {
		marker, subresource string
		kind                Kind
		want                Truth
	}{
		{`groups="",resources=pods`, "", pod, Yes},
		{`groups=apps,resources=pods`, "", pod, No},
		{`groups="",resources=pods`, "status", pod, No},
		{`groups="",resources=pods/*`, "status", pod, No},
		{`groups="",resources=*`, "status", pod, Yes},
		{`groups=*,resources=*/status`, "status", route, Yes},
		{`groups=*,resources=*/status`, "", pod, No},
		{`groups=example.org,resources=routepolicies`, "", route, Yes},
		{`groups=example.org,resources=route-policies`, "", route, Yes},
		{`groups=example.org,resources=routepolicy`, "", route, No},
		{`groups=networking.k8s.io,resources=routepolicies`, "", route, No},
		{`groups=networking.example.org,resources=*`, "", route, Unknown},
	} {
		grant, _ := ParseGrant(grantMarker + test.marker)
		resource := test.kind.Resource()
		resource.Subresource = test.subresource
		if got := grant.Names(resource); got != test.want {
			t.Errorf("%s names %s: got %s, want %s", test.marker, resource, got, test.want)
		}
	}
}

func TestResourceNames(t *testing.T) {
	for group := range builtInKinds {
		if !IsBuiltInGroup(group) {
			t.Errorf("no folder has the group %q", group)
		}
	}
	for kind, want := range map[Kind]string{
		"k8s.io/api/core/v1.Endpoints": "endpoints", "k8s.io/api/storage/v1.CSIStorageCapacity": "csistoragecapacities.storage.k8s.io",
		"k8s.io/kube-aggregator/pkg/apis/apiregistration/v1.APIService": "apiservices.apiregistration.k8s.io",
		"example.org/v1.TestQuota":                                      "testquotas", "example.org/v1.Person": "people",
	} {
		if got := kind.Resource().String(); got != want {
			t.Errorf("%s: got %s, want %s", kind, got, want)
		}
	}
}
