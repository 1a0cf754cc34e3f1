package query_test

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/query"
)

// sourceOf returns the lines of the top-level function that starts at a place.
func sourceOf(t *testing.T, start query.Position) []string {
	t.Helper()
	content, err := os.ReadFile(start.File)
	if err != nil {
		t.Error(err)
		return nil
	}
	lines := strings.Split(string(content), "\n")[start.Line-1:]
	return lines[:slices.Index(lines, "}")+1]
}

func verdictsOf(endings []digest.Ending) (verdicts []verdict) {
	for _, ending := range endings {
		verdicts = append(verdicts, verdict{ending.Wakes, ending.Reason})
	}
	return verdicts
}

func TestEndings(t *testing.T) {
	got := askExplained(t, new(query.EndingsQuestion), func(_ *query.Package, r *query.Reconcile) []verdict {
		return verdictsOf(r.Endings)
	}, "forgottenerror/wakers", "awaitchange/whose", "droppedresult/covered")

	// Each row is the weakest of a controller's endings.
	eachCase(t, got, map[string]verdict{
		"wakers.Returns":    {query.Yes, "the pass returns an error"},
		"wakers.Counts":     {query.Yes, "changes something that a watch admits"},
		"wakers.Stamps":     {query.Yes, "changes something that a watch admits"},
		"wakers.MakesChild": {query.Yes, "changes something that a watch admits"},
		"wakers.Ticks":      {query.Yes, "a ticker brings the key back every 30s"},
		"wakers.DefersKey":  {query.Unknown, "is out of view"},
		"wakers.Silent":     {query.No, "Launch fails, the pass ends with no retry"},
		"wakers.Notes":      {query.No, "buys one more pass"},
		"whose.Child":       {query.Yes, "watch"},
		"whose.Named":       {query.No, "when the pass waits while the Secret is missing"},
		"covered.Sooner":    {query.Yes, "asks for another after a delay"},
		"covered.Later":     {query.No, "when awaitReady asks for a requeue that is not passed on"},
	}, func(t *testing.T, got []verdict, want verdict) {
		isWeaker := func(v verdict) bool { return v.truth < want.truth }
		if slices.ContainsFunc(got, isWeaker) || !slices.ContainsFunc(got, func(v verdict) bool { return v.meets(want) }) {
			t.Errorf("got %v, want %v and none weaker", got, want)
		}
	})
}

func TestEndingsAfter(t *testing.T) {
	const launch, lastReturn = "r.cloud.Launch(", "\treturn ctrl.Result{}, nil"
	// The lines are those of Silent, whose pass logs a failed launch and stops.
	dropped, done := verdict{query.No, "the pass ends with no retry"}, verdict{query.Yes, "no work is left"}
	table := map[string]struct {
		code string
		want []verdict
	}{
		"the call":            {launch, []verdict{dropped, done}},
		"the return after it": {lastReturn, []verdict{done}},
	}
	const fixture = "forgottenerror/wakers"
	start := askControllers(t, func(_ *query.Package, r *query.Reconcile) query.Position { return r.Controller.At }, fixture)["wakers.Silent"]
	lines := sourceOf(t, start)
	for name, row := range table {
		t.Run(name, func(t *testing.T) {
			line := &query.Line{File: start.File, First: start.Line, Last: start.Line + len(lines) - 1}
			for i, text := range lines {
				if strings.Contains(text, row.code) {
					line.Line = start.Line + i
				}
			}
			got := askExplained(t, &query.EndingsQuestion{Line: line}, func(_ *query.Package, r *query.Reconcile) []verdict { return verdictsOf(r.Endings) }, fixture)
			checkVerdicts(t, got["wakers.Silent"], row.want)
		})
	}
}

func TestEndingsAfterReturnLeaveOutNextBlock(t *testing.T) {
	const fixture, controller = "awaitchange/skipped", "skipped.RemovesOwned"
	start := askControllers(t, func(_ *query.Package, r *query.Reconcile) query.Position { return r.Controller.At }, fixture)[controller]
	lines := sourceOf(t, start)
	line := &query.Line{File: start.File, First: start.Line, Last: start.Line + len(lines) - 1}
	line.Line = start.Line + slices.Index(lines, "\t\treturn ctrl.Result{}, err")
	endings := askExplained(t, &query.EndingsQuestion{Line: line}, func(_ *query.Package, r *query.Reconcile) []digest.Ending { return r.Endings }, fixture)[controller]
	if len(endings) == 0 || slices.ContainsFunc(endings, func(ending digest.Ending) bool { return ending.At.Line != line.Line }) {
		t.Errorf("got %v, want endings on line %d alone", endings, line.Line)
	}
}

func TestEndingsNameThePollOfARun(t *testing.T) {
	got := askExplained(t, new(query.EndingsQuestion), func(_ *query.Package, r *query.Reconcile) bool {
		return slices.ContainsFunc(r.Endings, func(ending digest.Ending) bool { return ending.Polls.Name() == "Job" })
	}, "deadwatch/running")
	want := map[string]bool{"running.ByCount": true, "running.ByCondition": true, "running.AfterFailure": false}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
