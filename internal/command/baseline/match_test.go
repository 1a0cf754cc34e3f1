package baseline

import (
	"cmp"
	"slices"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
)

// found is a finding in brief. It has the rule forgottenerror unless it names another.
type found struct {
	rule, function, subject, message string
	site                             outcome.Site
	status                           outcome.Status
	isNew                            bool
}

func at(near string) outcome.Site { return outcome.Site{Near: near} }

var tracesEntry = outcome.Site{Near: "11223344", Traced: []outcome.Spot{{Package: "p", Function: "f", Near: "aabbccdd"}}}

const (
	dropped  = "the error of the Update of the Secret is dropped, so nothing retries the Widget"
	reworded = "a failed Update of the Secret is lost, and the Widget waits"
	another  = "a failed Update of the ConfigMap is lost, and the Widget waits"
)

var (
	first  = entry{Rule: "forgottenerror", Near: "aabbccdd", Message: dropped}
	second = entry{Rule: "forgottenerror", Form: "stops", Code: "c0de", Calls: []string{"Update"}, Near: "aabbccdd", Message: dropped}
	helper = entry{Rule: "forgottenerror", Near: "aabbccdd", Message: "the error of notify is dropped"}
	cached = entry{Rule: "unlabeledwatch", Near: "aabbccdd", Message: "the manager caches every Secret in the cluster; set Cache.ByObject"}
)

var matchCases = map[string]struct {
	entry   entry
	found   []found
	isStale bool
}{
	"other surroundings":        {entry: first, found: []found{{message: dropped, site: at("11223344")}}},
	"a second one before":       {entry: first, found: []found{{message: dropped, site: at("11223344"), isNew: true}, {message: dropped, site: at("aa000000")}}},
	"an exact copy":             {entry: first, found: []found{{message: dropped, site: at("aabbccdd")}, {message: dropped, site: at("aabbccdd"), isNew: true}}},
	"in another function":       {entry: first, found: []found{{function: "g", message: dropped, site: at("aabbccdd"), isNew: true}}, isStale: true},
	"wholly reworded":           {entry: first, found: []found{{message: "other words", site: at("aabbccdd")}}},
	"reworded and edited":       {entry: first, found: []found{{message: reworded, site: at("11223344")}}},
	"place before wording":      {entry: first, found: []found{{message: dropped, site: at("11223344"), isNew: true}, {message: reworded, site: at("aabbccdd")}}},
	"a more specific rule":      {entry: first, found: []found{{rule: "finalizerleak", message: "other words", site: at("aabbccdd")}}},
	"its own rule first":        {entry: first, found: []found{{rule: "awaitchange", site: at("aabbccdd"), isNew: true}, {site: at("aabbccdd")}}},
	"an unrelated rule":         {entry: first, found: []found{{rule: "hotloop", message: dropped, site: at("aabbccdd"), isNew: true}}, isStale: true},
	"moved along its trace":     {entry: first, found: []found{{rule: "retrybudget", site: tracesEntry}}},
	"a wait in its caller":      {entry: first, found: []found{{rule: "awaitchange", function: "g", site: tracesEntry}}},
	"dropped by its caller now": {entry: first, found: []found{{function: "g", site: tracesEntry, isNew: true}}, isStale: true},
	"mended, and a new one":     {entry: first, found: []found{{message: another, site: at("aa223344"), isNew: true}}, isStale: true},
	"another helper": {entry: helper, isStale: true, found: []found{
		{message: "a failed archive is lost", site: outcome.Site{Near: "aa223344", AllCalls: []string{"archive"}}, isNew: true},
	}},
	"its form is off":  {entry: first, found: []found{{site: at("aabbccdd"), status: outcome.Off}, {message: dropped, site: at("11223344"), isNew: true}}},
	"withdrawn":        {entry: first, found: []found{{site: at("aabbccdd"), status: outcome.Withdrawn}}},
	"undecided":        {entry: first, found: []found{{site: at("aabbccdd"), status: outcome.Undecided}}},
	"suppressed since": {entry: first, found: []found{{site: at("aabbccdd"), status: outcome.Suppressed}}, isStale: true},
	"one kind of two": {entry: cached, found: []found{
		{rule: "unlabeledwatch", subject: "k8s.io/api/core/v1.ConfigMap", site: at("aabbccdd"), isNew: true},
		{rule: "unlabeledwatch", subject: "k8s.io/api/core/v1.Secret", site: at("aabbccdd")},
	}},
	"a kind in the plural": {
		entry: entry{Rule: "unlabeledwatch", Near: "aabbccdd", Message: "watches the Jobs that it owns"},
		found: []found{{rule: "unlabeledwatch", subject: "Job", message: "is handed all Jobs", site: at("aabbccdd")}},
	},
	"another kind": {entry: cached, isStale: true, found: []found{{rule: "unlabeledwatch", subject: "SecretStore", site: at("aabbccdd"), isNew: true}}},

	"the same code":      {entry: second, found: []found{{message: "other words", site: outcome.Site{Code: "c0de"}}}},
	"a renamed variable": {entry: second, found: []found{{message: reworded, site: outcome.Site{Code: "0000", Calls: []string{"Update"}}}}},
	"the same words for other code": {entry: second, isStale: true, found: []found{
		{message: dropped, site: outcome.Site{Code: "0000", Calls: []string{"save"}}, isNew: true},
	}},
	"another subject": {entry: second, isStale: true, found: []found{{subject: "Job", message: dropped, site: outcome.Site{Code: "c0de"}, isNew: true}}},
}

