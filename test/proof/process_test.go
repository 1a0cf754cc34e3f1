package proof

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

// A process is a controller that is a whole binary, since the rule is about its main package.
type process struct {
	run *run
	log string
}

// startProcess builds a rule's controller and runs it as a user who has just the given rules, in the run's namespace.
func (r *run) startProcess(rule string, rules []rbacv1.PolicyRule) *process {
	r.t.Helper()
	dir := r.t.TempDir()
	binary, kubeconfig, p := filepath.Join(dir, "controller"), filepath.Join(dir, "kubeconfig"), &process{r, filepath.Join(dir, "log")}
	if output, err := exec.Command("go", "build", "-o", binary, "./"+folder(rule, r.variant)).CombinedOutput(); err != nil {
		r.t.Fatalf("go build: %v\n%s", err, output)
	}
	r.must(os.WriteFile(kubeconfig, r.addUser(rules), 0o600))
	log, err := os.Create(p.log)
	r.must(err)
	command := exec.CommandContext(r.t.Context(), binary, r.namespace)
	command.Env, command.Stderr = []string{"KUBECONFIG=" + kubeconfig, "KUBE_FEATURE_WatchListClient=false"}, log
	r.must(command.Start())
	r.t.Cleanup(func() {
		// It has been killed by now, or has failed as the test expects.
		_ = command.Wait()
		r.must(log.Close())
	})
	return p
}

// addUser returns the kubeconfig of a new user.
func (r *run) addUser(rules []rbacv1.PolicyRule) []byte {
	r.t.Helper()
	meta := metav1.ObjectMeta{Namespace: r.namespace, Name: "controller"}
	r.create(&rbacv1.Role{ObjectMeta: meta, Rules: rules})
	r.create(&rbacv1.RoleBinding{
		ObjectMeta: meta, RoleRef: rbacv1.RoleRef{Kind: "Role", Name: meta.Name},
		Subjects: []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: r.namespace}},
	})
	user, err := newUser(envtest.User{Name: r.namespace})
	r.must(err)
	kubeconfig, err := user.KubeConfig()
	r.must(err)
	return kubeconfig
}

func (p *process) hasLogged(text string) func() bool {
	return func() bool {
		log, err := os.ReadFile(p.log)
		p.run.must(err)
		return strings.Contains(string(log), text)
	}
}
