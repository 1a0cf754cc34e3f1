package framework

import "testing"

func TestControllerCodeIsFollowedUnlessTablesKnowIt(t *testing.T) {
	for _, c := range []struct {
		path, imports string
		want          bool
	}{
		{"example.com/kit/apply", clientPath, true},
		{"example.com/kit/worker", workqueue, true},
		{"example.com/kit/children", runtimePkg + "/controller/controllerutil", true},
		{"example.com/kit/names", "strings", false},
		{runtimePkg + "/manager", clientPath, false},
		{capiUtil + "/patch", clientPath, false},
		{"github.com/crossplane/crossplane-runtime/v2/pkg/resource", clientPath, false},
		{capiUtil + "/predicates", "strings", true},
	} {
		if got := IsFollowedByDefault(c.path, []string{c.imports}); got != c.want {
			t.Errorf("%s, which imports %s: followed is %t, want %t", c.path, c.imports, got, c.want)
		}
	}
}