var everyRule = Search{Rules: []string{"forgottenerror", "finalizerleak", "awaitchange", "retrybudget", "unlabeledwatch"}}

func TestSubtract(t *testing.T) {
	for name, test := range matchCases {
		test.entry.Package, test.entry.Function = "p", "f"
		run := new(outcome.Run)
		var want, got []int
		for i, f := range test.found {
			finding := outcome.Finding{
				Package: "p", Function: cmp.Or(f.function, "f"), Rule: cmp.Or(f.rule, "forgottenerror"), Form: "any",
				Subject: f.subject, Message: f.message, Site: f.site, Status: f.status,
			}
			finding.At.Line = i
			if run.Findings = append(run.Findings, finding); f.isNew {
				want = append(want, i)
			}
		}
		(&Baseline{Findings: []entry{test.entry}}).Subtract(run, Scope{Searches: []Search{{Rules: everyRule.Rules, Linted: []string{"p"}}}})
		for _, finding := range run.Findings {
			got = append(got, finding.At.Line)
		}
		if isStale := len(run.Stale) > 0; !slices.Equal(got, want) || isStale != test.isStale {
			t.Errorf("%s: reported %v, want %v; stale is %t", name, got, want, isStale)
		}
	}
}

func TestAVersion1EntryExcusesEachKindThatItLists(t *testing.T) {
	const ending = " that nothing watches, and a finished pass sets no timer"
	b, err := parse([]byte(`{"version": 1, "findings": [{"package": "p", "function": "f", "rule": "unwatchedchild", "near": "aabbccdd",
		"message": "the Widget controls Secrets, Ingresses and NetworkPolicies` + ending + `"}]}`))
	if err != nil {
		t.Fatal(err)
	}
	run := new(outcome.Run)
	for kind, plural := range map[string]string{"Service": "Services", "Secret": "Secrets", "Ingress": "Ingresses", "NetworkPolicy": "NetworkPolicies"} {
		run.Findings = append(run.Findings, outcome.Finding{
			Package: "p", Function: "f", Rule: "unwatchedchild", Form: "unwatched", Subject: kind, Site: at("aabbccdd"),
			Message: "the Widget controls " + plural + ending,
		})
	}
	b.Subtract(run, Scope{Searches: []Search{{Rules: []string{"unwatchedchild"}, Linted: []string{"p"}}}})
	if len(run.Findings) != 1 || run.Findings[0].Subject != "Service" || len(run.Stale) > 0 {
		t.Errorf("reported %v, want only the Service; stale are %v", run.Findings, run.Stale)
	}
}

func TestOnlyWhatWasLookedForIsStale(t *testing.T) {
	strict := second
	strict.Form = "strict"
	for name, test := range map[string]struct {
		entry   entry
		pkg     string
		search  Search
		isStale bool
	}{
		"a deleted package":        {first, "m/gone", everyRule, true},
		"another module":           {first, "mm/p", everyRule, false},
		"a module with its prefix": {first, "m/sibling/p", everyRule, false},
		"a successor is off":       {first, "m", Search{Rules: []string{"forgottenerror"}}, false},
		"version 2 has no heirs":   {second, "m", Search{Rules: []string{"forgottenerror"}}, true},
		"without -strict":          {strict, "m", everyRule, false},
		"with -strict":             {strict, "m", Search{Rules: everyRule.Rules, Strict: true}, true},
	} {
		test.entry.Package = test.pkg
		test.search.Linted, test.search.WholeModules = []string{"m"}, []string{"m"}
		run, scope := new(outcome.Run), Scope{[]Search{test.search}, func() []string { return []string{"m", "m/sibling"} }}
		if (&Baseline{Findings: []entry{test.entry}}).Subtract(run, scope); (len(run.Stale) > 0) != test.isStale {
			t.Errorf("%s: stale are %v", name, run.Stale)
		}
	}
}
