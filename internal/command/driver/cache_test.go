package driver

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/command/cache"
	"github.com/reconcilelint/reconcilelint/internal/command/load"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
	"github.com/reconcilelint/reconcilelint/internal/testkit/testrules"
)

// module is a scratch module of packages p0, p1, ..., each of which may import those before it.
type module struct {
	*testing.T
	dir string
}

const packageCount = 6

func newModule(t *testing.T) module {
	m := module{t, t.TempDir()}
	m.write("go.mod", "module example.com/m\n\ngo 1.22\n\nrequire example.com/dep v1.0.0\n")
	m.write("vendor/modules.txt", "# example.com/dep v1.0.0\n## explicit; go 1.22\nexample.com/dep/inner\nexample.com/dep/outer\n")
	m.write(innerFile, inner(500))
	m.write("vendor/example.com/dep/outer/a.go", `package outer

import "example.com/dep/inner"

const Limit = inner.Limit

func Get() inner.T[int] { return inner.T[int]{} }
`)
	m.write("p0/a.go", "package p0\n\nimport \"example.com/dep/outer\"\n\nconst Limit = outer.Limit\n\nvar Get = outer.Get\n")
	for i := 1; i < packageCount; i++ {
		m.write(fmt.Sprintf("p%d/a.go", i), importing(i, i-1, 0, ""))
	}
	return m
}

const innerFile = "vendor/example.com/dep/inner/a.go"

// usesInner type-checks only if the stored types of outer and the source of inner meet in one package.
const usesInner = "import \"example.com/dep/inner\"\nvar _ inner.T[int] = Get()"

func inner(limit int) string {
	return fmt.Sprintf("package inner\n\nconst Limit = %d\n\ntype T[E any] struct{}\n\nfunc (T[E]) Bad() {}\n", limit)
}

func importing(own, imported, delta int, extra string) string {
	return fmt.Sprintf(`package p%d

import below "example.com/m/p%d"
%s
const Limit = below.Limit + %d

var Get = below.Get

func Doubtful() { Get().Bad(); Doubtful() }
`, own, imported, extra, delta)
}

func (m module) write(name, content string) {
	m.Helper()
	name = filepath.Join(m.dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(content), 0o666)); err != nil {
		m.Fatal(err)
	}
}

func (m module) list(tags string, patterns ...string) *load.Graph {
	m.Helper()
	graph, err := load.List(m.Context(), load.Request{Dir: m.dir, Tags: tags, Patterns: patterns})
	if err != nil {
		m.Fatal(err)
	}
	return graph
}

// lint returns the whole outcome as text, and the number of packages that had work to do.
func (m module) lint(graph *load.Graph, options Options) (string, int) {
	m.Helper()
	var worked atomic.Int64
	options.Progress = func(int, int) { worked.Add(1) }
	if options.Rules == nil {
		options.Rules = testrules.All
	}
	all, err := Run(m.Context(), graph, options)
	if err != nil {
		m.Fatal(err)
	}
	text, err := json.MarshalIndent(all, "", " ")
	if err != nil {
		m.Fatal(err)
	}
	return string(text), int(worked.Load())
}

func (m module) editAtRandom(random *rand.Rand) {
	own := 1 + random.IntN(packageCount-1)
	extras := []string{
		"", "", "\n\n\n",
		"import \"unicode/utf8\"\nvar _ = utf8.RuneError",
		"import \"container/list\"\nvar L list.List",
		"import \"cmp\"\nfunc Least[T cmp.Ordered](a, b T) bool { return cmp.Less(a, b) }",
		usesInner,
		"//lint:file-ignore bigconst known\n",
		"//lint:ignore badcall unused\n",
		"var Broken = nowhere",
	}
	switch name := fmt.Sprintf("p%d/b.go", own); random.IntN(8) {
	case 0:
		m.write(name, fmt.Sprintf("//go:build extra\n\npackage p%d\n\nvar _ = Limit + %d\n", own, random.IntN(9)))
	case 1:
		_ = os.Remove(filepath.Join(m.dir, name))
	case 2:
		m.write(innerFile, inner(random.IntN(600)))
	default:
		m.write(fmt.Sprintf("p%d/a.go", own), importing(own, random.IntN(own), random.IntN(600)-300, extras[random.IntN(len(extras))]))
	}
}

