package query_test

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// verdict is an answer with its reasons. In a table, why is a telling part of them.
type verdict struct {
	truth query.Truth
	why   string
}

func verdictOf(answer query.Answer) verdict {
	var reasons []string
	for _, step := range answer.Why {
		reasons = append(reasons, step.Message)
	}
	return verdict{answer.Truth, strings.Join(reasons, "; ")}
}

func (v verdict) String() string { return fmt.Sprintf("%s (%s)", v.truth, v.why) }

func (v verdict) meets(want verdict) bool {
	return v.truth == want.truth && strings.Contains(v.why, want.why)
}

// askControllers puts a question to each controller of some fixtures, and returns the answers by "package.Type".
func askControllers[T any](t *testing.T, ask func(*query.Package, *query.Reconcile) T, fixtures ...string) map[string]T {
	t.Helper()
	return askExplained(t, nil, ask, fixtures...)
}

// askExplained is askControllers for a run that also asks about endings.
func askExplained[T any](t *testing.T, endings *query.EndingsQuestion, ask func(*query.Package, *query.Reconcile) T, fixtures ...string) map[string]T {
	t.Helper()
	if testing.Short() {
		t.Skip("loads the Kubernetes libraries")
	}
	var guard sync.Mutex
	answers := map[string]T{}
	runProbe(t, rule.New(&rule.Rule{
		Name: "probe", Doc: "# probe\n\nIt notes answers.\n", Forms: []rule.Form{{Name: "any"}},
		Check: rule.EachReconcile(func(c *rule.Context, r *query.Reconcile) {
			guard.Lock()
			defer guard.Unlock()
			answers[path.Base(c.Path())+"."+receiverAt(c.Pass, r.Controller.At)] = ask(c.Package, r)
		}),
	}), endings, fixtures)
	return answers
}

// receiverAt names the type of the method that starts on a line.
func receiverAt(pass *analysis.Pass, at query.Position) string {
	for _, file := range pass.Files {
		for _, decl := range file.Decls {
			start := pass.Fset.Position(decl.Pos())
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv != nil && start.Filename == at.File && start.Line == at.Line {
				return strings.TrimPrefix(types.ExprString(fn.Recv.List[0].Type), "*")
			}
		}
	}
	return at.String()
}

// eachCase runs a subtest for each row of a table, with the answer of the controller that it names.
func eachCase[Got, Want any](t *testing.T, answers map[string]Got, table map[string]Want, check func(*testing.T, Got, Want)) {
	t.Helper()
	for _, name := range slices.Sorted(maps.Keys(table)) {
		t.Run(name, func(t *testing.T) {
			got, ok := answers[name]
			if !ok {
				t.Fatalf("no such controller among %v", slices.Sorted(maps.Keys(answers)))
			}
			check(t, got, table[name])
		})
	}
}

