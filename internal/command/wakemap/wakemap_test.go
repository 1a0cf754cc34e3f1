package wakemap

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/command/output"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

var update = flag.Bool("update", false, "rewrite the files in testdata")

func controllers() []digest.Controller {
	at := func(line int) source.Position {
		return source.Position{File: filepath.FromSlash("/m/widget.go"), Line: line, Column: 2}
	}
	const widget, job, secret = "example.com/m/api.Widget", "k8s.io/api/batch/v1.Job", "k8s.io/api/core/v1.Secret"
	return []digest.Controller{{
		ID: "widget", Name: "widget", Package: "example.com/m", Framework: "controller-runtime",
		Reconcile: "(*Reconciler).Reconcile", ReconcileAt: at(10), Primary: widget,
		Watches: []digest.Watch{
			{Kind: widget, Role: "for", At: at(90), Admits: []digest.Admission{
				{Change: "create", Answer: "yes"}, {Change: "spec", Answer: "yes"}, {Change: "status", Answer: "no"}, {Change: "labels", Answer: "unknown"},
			}, Unevaluated: []string{"labelsChanged"}},
			{Kind: job, Role: "owns", At: at(91), Admits: []digest.Admission{{Change: "status", Answer: "yes"}}, Selector: "app=widget", MetadataOnly: true},
		},
		Accesses: []digest.Access{
			{Kind: widget, Verb: "status", At: at(40)}, {Kind: widget, Verb: "get", At: at(12)},
			{Kind: secret, Verb: "get", At: at(20)}, {Kind: job, Verb: "create", At: at(30)},
		},
		Externals: []digest.External{{Name: "broker.Provision", Mutates: true, At: at(35)}},
		Timers:    []digest.Timer{{Delay: "30s", At: at(45)}, {At: at(46)}},
		Periods: []digest.Period{
			{Source: digest.Resync, Reaches: framework.No, Interval: digest.Interval{Every: 3 * time.Minute, Basis: digest.Constant, At: at(80)}},
			{Source: digest.Ticker, Reaches: framework.Yes, Interval: digest.Interval{Basis: digest.RunTime, At: at(81)}},
			{Source: digest.Ticker, Reaches: framework.Unknown, Interval: digest.Interval{Basis: digest.Default, At: at(82)}},
		},
	}, {
		Name: "a\"]; <b>&\\N `c` #1;\nend", Package: "example.com/m/odd", Framework: "client-go",
		Accesses: []digest.Access{{Kind: secret, Verb: "list"}, {Verb: "delete"}},
		Gaps:     []digest.Gap{{At: at(99), Reason: "the queue comes from a map"}},
	}}
}

func binary() digest.Binary {
	at := func(line int) source.Position {
		return source.Position{File: filepath.FromSlash("/m/widget.go"), Line: line, Column: 2}
	}
	grant := func(line int, marker string) digest.Grant {
		parsed, _ := framework.ParseGrant("kubebuilder:rbac:" + marker)
		return digest.Grant{Grant: parsed, At: at(line)}
	}
	need := func(kind framework.Kind, name string, line int, verbs ...string) digest.Need {
		return digest.Need{Call: digest.Call{Name: name, At: at(line)}, Resource: kind.Resource(), Verbs: verbs}
	}
	const job, secret = "k8s.io/api/batch/v1.Job", "k8s.io/api/core/v1.Secret"
	doubtful, either := need(job, "Create", 29, "create"), need(secret, "Get", 20, "list", "watch")
	doubtful.Doubt, either.OrVerbs = "its client may be that of another cluster", []string{"get"}
	return digest.Binary{
		Package: "example.com/m",
		Grants: digest.Grants{
			grant(3, "groups=batch,resources=jobs;cronjobs,verbs=get;list;watch"), grant(4, "groups=core,resources=secrets,verbs=*"),
			grant(5, "groups=net.example.org,resources=route-tables,verbs=update"),
		},
		Needs: []digest.Need{
			doubtful, need(job, "Create", 30, "create"), need(job, "Owns", 91, "list", "watch"), either,
			need("example.org/net/v1.RouteTable", "Update", 50, "update"), need("example.org/net/v1.Policy", "Delete", 51, "delete"),
		},
		Gaps: []digest.Gap{{At: at(60), Reason: "the kind of this call's object is not resolved"}},
	}
}

func TestFormats(t *testing.T) {
	at := source.Position{File: filepath.FromSlash("/m/widget.go"), Line: 22, Column: 3}
	run := &outcome.Run{Controllers: controllers(), Binaries: []digest.Binary{binary()}, Endings: []outcome.Ending{{ControllerName: "widget", Ending: digest.Ending{
		Controller: "widget", At: at, Wakes: framework.No, Reason: "nothing watches Secrets", Related: []digest.Step{{At: at, Message: "the Secret is missing"}},
	}}}}
	for name, format := range Formats {
		var got strings.Builder
		if err := format(&got, &output.Printer{Dir: filepath.FromSlash("/m")}, run); err != nil {
			t.Fatal(err)
		}
		golden := filepath.Join("testdata", "map."+name)
		if *update {
			if err := os.WriteFile(golden, []byte(got.String()), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if want, err := os.ReadFile(golden); err != nil || got.String() != string(want) {
			t.Errorf("%s differs (%v); -update rewrites it. Got:\n%s", golden, err, got.String())
		}
		if name == "json" && !json.Valid([]byte(got.String())) {
			t.Error("the JSON is not valid")
		}
	}
}

func TestIdleWatches(t *testing.T) {
	const widget, pod, set, claim = "example.com/m/api.Widget", "k8s.io/api/core/v1.Pod", "k8s.io/api/apps/v1.StatefulSet", "k8s.io/api/core/v1.PersistentVolumeClaim"
	readsWidget := digest.Access{Kind: widget, Verb: "get"}
	for name, test := range map[string]struct {
		kind  framework.Kind
		other digest.Controller
		want  bool
	}{
		"only read":               {kind: pod, want: true},
		"made by itself":          {kind: set},
		"made from a template":    {kind: claim},
		"adopted by another":      {kind: pod, other: digest.Controller{Accesses: []digest.Access{readsWidget}, Adopts: []framework.Kind{pod}}},
		"perhaps made by another": {kind: pod, other: digest.Controller{Primary: widget, WritesBlindly: true}},
		"made for another owner":  {kind: pod, other: digest.Controller{Accesses: []digest.Access{{Kind: pod, Verb: "create"}}}, want: true},
	} {
		c := digest.Controller{
			Name: "widget", Primary: widget, Watches: []digest.Watch{{Kind: test.kind, Role: "owns"}},
			Accesses: []digest.Access{readsWidget, {Kind: pod, Verb: "list"}, {Kind: set, Verb: "create"}},
		}
		if got := Select([]digest.Controller{c, test.other}, []string{"widget"})[0].Watches[0].IsIdle; got != test.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestSelect(t *testing.T) {
	for words, want := range map[string]int{"": 2, "WIDGET": 1, "m/odd": 1, "reconciler odd": 2, "gadget": 0} {
		if got := len(Select(controllers(), strings.Fields(words))); got != want {
			t.Errorf("%q selects %d, want %d", words, got, want)
		}
	}
}
