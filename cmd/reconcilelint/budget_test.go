package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strings"
	"testing"
	"time"
)

const (
	memoryCap = 2 << 30
	// cpuCap is on processor time, which a busy machine does not stretch.
	cpuCap = 20 * time.Second
	// asCommand makes the test binary run main.
	asCommand = "RECONCILELINT_TEST_AS_COMMAND"
)

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		go enforceMemoryCap()
		main()
	}
	os.Exit(m.Run())
}

func enforceMemoryCap() {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
	for range time.Tick(10 * time.Millisecond) {
		if metrics.Read(samples); samples[0].Value.Uint64() > memoryCap {
			fmt.Fprintln(os.Stderr, "over the memory cap")
			os.Exit(3)
		}
	}
}

// hardInput is the code of a controller. Its function work can drop an error.
type hardInput struct {
	name, code string
	// overBudget says that the run must call work unknown. Otherwise it must find that error.
	overBudget bool
}

const dropsError = `
	if err := r.Create(ctx, &api.Gadget{}); err != nil {
		return nil
	}
	return nil
}
`

const work = "func (r *Reconciler) work(ctx context.Context, w *api.Widget) error {\n"

var hardInputs = []hardInput{
	{name: "3,000 branches that set fields", code: work + repeat(3000, `
	if w.Labels["k#"] == "v" {
		w.Status.Message = "#"
	}`) + dropsError},
	{name: "3,000 branches that call the API", code: work + repeat(3000, `
	if w.Labels["k#"] == "v" {
		if err := r.Update(ctx, w); err != nil {
			return err
		}
	}`) + dropsError},
	{name: "3,000 branches that set flags", overBudget: true, code: work + repeat(3000, `
	flag# := false
	if w.Labels["k#"] == "v" {
		flag# = true
	}`) + repeat(3000, `
	if flag# {
		w.Status.Message = "#"
	}`) + dropsError},
	{name: "400 flags that are all live at once", code: work + repeat(400, `
	flag# := w.Labels["k#"] == "v" && w.Spec.Paused`) + repeat(400, `
	if flag# {
		w.Status.Message = "#"
	}`) + dropsError},
	{name: "a ring of 2,000 mutually recursive functions", code: repeat(2000, `
func (r *Reconciler) step#(ctx context.Context, w *api.Widget) error {
	if w.Labels["k#"] == "v" {
		return r.Update(ctx, w)
	}
	return r.step@(ctx, w)
}`) + `
func (r *Reconciler) step2000(ctx context.Context, w *api.Widget) error { return r.step0(ctx, w) }
` + work + "if err := r.step0(ctx, w); err != nil { return err }" + dropsError},
	{name: "mutual recursion that doubles at each of 100 levels", code: repeat(100, `
func (r *Reconciler) step#(ctx context.Context, w *api.Widget) error {
	if err := r.Update(ctx, w); err != nil {
		return r.step@(ctx, w)
	}
	return r.step@(ctx, w)
}`) + `
func (r *Reconciler) step100(ctx context.Context, w *api.Widget) error { return r.step0(ctx, w) }
` + work + "if err := r.step0(ctx, w); err != nil { return err }" + dropsError},
	{name: "recursive generics", code: `
type Visitor[V Visitor[V]] interface{ Visit(context.Context, V) error }

type Tree[T any] struct {
	*Tree2[T]
	client.Client
	Value    T
	Children []*Tree[T]
}

type Tree2[T any] struct{ *Tree[T] }

type Loop[T any] func(Loop[T]) Loop[T]

type Pointer *Pointer

type Chain[T any] []Chain[T]

func (t *Tree[T]) Visit(ctx context.Context, other *Tree[T]) error {
	for _, child := range t.Children {
		if err := walk(ctx, child, other.Tree2.Tree); err != nil {
			return err
		}
	}
	return t.Update(ctx, &api.Gadget{})
}

func walk[V Visitor[V]](ctx context.Context, a, b V) error { return a.Visit(ctx, b) }

func spin[T any](loop Loop[T], p Pointer, chain Chain[T]) Loop[T] { return spin(loop(loop), *p, chain[0]) }

` + work + `
	tree := &Tree[` + strings.Repeat("*Tree[", 200) + "int" + strings.Repeat("]", 200) + `]{Client: r.Client}
	tree.Children, tree.Tree2 = append(tree.Children, tree), nil
	spin[int](nil, nil, nil)
	if err := walk(ctx, tree, tree); err != nil {
		return err
	}` + dropsError},
	{name: "a file of 50,000 lines", code: repeat(5000, `
func (r *Reconciler) step#(ctx context.Context, w *api.Widget) error {
	if w.Labels["k#"] != "v" {
		return nil
	}
	if err := r.Update(ctx, w); err != nil {
		return err
	}
	return nil
}
`) + work + repeat(5000, "if err := r.step#(ctx, w); err != nil { return err }\n") + dropsError},
}

// repeat writes text n times, with # for the count and @ for the next one.
func repeat(n int, text string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "@", fmt.Sprint(i+1)).Replace(text))
	}
	return all.String()
}

const controller = `package hard

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/src/api"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(r)
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, req.NamespacedName, &w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, r.work(ctx, &w)
}
`

// TestHardInput expects each run to end soon, and never to pass in silence.
func TestHardInput(t *testing.T) {
	if testing.Short() {
		t.Skip("loads the Kubernetes libraries")
	}
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector multiplies time and memory")
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("..", "..", "testdata"))); err != nil {
		t.Fatal(err)
	}
	if output, err := exec.Command("go", "-C", dir, "mod", "download").CombinedOutput(); err != nil {
		t.Fatalf("go mod download: %v\n%s", err, output)
	}
	t.Setenv(asCommand, "1")
	t.Setenv("RECONCILELINT_CACHE", t.TempDir())
	// The first run stores the libraries' types, so that the others time the analysis alone.
	lint(t, dir, work+dropsError)
	for _, input := range hardInputs {
		t.Run(input.name, func(t *testing.T) {
			output, spent := lint(t, dir, input.code)
			t.Logf("%.1f CPU seconds", spent.Seconds())
			if spent > cpuCap {
				t.Errorf("took more than %s", cpuCap)
			}
			want := "Create of the Gadget"
			if input.overBudget {
				want = "Reconciler.Reconcile is left out and treated as unknown: following it takes more than the memory budget"
			}
			if !strings.Contains(output, want) || strings.Contains(output, "internal error") {
				t.Errorf("want %q and no internal error in:\n%.2000s", want, output)
			}
		})
	}
}

func lint(t *testing.T, dir, code string) (output string, spent time.Duration) {
	if err := os.WriteFile(filepath.Join(dir, "src", "hard.go"), []byte(controller+code), 0o644); err != nil {
		t.Fatal(err)
	}
	// This only ends a hang. A busy machine can stretch a run to twenty times its processor time.
	ctx, cancel := context.WithTimeout(t.Context(), 45*cpuCap)
	defer cancel()
	command := exec.CommandContext(ctx, os.Args[0], "-C", dir, "-format", "line", "-fail-on", "never", "./src")
	printed, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%.2000s", err, printed)
	}
	return string(printed), command.ProcessState.UserTime() + command.ProcessState.SystemTime()
}