// checkVerdicts wants each answer to meet some verdict, and each verdict to be met.
func checkVerdicts(t *testing.T, got, want []verdict) {
	t.Helper()
	isUnwanted := func(g verdict) bool { return !slices.ContainsFunc(want, g.meets) }
	isUnmet := func(w verdict) bool { return !slices.ContainsFunc(got, func(g verdict) bool { return g.meets(w) }) }
	if slices.ContainsFunc(got, isUnwanted) || slices.ContainsFunc(want, isUnmet) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFailures(t *testing.T) {
	type answers struct{ wakes, isLost []verdict }
	got := askControllers(t, func(_ *query.Package, r *query.Reconcile) (a answers) {
		for _, failure := range r.Failures {
			a.wakes = append(a.wakes, verdictOf(failure.Wakes))
			a.isLost = append(a.isLost, verdictOf(failure.IsLost))
		}
		return a
	}, "forgottenerror/wakers", "forgottenerror/periods", "forgottenerror/optionalresync", "finalizerleak/lookup")

	noRetry := []verdict{{query.No, "the pass ends with no retry"}}
	t.Run("Wakes", func(t *testing.T) {
		eachCase(t, got, map[string][]verdict{
			// A failure that the pass plainly answers is not listed. TestEndings has the reasons.
			"wakers.Returns":    nil,
			"wakers.Counts":     nil,
			"wakers.Stamps":     nil,
			"wakers.MakesChild": nil,

			"wakers.Silent":         noRetry,
			"wakers.CountsFiltered": noRetry,
			"wakers.Notes":          noRetry,
			"wakers.CarriesOn":      noRetry,
			"wakers.Worded":         noRetry,
			"wakers.SkipsItem":      noRetry,
			"wakers.DefersNothing":  noRetry,

			"wakers.DefersKey": {{query.Unknown, "is out of view and may bring the key back"}},
			"wakers.Parses":    {{query.Unknown, "a result that was not followed"}},
			"wakers.ReadsBack": {{query.Unknown, "what the pass has just set may decide it"}},
			"wakers.Listens":   {{query.Unknown, "may send the key at any time"}},
			"wakers.Escapes":   {{query.Unknown, "which may add watches"}},
			// Its loop returns the error of the context, and not its last failure.
			"wakers.Loops": {{query.Unknown, "the error returned here comes from code that was not followed"}},

			// A synced cache has no transient failure.
			"wakers.ReadsWatched":   nil,
			"wakers.ReadsOwnClient": nil,

			"wakers.Ticks":       {{query.Yes, "a ticker brings the key back every 30s"}},
			"periods.Listed":     {{query.Yes, "a resync brings the key back every 2m0s"}},
			"periods.Swept":      {{query.Yes, "a ticker brings the key back every 1m0s"}},
			"periods.Configured": {{query.Unknown, "the resync period is set"}},
			"periods.Long":       {{query.No, "the resync comes only every 12h0m0s"}},
			"periods.Filtered":   {{query.No, "the resync does not get through the watch"}},
			"periods.OptsOut":    noRetry,
			"periods.SweptDaily": {{query.No, "the ticker comes only every 24h0m0s"}},

			// A period that is only set at run time would make it unknown.
			"optionalresync.Launcher": noRetry,
		}, func(t *testing.T, got answers, want []verdict) { checkVerdicts(t, got.wakes, want) })
	})

	lost := []verdict{{query.Yes, "the pass ends with no retry"}}
	t.Run("IsLost", func(t *testing.T) {
		eachCase(t, got, map[string][]verdict{
			"wakers.Silent":               lost,
			"wakers.ReadsUncached":        lost,
			"wakers.ReadsUntyped":         lost,
			"wakers.ReadsUnwatched":       lost,
			"wakers.ReadsMetadataWatched": lost,
			"wakers.ReadsAnyKind":         {{query.Unknown, "may read only from a cache that has synced"}},
			"wakers.DefersKey":            {{query.Unknown, "is out of view"}},
			"periods.Configured":          {{query.Unknown, "the resync period is set"}},
			"periods.Listed":              {{query.No, "every 2m0s"}},
			"periods.Long":                {{query.Yes, "only every 12h0m0s"}},
			"lookup.Skips":                {{query.Yes, "the finalizer is removed all the same"}},
		}, func(t *testing.T, got answers, want []verdict) { checkVerdicts(t, got.isLost, want) })
	})
}

func TestWaits(t *testing.T) {
	got := askControllers(t, func(_ *query.Package, r *query.Reconcile) (wakes []verdict) {
		for _, wait := range r.Waits {
			v := verdictOf(wait.Wakes)
			wakes = append(wakes, verdict{v.truth, wait.Description() + ": " + v.why})
		}
		return wakes
	}, "awaitchange/whose")
	eachCase(t, got, map[string][]verdict{
		"whose.Named":           {{query.No, "while the Secret is missing"}},
		"whose.TargetNamespace": {{query.No, "while the Namespace is missing"}},
		"whose.Paused":          {{query.No, "on the Gadget's"}},
		"whose.Throttled":       {{query.No, "until a time that has not come yet"}},
		// A wait that a watch certainly ends is not listed, and the object's own namespace is not awaited.
		"whose.Child":        nil,
		"whose.OwnNamespace": nil,
	}, checkVerdicts)
}

func TestRequests(t *testing.T) {
	got := askControllers(t, func(_ *query.Package, r *query.Reconcile) (wakes []verdict) {
		for _, request := range r.Requests {
			wakes = append(wakes, verdictOf(request.Wakes))
		}
		return wakes
	}, "droppedresult/covered")
	eachCase(t, got, map[string][]verdict{
		"covered.Ends":         {{query.No, "the pass ends with no retry"}},
		"covered.Sooner":       {{query.Yes, "asks for another after a delay"}},
		"covered.Later":        {{query.No, "the next pass comes only after 1h0m0s"}},
		"covered.Fails":        {{query.Yes, "the pass returns an error"}},
		"covered.SavesSecret":  nil,
		"covered.SavesService": {{query.No, "the pass ends with no retry"}},
	}, checkVerdicts)
}

func TestBudget(t *testing.T) {
	type budget struct {
		tries   int
		lasts   time.Duration
		isSpent verdict
	}
	got := askControllers(t, func(_ *query.Package, r *query.Reconcile) budget {
		b := r.Budget
		if b == nil {
			return budget{}
		}
		return budget{b.Tries, b.Lasts, verdictOf(b.IsSpentForGood)}
	}, "retrybudget/periods")
	const byDefault = (5 + 10 + 20 + 40) * time.Millisecond
	eachCase(t, got, map[string]budget{
		"periods.Hourly":          {4, byDefault, verdict{query.Yes, "the resync comes only every 1h0m0s"}},
		"periods.Custom":          {4, byDefault, verdict{query.No, "a resync brings the key back every 1m0s"}},
		"periods.CustomForOthers": {4, byDefault, verdict{query.Yes, "no retry"}},
		"periods.Patient":         {4, (1 + 2 + 4 + 8) * time.Minute, verdict{query.Yes, "no retry"}},
		"periods.Combined":        {4, 2*time.Second + 2*10*time.Minute, verdict{query.Yes, "no retry"}},
	}, func(t *testing.T, got, want budget) {
		if got.tries != want.tries || got.lasts != want.lasts {
			t.Errorf("got %d tries in %s, want %d in %s", got.tries, got.lasts, want.tries, want.lasts)
		}
		if !got.isSpent.meets(want.isSpent) {
			t.Errorf("spent for good: got %v, want %v", got.isSpent, want.isSpent)
		}
	})
}
