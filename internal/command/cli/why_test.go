package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

type printedEnding struct {
	Controller, File, Wakes, Reason string
	Line                            int
}

// wakings gives "LINE WAKES" once for each that occurs among the endings.
func wakings(endings []printedEnding) (all []string) {
	for _, ending := range endings {
		all = append(all, fmt.Sprintf("%d %s", ending.Line, ending.Wakes))
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func TestWhyOnARealController(t *testing.T) {
	r := copyReleased(t)
	const (
		file         = "released/controller/controller.go"
		adoptService = file + ":54"
		createChild  = file + ":65"
	)
	ask := func(place string, want ...string) string {
		t.Helper()
		printed := r.run(clean, "why", "-format", "json", place)
		var answer struct{ Endings []printedEnding }
		r.check(json.Unmarshal([]byte(printed), &answer))
		if got := wakings(answer.Endings); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q:\n%s", place, got, want, printed)
		}
		for _, ending := range answer.Endings {
			if ending.Controller == "" || ending.File != file || ending.Reason == "" {
				t.Errorf("%s: %+v is not whole", place, ending)
			}
		}
		return printed
	}
	expect := func(printed string, wants ...string) {
		t.Helper()
		for _, want := range wants {
			if !strings.Contains(printed, want) {
				t.Errorf("%q is missing from:\n%s", want, printed)
			}
		}
	}

	// A failure is logged and ends the pass at line 56. A success goes on to line 58.
	cold := ask(adoptService, "56 no", "58 yes")
	expect(cold, `"status": "reported"`, `"rule": "forgottenerror"`)
	ask(createChild, "56 no", "58 yes")
	if warm := ask(adoptService, "56 no", "58 yes"); warm != cold {
		t.Errorf("from the cache:\n%s\nwithout:\n%s", warm, cold)
	}
	expect(r.run(clean, "why", "-baseline", "released/baseline.json", adoptService), file+":56:3: wakes no: ", "\n    baselined\n")
	expect(r.run(clean, "map"), "  ending ", "wakes no: ", file+":56)")
	r.run(failed, "why", file+":69")

	// Only main sees the manager's resync.
	r.edit("main.go", "ctrl.Options{}", "ctrl.Options{Cache: cache.Options{SyncPeriod: &period}}")
	r.edit("main.go", "func main() {", "func main() {\n\tperiod := time.Minute")
	r.edit("main.go", "import (", "import (\n\t\"time\"\n\t\"sigs.k8s.io/controller-runtime/pkg/cache\"")
	expect(ask(adoptService, "56 yes", "58 yes"), `"status": "withdrawn"`)
	r.run(clean, "-only", "forgottenerror")
	expect(r.run(clean, "map"), "resync every 1m0s")
}

const finalizing = `package finalizing

import (
	"context"
	"database/sql"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

type Reconciler struct {
	client.Client
	db *sql.DB
}

func (r *Reconciler) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Pod{}).Complete(r)
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var pod corev1.Pod
	if err := r.Get(ctx, req.NamespacedName, &pod); err != nil {
		return ctrl.Result{}, err
	}
	if pod.DeletionTimestamp.IsZero() {
		delay := time.Minute + time.Duration(pod.Generation)
		return ctrl.Result{RequeueAfter: delay}, nil
	}
	if _, err := r.db.ExecContext(ctx, "DROP TABLE logs"); err != nil && !errors.Is(err, sql.ErrNoRows) {
		return ctrl.Result{}, err
	}
	if len(pod.Finalizers) > 1 {
		return ctrl.Result{Requeue: true}, nil
	}
	controllerutil.RemoveFinalizer(&pod, "example.com/logs")
	return ctrl.Result{}, r.Update(ctx, &pod)
}
`

func TestWhyOnRequeues(t *testing.T) {
	r := copyReleased(t)
	const file = "released/finalizing/finalizing.go"
	r.check(os.Mkdir(filepath.Join(r.dir, filepath.Dir(file)), 0o777))
	r.check(os.WriteFile(filepath.Join(r.dir, file), []byte(finalizing), 0o666))
	expect := func(line, want string) {
		t.Helper()
		if printed := r.run(clean, "why", "-format", "json", file+line); !strings.Contains(printed, want) {
			t.Errorf("%s is missing from:\n%s", want, printed)
		}
	}
	expect(":31", `"reason": "the pass asks for another after a delay"`)
	expect(":37", `"repeat": "guarded"`)
	r.edit("finalizing/finalizing.go", " && !errors.Is(err, sql.ErrNoRows)", "")
	r.edit("finalizing/finalizing.go", `"errors"`, "")
	expect(":37", `"repeat": "unguarded"`)
}
