package analyzers_test

import (
	"cmp"
	"flag"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/analyzers"
	"github.com/reconcilelint/reconcilelint/internal/command/baseline"
	"github.com/reconcilelint/reconcilelint/internal/command/cache"
	"github.com/reconcilelint/reconcilelint/internal/command/driver"
	"github.com/reconcilelint/reconcilelint/internal/command/load"
	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/testkit/rewrite"
)

var (
	seed = flag.Uint64("seed", 1, "the seed of the rewrites")
	keep = flag.String("keep", "", "a folder in which to leave the rewritten fixtures")
)

// TestRewritesKeepFindings rewrites every fixture in each way, and expects each declaration to
// have as many findings of each rule as before, and a gate to take none of them for new.
func TestRewritesKeepFindings(t *testing.T) {
	if testing.Short() {
		t.Skip("loads the Kubernetes libraries")
	}
	l := &linter{cache: cache.Open(t.TempDir()), rules: rulesByFolder()}
	for _, module := range fixtureModules {
		dir, err := filepath.Abs(filepath.Join("..", "testdata", module))
		if err != nil {
			t.Fatal(err)
		}
		if output, err := exec.Command("go", "-C", dir, "mod", "download").CombinedOutput(); err != nil {
			t.Fatalf("go mod download: %v\n%s", err, output)
		}
		rewritten := l.rewriteAll(t, dir)
		before, earlier := l.findings(t, module, rewrite.Unchanged, rewritten[rewrite.Unchanged.Name])
		if len(before) == 0 {
			t.Fatalf("the fixtures of %s have no findings", dir)
		}
		for _, how := range rewrite.All {
			t.Run(filepath.Join(module, how.Name), func(t *testing.T) {
				files := rewritten[how.Name]
				if !slices.ContainsFunc(files, func(file rewrite.File) bool { return file.Changes > 0 }) {
					t.Fatal("nothing was rewritten")
				}
				after, run := l.findings(t, module, how, files)
				compare(t, how, before, after)
				baseline.SubtractRun(run, earlier)
				for _, finding := range run.Findings {
					t.Errorf("%s: taken for new: %s", finding.At, finding.Message)
				}
			})
		}
	}
}

// place is a rule and a declaration of the original fixtures.
type place struct{ origin, rule string }

func compare(t *testing.T, how rewrite.Rewrite, before, after map[place][]string) {
	all := maps.Clone(before)
	maps.Copy(all, after)
	for _, at := range slices.SortedFunc(maps.Keys(all), func(a, b place) int { return cmp.Compare(a.origin+a.rule, b.origin+b.rule) }) {
		had, has := len(before[at]), len(after[at])
		if has != had && (!how.Merges || has == 0 || has > had) {
			t.Errorf("%s: %d findings of %s became %d (see the code with -keep)\n%s", at.origin, had, at.rule, has, strings.Join(all[at], "\n"))
		}
	}
}

// linter runs the command's driver, which reads the libraries once for all the rewrites.
type linter struct {
	cache *cache.Cache
	rules []*analysis.Analyzer
}

func (l *linter) run(t *testing.T, dir, pattern string, rules ...*analysis.Analyzer) *outcome.Run {
	graph, err := load.List(t.Context(), load.Request{Dir: dir, Patterns: []string{pattern}})
	if err != nil {
		t.Fatal(err)
	}
	run, err := driver.Run(t.Context(), graph, driver.Options{Rules: rules, Cache: l.cache})
	if err != nil {
		t.Fatal(err)
	}
	for _, problem := range run.Problems {
		t.Errorf("%s: %s", problem.Package, problem.Message)
	}
	return run
}

// rewriteAll returns the files of a module, named from its root, under each rewrite.
func (l *linter) rewriteAll(t *testing.T, dir string) map[string][]rewrite.File {
	var guard sync.Mutex
	rewritten := map[string][]rewrite.File{}
	l.run(t, dir, "./src/...", rule.New(&rule.Rule{Name: "rewrite", Check: func(c *rule.Context) {
		guard.Lock()
		defer guard.Unlock()
		for _, how := range append([]rewrite.Rewrite{rewrite.Unchanged}, rewrite.All...) {
			files, err := how.Apply(c.Pass, *seed)
			if err != nil {
				t.Error(err)
			}
			for _, file := range files {
				file.Name = strings.TrimPrefix(file.Name, dir)
				rewritten[how.Name] = append(rewritten[how.Name], file)
			}
		}
	}}))
	return rewritten
}

// findings lints a copy of the fixtures that has the given files, and returns the messages.
func (l *linter) findings(t *testing.T, module string, how rewrite.Rewrite, files []rewrite.File) (map[place][]string, *outcome.Run) {
	root := filepath.Join(cmp.Or(*keep, t.TempDir()), module, how.Name)
	if err := os.CopyFS(root, os.DirFS(filepath.Join("..", "testdata"))); err != nil {
		t.Fatal(err)
	}
	dir, err := filepath.EvalSymlinks(filepath.Join(root, module))
	if err != nil {
		t.Fatal(err)
	}
	origins := map[string][]string{}
	for _, file := range files {
		name := filepath.Join(dir, file.Name)
		origins[name] = file.Origins
		if err := cmp.Or(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(file.Text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	messages, run := map[place][]string{}, l.run(t, dir, *pattern, l.rules...)
	for _, finding := range run.Findings {
		at := place{origins[finding.At.File][finding.At.Line-1], finding.Rule}
		messages[at] = append(messages[at], finding.Message)
	}
	return messages, run
}

// rulesByFolder returns the rules, each confined to the fixtures that TestFixtures gives it.
func rulesByFolder() []*analysis.Analyzer {
	var rules []*analysis.Analyzer
	for _, analyzer := range analyzers.All() {
		original := rule.Of(analyzer)
		confined := &rule.Rule{Name: original.Name, Forms: original.Forms, Check: func(c *rule.Context) {
			folders := strings.Split(c.Path(), "/")
			isNamed := func(a *analysis.Analyzer) bool { return slices.Contains(folders, a.Name) }
			if !isNamed(analyzer) && slices.ContainsFunc(analyzers.All(), isNamed) {
				return
			}
			c.Strict = slices.Contains(folders, "strict")
			original.Check(c)
		}}
		rules = append(rules, confined.Analyzer(rule.Settings{On: original.FormNames(), Strict: true}))
	}
	return rules
}
