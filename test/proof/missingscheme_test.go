package proof

import (
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
)

func TestMissingScheme(t *testing.T) {
	bad, good := twins(t, "missingscheme", byEdit)
	all := []string{"*"}
	everything := []rbacv1.PolicyRule{{APIGroups: all, Resources: all, Verbs: all}}
	for _, r := range []*run{bad, good} {
		r.create(r.widget())
	}
	flagged := bad.startProcess("missingscheme", everything)
	good.startProcess("missingscheme", everything)

	good.eventually("the Widget is ready", good.widgetReady)
	bad.eventually("the controller cannot start", flagged.hasLogged("no kind is registered for the type api.Widget"))
	bad.steadily("the Widget is not ready", not(bad.widgetReady))
}
