package main

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestNewFindings(t *testing.T) {
	old := finding{Rule: "awaitchange", Form: "missing", Function: "Reconcile", Message: "waits", Fingerprint: "a"}
	edited, copied, other := old, old, old
	edited.Fingerprint, copied.Fingerprint = "b", "c"
	other.Fingerprint, other.Rule = "d", "forgottenerror"
	reformed := old
	reformed.Form = "status"
	shared := old
	shared.Related = []step{{"this affects the controller of the Widget"}, {"this affects the controller of the Gadget"}}
	for name, test := range map[string]struct{ after, want []finding }{
		"the same":             {[]finding{old}, nil},
		"its statement edited": {[]finding{edited}, nil},
		"a second of its like": {[]finding{edited, copied}, []finding{copied}},
		"another in its place": {[]finding{other}, []finding{other}},
		"a second controller":  {[]finding{shared}, []finding{shared}},
		"another form":         {[]finding{reformed}, []finding{reformed}},
		"an unused directive":  {[]finding{old, {Rule: "directive", Fingerprint: "e"}}, nil},
	} {
		if got := newFindings([]finding{old}, test.after); !reflect.DeepEqual(append([]finding(nil), got...), test.want) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}

func TestSilenceExplainsNothing(t *testing.T) {
	woken := ending{Wakes: yes, Reason: "the watch on Jobs admits the change"}
	failed := ending{Wakes: yes, Reason: "the pass returns an error, which controller-runtime retries"}
	for name, test := range map[string]struct {
		endings []ending
		want    bool
	}{
		"woken":           {[]ending{failed, woken}, true},
		"no ending":       {nil, false},
		"only a failure":  {[]ending{failed}, false},
		"no work is seen": {[]ending{woken, {Wakes: yes, Reason: "no work is left"}}, false},
		"unknown":         {[]ending{woken, {Wakes: "unknown"}}, false},
	} {
		if got := areWoken(test.endings, func(e ending) bool { return !e.isRetriedError() }); got != test.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestLostWatchNeedsShortPeriod(t *testing.T) {
	before := []controller{{Name: "a", Watches: []watch{{Role: "owns", Kind: "Job"}}}}
	withPeriod := func(every, reaches string) []controller {
		return []controller{{Name: "a", Periods: []period{{"resync", every, reaches}}}}
	}
	for name, test := range map[string]struct {
		after []controller
		want  bool
	}{
		"short":        {withPeriod("1m0s", yes), true},
		"long":         {withPeriod("10h0m0s", yes), false},
		"filtered out": {withPeriod("1m0s", "no"), false},
		"unseen":       {before, false},
		"gone":         {nil, false},
	} {
		got := compareMaps(before, test.after, func(before, after controller) []string { return excuseLostWatch(place{}, before, after) })
		if got.isHarmless != test.want || len(got.said) == 0 {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestOnlyANeedlessWatchGoesForNothing(t *testing.T) {
	idle := watch{place: place{"a.go", 1}, Role: "owns", Kind: "Pod", Idle: true}
	busy := watch{place: place{"a.go", 2}, Role: "owns", Kind: "Job"}
	redundant := watch{place: place{"a.go", 3}, Role: "owns", Kind: "Job", CoveredBy: busy.place}
	before := controller{Watches: []watch{idle, busy, redundant}}
	for removed, want := range map[place]int{idle.place: 1, busy.place: 0, redundant.place: 1} {
		if got := excuseLostWatch(removed, before, controller{}); len(got) != want {
			t.Errorf("without the watch at %s: got %q", removed, got)
		}
	}
}

func TestSettledWatch(t *testing.T) {
	at := place{File: "a.go", Line: 3}
	for name, test := range map[string]struct {
		admits map[string]string
		want   bool
	}{
		"only the spec":        {map[string]string{"spec": yes, "status": "no", "finalizers": "no"}, true},
		"the filter is unseen": {map[string]string{"spec": yes, "status": yes, "finalizers": yes}, false},
		"undecided":            {map[string]string{"spec": "unknown", "status": "no", "finalizers": "no"}, false},
	} {
		if got := isSettled(span{at, at.Line}, []controller{{Watches: []watch{{place: at, Admits: test.admits}}}}); got != test.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestVerdictsAndTable(t *testing.T) {
	p := project{Set: heldOut}
	p.Repo = repo
	var results []result
	for _, row := range [][2]string{{"found", "harmless"}, {"explained", "harmless"}, {"explained", "bug"}, {"survived", "harmless"}, {"survived", "bug"}} {
		r := result{project: p, kind: removeWatch, fate: fate(row[0])}
		r.apply(verdict{Verdict: row[1]})
		results = append(results, r)
	}
	var out strings.Builder
	printScores(&out, []project{p}, []*kind{removeWatch, plainUpdate}, results)
	for _, want := range []string{repo + " 2/5 -", "held-out mutants", "remove-watch 5 1 1 1 2 40.0% 50.0%", "plain-update 0 0 0 0 0 - -"} {
		if !strings.Contains(strings.Join(strings.Fields(out.String()), " "), want) {
			t.Errorf("the tables lack %q:\n%s", want, &out)
		}
	}
}

func TestBadFlags(t *testing.T) {
	for args, want := range map[string]string{"-kind swallow": "swallow-error", "-set fresh": heldOut, "-id a/b:plain-update": "FILE:LINE", "-n -1": "negative"} {
		if _, err := parseFlags(strings.Fields("-count " + args)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", args, err)
		}
	}
}

func TestManifestsAreValid(t *testing.T) {
	projects, verdicts, err := readManifests(options{data: "../../test/corpus", sets: []string{tuned, heldOut}, repos: []string{""}})
	must(t, err)
	for _, v := range verdicts {
		if !slices.ContainsFunc(projects, func(p project) bool { return strings.HasPrefix(v.ID, p.Repo+":") && v.Commit == p.Commit }) {
			t.Errorf("the verdict on %s is of no project's commit", v.ID)
		}
	}
}

func TestPollExcusesOnlyItsKind(t *testing.T) {
	c := controller{Endings: []ending{{Wakes: yes, Polls: "Job"}}}
	if len(c.pollsOf([]watch{{Kind: "Job"}})) == 0 || len(c.pollsOf([]watch{{Kind: "Job"}, {Kind: "Pod"}})) > 0 {
		t.Error("a poll of Jobs should excuse a filter on Jobs, and none on Pods")
	}
}