func damageAtRandom(t *testing.T, dir string, random *rand.Rand) {
	entries, _ := filepath.Glob(filepath.Join(dir, "*.entry"))
	for _, name := range entries {
		var err error
		switch random.IntN(8) {
		case 0:
			err = os.Remove(name)
		case 1:
			err = os.Truncate(name, random.Int64N(50))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func mostly(random *rand.Rand, usual, rare string) string {
	if random.IntN(5) == 0 {
		return rare
	}
	return usual
}

func TestCacheNeverChangesAnAnswer(t *testing.T) {
	m, cacheDir := newModule(t), t.TempDir()
	random, damage := rand.New(rand.NewPCG(1, 2)), rand.New(rand.NewPCG(3, 4))
	strict := testrules.All[0].Flags.Lookup("strict").Value
	t.Cleanup(func() { _ = strict.Set("false") })
	answers, saved := map[string]bool{}, 0
	for step := range 60 {
		m.editAtRandom(random)
		if step%4 == 3 {
			damageAtRandom(t, cacheDir, damage)
		}
		if err := strict.Set(mostly(random, "false", "true")); err != nil {
			t.Fatal(err)
		}
		options := Options{Rules: testrules.All}
		if random.IntN(5) == 0 {
			options.Rules = testrules.All[:1]
		}
		if step%5 == 2 {
			options.Endings = &query.EndingsQuestion{Line: &query.Line{File: filepath.Join(m.dir, "p3", "a.go"), Line: 1}}
		}
		graph := m.list(mostly(random, "", "extra"), mostly(random, "./...", fmt.Sprintf("./p%d", random.IntN(packageCount))))
		want, fullWork := m.lint(graph, options)
		options.Cache = cache.Open(cacheDir)
		for range 2 {
			got, work := m.lint(graph, options)
			if got != want {
				t.Fatalf("step %d: with the cache:\n%s\nwithout:\n%s", step, got, want)
			}
			saved += fullWork - work
		}
		answers[want] = true
	}
	if len(answers) < 40 || saved < 200 {
		t.Errorf("the test proves little: %d different answers, %d packages saved", len(answers), saved)
	}
}

func TestOnlyWhatChangedIsRedone(t *testing.T) {
	var analysed atomic.Int64
	counter := rule.New(&rule.Rule{Name: "counter", Check: func(*rule.Context) { analysed.Add(1) }})
	m, options := newModule(t), Options{Rules: []*analysis.Analyzer{counter}, Cache: cache.Open(t.TempDir())}
	expect := func(when string, wantAnalysed, wantLoaded int) {
		t.Helper()
		_, loaded := m.lint(m.list(""), options)
		if got := int(analysed.Swap(0)); got != wantAnalysed || loaded != wantLoaded {
			t.Errorf("%s: analysed %d packages of %d loaded, want %d of %d", when, got, loaded, wantAnalysed, wantLoaded)
		}
	}
	expect("at first", packageCount, packageCount+2)
	expect("with nothing changed", 0, 0)
	m.write("p4/a.go", importing(4, 3, 1, ""))
	expect("after an edit", 2, packageCount+1)
}

func TestResyncReachesTheModelPastTheCache(t *testing.T) {
	echo := rule.New(&rule.Rule{Name: "echo", Check: func(c *rule.Context) {
		period := c.Pass.ResultOf[model.Analyzer].(*model.Code).ResyncOf("")
		c.Report(report.Finding{At: source.At(c.Pass.Fset, c.Pass.Files[0].Package), Message: "every " + period.String()})
	}})
	m, options := newModule(t), Options{Rules: []*analysis.Analyzer{echo}, Cache: cache.Open(t.TempDir())}
	for _, period := range []time.Duration{3 * time.Minute, time.Hour, 0} {
		if err := model.Configure(model.Hints{Resync: period}); err != nil {
			t.Fatal(err)
		}
		if got, _ := m.lint(m.list(""), options); strings.Count(got, "every "+period.String()) != packageCount {
			t.Errorf("with a resync of %s:\n%s", period, got)
		}
	}
}

func TestStoredTypesMeetSource(t *testing.T) {
	m, options := newModule(t), Options{Cache: cache.Open(t.TempDir())}
	m.lint(m.list(""), options)
	m.write("p4/a.go", importing(4, 3, 0, usesInner))
	want, _ := m.lint(m.list(""), Options{})
	if got, _ := m.lint(m.list(""), options); got != want || !strings.Contains(got, `"Problems": null`) {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestFileEditedDuringARunIsNotStored(t *testing.T) {
	m, store := newModule(t), cache.Open(t.TempDir())
	graph := m.list("")
	want, _ := m.lint(graph, Options{})
	_, err := Run(t.Context(), graph, Options{Rules: testrules.All, Cache: store, Progress: func(done, _ int) {
		if done == 1 {
			m.write("p3/a.go", importing(3, 2, 77, ""))
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
	m.write("p3/a.go", importing(3, 2, 0, ""))
	if got, _ := m.lint(graph, Options{Cache: store}); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestOutcomeIsTheSameOnAnyNumberOfProcessors(t *testing.T) {
	m, random := newModule(t), rand.New(rand.NewPCG(5, 6))
	for range 10 {
		m.editAtRandom(random)
	}
	graph := m.list("")
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want, _ := m.lint(graph, Options{})
	for _, processors := range []int{2, 3, 16} {
		runtime.GOMAXPROCS(processors)
		if got, _ := m.lint(graph, Options{}); got != want {
			t.Errorf("on %d processors:\n%s\non one:\n%s", processors, got, want)
		}
	}
}

func TestCancellingDoesNotWaitForAPackage(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := Run(ctx, newModule(t).list(""), Options{Progress: func(int, int) {
		cancel()
		<-t.Context().Done()
	}})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestNewerLanguageIsSaidOnce(t *testing.T) {
	graph := newModule(t).list("")
	for _, pkg := range graph.Packages {
		pkg.Module.GoVersion = "go1.999"
	}
	if _, err := Run(t.Context(), graph, Options{}); err == nil || !strings.Contains(err.Error(), "needs go1.999, but reconcilelint was built with") {
		t.Errorf("got %v", err)
	}
}
