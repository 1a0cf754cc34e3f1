package proof

import (
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/controller-tools/pkg/genall"
	"sigs.k8s.io/controller-tools/pkg/rbac"
)

func TestMissingRBAC(t *testing.T) {
	bad, good := twins(t, "missingrbac", byFix)
	for _, r := range []*run{bad, good} {
		r.create(r.widget())
	}
	flagged := bad.startProcess("missingrbac", bad.generatedRole())
	good.startProcess("missingrbac", good.generatedRole())

	good.eventually("the Widget is ready, though the role has no get for the cached read", good.widgetReady)
	bad.eventually("the server forbids the write", flagged.hasLogged(`cannot update resource \"widgets/status\"`))
	bad.steadily("the Widget is not ready", not(bad.widgetReady))
}

// generatedRole returns the rules that controller-gen makes of the controller's markers.
func (r *run) generatedRole() []rbacv1.PolicyRule {
	r.t.Helper()
	var generator genall.Generator = rbac.Generator{}
	generation, err := genall.Generators{&generator}.ForRoots("./" + folder("missingrbac", r.variant))
	r.must(err)
	roles, err := rbac.GenerateRoles(&generation.GenerationContext, "controller")
	r.must(err)
	if len(roles) != 1 {
		r.t.Fatalf("%s: the markers give %d roles", r.variant, len(roles))
	}
	return roles[0].(rbacv1.ClusterRole).Rules
}
