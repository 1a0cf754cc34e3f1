package driver

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/analyzers"
	"github.com/reconcilelint/reconcilelint/internal/command/cache"
)

// These tests run the real rules against the real libraries.

func fixtures(t *testing.T) module {
	t.Helper()
	if testing.Short() {
		t.Skip("loads the Kubernetes libraries")
	}
	dir, err := filepath.Abs(filepath.Join("..", "..", "..", "testdata"))
	if err != nil {
		t.Fatal(err)
	}
	if output, err := exec.Command("go", "-C", dir, "mod", "download").CombinedOutput(); err != nil {
		t.Fatalf("go mod download: %v\n%s", err, output)
	}
	return module{t, dir}
}

// The model must not rely on what only a dependency's source has, such as its unexported names.
func TestFixturesGiveOneAnswer(t *testing.T) {
	m, store := fixtures(t), cache.Open(t.TempDir())
	graph := m.list("", "./src/...")
	want, loadedCold := m.lint(graph, Options{Rules: analyzers.All(), Cache: store})
	if !strings.Contains(want, `"Rule": "forgottenerror"`) || !strings.Contains(want, `"Problems": null`) {
		t.Fatalf("the fixtures gave:\n%s", want)
	}
	// The order of the rules is a setting, so only the dependencies' types are of use to the next run.
	reversed := analyzers.All()
	slices.Reverse(reversed)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(7))
	got, loaded := m.lint(graph, Options{Rules: reversed, Cache: store})
	if got != want || loaded == 0 || loaded >= loadedCold {
		t.Errorf("with stored types, %d packages loaded of %d; %s", loaded, loadedCold, firstDifference(got, want))
	}
}

func firstDifference(got, want string) string {
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	around := func(text string) string { return text[max(at-400, 0):min(at+400, len(text))] }
	return fmt.Sprintf("got:\n%s\nwant:\n%s", around(got), around(want))
}

const controllerSource = `package controller

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/src/api"
	"example.com/fixtures/src/watches"
)

type Reconciler struct{ client.Client }
%s
func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget api.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if controllerutil.AddFinalizer(&widget, "example.com/widget") {
		return ctrl.Result{}, r.Update(ctx, &widget)
	}
	return ctrl.Result{}, r.Create(ctx, &api.Gadget{})
}

func (r *Reconciler) Setup(manager ctrl.Manager) error { return watches.Widgets(manager).Complete(r) }
`

const watchesSource = `package watches

import (
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/src/api"
)
%s
func Widgets(manager ctrl.Manager) *ctrl.Builder {
	return ctrl.NewControllerManagedBy(manager).For(&api.Widget{}).WithEventFilter(predicate.%sChangedPredicate{})
}
`

func TestEditedWatchUpdatesTheFindingInAnotherPackage(t *testing.T) {
	m, from := module{t, t.TempDir()}, fixtures(t).dir
	for _, name := range []string{"go.mod", "go.sum"} {
		content, err := os.ReadFile(filepath.Join(from, name))
		if err != nil {
			t.Fatal(err)
		}
		m.write(name, string(content))
	}
	if err := os.CopyFS(filepath.Join(m.dir, "src", "api"), os.DirFS(filepath.Join(from, "src", "api"))); err != nil {
		t.Fatal(err)
	}
	cacheDir, random := t.TempDir(), rand.New(rand.NewPCG(7, 8))
	blankLines := func() string { return strings.Repeat("\n", random.IntN(4)) }
	for step, filter := range []string{"Generation", "ResourceVersion", "Generation", "Generation"} {
		if step < 3 {
			m.write("src/watches/watches.go", fmt.Sprintf(watchesSource, blankLines(), filter))
		}
		if step%3 == 0 {
			m.write("src/controller/controller.go", fmt.Sprintf(controllerSource, fmt.Sprintf("// step %d\n%s", step, blankLines())))
		}
		graph := m.list("")
		got, _ := m.lint(graph, Options{Rules: analyzers.All(), Cache: cache.Open(cacheDir)})
		if found := strings.Contains(got, `"Rule": "filteredwakeup"`); found != (filter == "Generation") {
			t.Fatalf("step %d: with a %s filter, filteredwakeup is reported: %v\n%s", step, filter, found, got)
		}
		if step < 2 {
			damageAtRandom(t, cacheDir, random)
		} else if want, _ := m.lint(graph, Options{Rules: analyzers.All()}); got != want {
			t.Fatalf("step %d: %s", step, firstDifference(got, want))
		}
	}
}
