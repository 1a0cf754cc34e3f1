package driver

import (
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/analyzers"
	"github.com/reconcilelint/reconcilelint/internal/command/cache"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// operator is a scratch module with real controllers: two in one file, one in another, and a helper that two share.
type operator struct {
	module
	// choices picks the variant of each {{a|b|...}} in operatorFiles, by its place.
	choices map[[2]int]int
}

const operatorImports = `package shop

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/kit"
)

var _, _ = controllerutil.SetOwnerReference, kit.Save
`

const operatorController = `
{{|// A remark.|// Two\n// lines.}}
type NAME struct{ client.Client }

func (r *NAME) Setup(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Service{}).{{|\n}}Owns(&corev1.Pod{}).{{|Owns(&corev1.Secret{}).}}Complete(r)
}
{{|\n\n}}
func (r *NAME) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var own corev1.Service{{|\n}}
	if err := r.Get(ctx, req.NamespacedName, &own); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, req.NamespacedName, &corev1.Secret{}); client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	} else if err != nil {
		return ctrl.Result{}, nil
	}
	pod := new(corev1.Pod)
	if err := controllerutil.{{SetOwnerReference|SetControllerReference}}(&own, pod, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, {{save|kit.Save}}(ctx, r.Client, pod)
}
`

const operatorHelper = `
{{|// A\n// remark.}}
func NAME(ctx context.Context, c client.Client, object client.Object) error {
	if err := c.Patch(ctx, object, client.Merge); err != nil {
		return {{nil|err}}
	}
	return nil
}
`

var operatorFiles = [][2]string{
	{"shop/a.go", operatorImports + named(operatorHelper, "save") + named(operatorController, "Baker") + named(operatorController, "Grocer")},
	{"shop/b.go", operatorImports + named(operatorController, "Tailor")},
	{"kit/kit.go", "package kit\n\nimport (\n\"context\"\n\"sigs.k8s.io/controller-runtime/pkg/client\"\n)\n" + named(operatorHelper, "Save")},
}

func named(code, name string) string { return strings.ReplaceAll(code, "NAME", name) }

var variants = regexp.MustCompile(`(?s)\{\{.*?\}\}+`)

func newOperator(t *testing.T) operator {
	if testing.Short() {
		t.Skip("loads the Kubernetes libraries")
	}
	o := operator{module{t, t.TempDir()}, map[[2]int]int{}}
	for _, name := range []string{"go.mod", "go.sum"} {
		content, err := os.ReadFile(filepath.Join("..", "..", "..", "testdata", name))
		if err != nil {
			t.Fatal(err)
		}
		o.write(name, string(content))
	}
	o.save()
	return o
}

func (o operator) save() {
	for i, file := range operatorFiles {
		place := -1
		o.write(file[0], variants.ReplaceAllStringFunc(file[1], func(all string) string {
			place++
			options := strings.Split(strings.ReplaceAll(all[2:len(all)-2], `\n`, "\n"), "|")
			return options[o.choices[[2]int{i, place}]%len(options)]
		}))
	}
}

func (o operator) editAtRandom(random *rand.Rand) {
	for range 1 + random.IntN(2) {
		file := random.IntN(len(operatorFiles))
		o.choices[[2]int{file, random.IntN(len(variants.FindAllString(operatorFiles[file][1], -1)))}]++
	}
	o.save()
}

func TestCacheNeverChangesAFindingOrItsFix(t *testing.T) {
	o, random, stored := newOperator(t), rand.New(rand.NewPCG(5, 6)), cache.Open(t.TempDir())
	graph, answers, fixes := o.list(""), map[string]bool{}, map[string]bool{}
	for step := range 12 {
		options := Options{Rules: analyzers.All()}
		if step%4 == 3 {
			options.Endings = &query.EndingsQuestion{Line: &query.Line{File: filepath.Join(o.dir, "kit", "kit.go"), Line: 10, First: 9, Last: 14}}
		}
		want, _ := o.lint(graph, options)
		options.Cache = stored
		if got, _ := o.lint(graph, options); got != want {
			t.Fatalf("step %d: with the cache:\n%s\nwithout:\n%s", step, got, want)
		}
		answers[want] = true
		for _, title := range []string{"Match every owner", "Return the error", "Look again after a minute"} {
			fixes[title] = fixes[title] || step > 0 && strings.Contains(want, title)
		}
		o.editAtRandom(random)
	}
	if len(answers) < 10 || slices.Contains(slices.Collect(maps.Values(fixes)), false) {
		t.Errorf("the test proves little: %d different answers, the fixes %v", len(answers), fixes)
	}
}

type mapStore struct{ sync.Map }

func (s *mapStore) Get(name string) ([]byte, bool) {
	value, _ := s.Load(name)
	data, ok := value.([]byte)
	return data, ok
}

func (s *mapStore) Put(name string, value []byte) { s.Store(name, value) }

// passLog notes a name for each pass that is examined and not taken from its store.
type passLog struct {
	guard sync.Mutex
	names []string
}

func (l *passLog) options(t *testing.T, nameOf func(*model.Reconcile) string) Options {
	examiner := model.Examiner{Store: new(mapStore), Explains: func([]string) bool { return false }, Examine: func(pass *model.Reconcile) model.Answers {
		l.guard.Lock()
		defer l.guard.Unlock()
		l.names = append(l.names, nameOf(pass))
		return new(query.Reconcile)
	}}
	probe := rule.New(&rule.Rule{Name: "probe", Check: func(c *rule.Context) { model.Build(c.Pass, c.Pass.ResultOf[model.Analyzer].(*model.Code), examiner) }})
	return Options{Rules: []*analysis.Analyzer{probe}, Cache: cache.Open(t.TempDir())}
}

// take returns the names so far, sorted, and forgets them.
func (l *passLog) take() []string {
	names := slices.Sorted(slices.Values(l.names))
	l.names = nil
	return names
}

func TestOnlyAControllerWhoseCodeChangedIsRedone(t *testing.T) {
	var redone passLog
	o := newOperator(t)
	options := redone.options(t, func(pass *model.Reconcile) string { return strings.TrimSuffix(pass.Digest.Reconcile, ".Reconcile") })
	graph := o.list("")
	for _, step := range []struct {
		edit        string
		file, place int
		want        string
	}{
		{"nothing yet", 0, -1, "Baker Grocer Tailor"},
		{"a remark above two controllers", 0, 0, ""},
		{"the child's owner in Baker", 0, 7, "Baker"},
		{"Tailor's choice of helper", 1, 6, "Tailor"},
		{"the package's own helper", 0, 1, "Baker Grocer"},
		{"the imported helper", 2, 1, "Tailor"},
	} {
		o.choices[[2]int{step.file, step.place}]++
		o.save()
		o.lint(graph, options)
		if got := strings.Join(redone.take(), " "); got != step.want {
			t.Errorf("after editing %s: redid %q, want %q", step.edit, got, step.want)
		}
	}
}

func TestEachBuilderOfOneFunctionIsFollowedOnce(t *testing.T) {
	var followed passLog
	o := newOperator(t)
	o.write("shop/night.go", `package shop

import (
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
)

func (r *Baker) SetupNightShift(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).Named("night").For(&corev1.Service{}).Complete(r)
}
`)
	o.lint(o.list(""), followed.options(t, func(pass *model.Reconcile) string { return pass.Digest.ID }))
	if ids := followed.take(); len(ids) != 4 || len(slices.Compact(slices.Clone(ids))) != 4 {
		t.Errorf("followed %q, want four controllers once each", ids)
	}
}
