package unlabeledwatch

import (
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/controller/caches"
	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

const job framework.Kind = "k8s.io/api/batch/v1.Job"

// library is a controller that watches Jobs, in a package of its own.
func library(name, role string) digest.Controller {
	at := source.Position{File: name + ".go", Line: 1}
	interest := digest.Interest{Place: digest.Place{At: at, Package: name}, Foreign: true, Unowned: role == "for"}
	return digest.Controller{
		ID: name, Package: name, Framework: framework.ControllerRuntime.String(), Reconcile: "Reconciler.Reconcile",
		Watches: []digest.Watch{{Kind: job, Role: role, At: at, Interest: interest}},
	}
}

func TestModuleWithoutManagerIsReportedOnceAtTheWatch(t *testing.T) {
	findings := checkModule(caches.View{Controllers: []digest.Controller{library("a", "owns"), library("b", "owns")}}, false)
	if len(findings) != 1 || findings[0].At.File != "a.go" || len(findings[0].Trace) != 2 ||
		!strings.HasPrefix(findings[0].Message, "a.Reconciler owns Jobs and this module builds no manager") {
		t.Errorf("got %+v, want one finding in a.go that leads to both watches", findings)
	}
}

func TestModuleSilences(t *testing.T) {
	owner := library("a", "owns")
	for name, test := range map[string]struct {
		other  caches.View
		strict bool
	}{
		"some package builds a manager":          {other: caches.View{Caches: []digest.Cache{{Type: digest.ManagerCache}}}},
		"another controller reconciles the kind": {other: caches.View{Controllers: []digest.Controller{library("b", "for")}}},
		"the strict form has reported the watch": {strict: true},
	} {
		module := test.other
		module.Controllers = append([]digest.Controller{owner}, module.Controllers...)
		if findings := checkModule(module, test.strict); len(findings) > 0 {
			t.Errorf("%s: got %+v", name, findings)
		}
	}
}

func TestForms(t *testing.T) {
	const clusterRole framework.Kind = "k8s.io/api/rbac/v1.ClusterRole"
	read := func(kind framework.Kind, ofOthers framework.Truth) []digest.Read {
		return []digest.Read{{Kind: kind, Verb: "Get", At: source.Position{File: "a.go", Line: 2}, OfOthers: ofOthers}}
	}
	for name, test := range map[string]struct {
		kind  framework.Kind
		reads []digest.Read
		want  string
	}{
		"only its own are read":          {job, nil, "owned"},
		"users' objects of another kind": {job, read(clusterRole, framework.Yes), "owned"},
		"users' objects are read":        {job, read(job, framework.Yes), "shared"},
		"a name from out of view":        {job, read(job, framework.Unknown), "shared"},
		"clusters have few":              {clusterRole, nil, "scarce"},
	} {
		owner := library("a", "owns")
		owner.Watches[0].Kind, owner.OthersReads = test.kind, test.reads
		findings := checkModule(caches.View{Controllers: []digest.Controller{owner}}, false)
		if len(findings) != 1 || findings[0].Form != test.want {
			t.Errorf("%s: got %+v, want the form %s", name, findings, test.want)
		} else if advisesLiveRead := strings.Contains(findings[0].Message, "from the API server"); advisesLiveRead != (test.want == "shared") {
			t.Errorf("%s: got the message %q", name, findings[0].Message)
		}
	}
}
