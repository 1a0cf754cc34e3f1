package e2e

import (
	"strings"
	"testing"
)

func TestAllModules(t *testing.T) {
	r := newRepository(t)
	wantText(t, r.exits(2, reconcilelint, "-C", "operator", "-C", "agent").stderr, "-C operator is already given", "-all-modules")
	wantText(t, r.wantFindingsIn(inBoth, "-all-modules").stderr, "2 of 2 controllers resolved")
	r.run("go", "work", "init")
	for _, module := range []string{"operator", "agent"} {
		r.run("go", "work", "use", module)
		wantText(t, r.wantFindingsIn(inBoth, "-all-modules").stderr, "2 of 2 controllers resolved")
	}
}

func TestOverrides(t *testing.T) {
	r := newRepository(t)
	r.write(".reconcilelint.yaml", "fail-on: error\noverrides:\n  - paths: agent\n    severity: {"+bugRule+": warning}\n")
	if got := r.wantFindingsIn(inBoth, "-all-modules").Findings; got[0].Severity != "warning" || got[1].Severity != "error" {
		t.Errorf("got %+v", got)
	}
	r.agent.run(reconcilelint)

	bug := withoutTraces(r.operator.theBug())
	for _, setting := range []string{"disable: " + bugRule, "resync: 3m"} {
		overrides := "overrides: [{paths: agent/controller, " + setting + "}]"
		r.write(".reconcilelint.yaml", overrides)
		r.wantFindingsIn(inOperator, "-all-modules")
		config := golangciConfig(t, overrides)
		for _, c := range []struct {
			project shell
			want    []finding
		}{{r.operator, bug}, {r.agent, nil}} {
			wantFindings(t, "go vet with "+setting, withoutTraces(c.project.vetFindings()), c.want)
			wantFindings(t, "golangci-lint with "+setting, c.project.golangciFindings(config, "--enable-only=reconcilelint"), c.want)
		}
		e := r.agent.startGopls(gopls, "{}")
		wantFindings(t, "gopls with "+setting, e.findings(bugFile), nil)
		e.stop()
	}
}

func TestModulesShareABaseline(t *testing.T) {
	r := newRepository(t)
	r.write(".reconcilelint.yaml", "baseline: known.json")
	r.agent.run(reconcilelint, "-write-baseline", "../known.json")
	wantText(t, r.operator.exits(0, reconcilelint, "-write-baseline", "../known.json").stderr, "kept 1")
	whole := r.read("known.json")
	for _, project := range []shell{r.operator, r.agent} {
		if got := project.wantFindingsIn(nil); len(got.StaleBaseline) > 0 {
			t.Errorf("%+v is stale in %s", got.StaleBaseline, project.dir)
		}
	}
	for _, args := range []string{"-all-modules", "-all-modules -only hotloop", "-all-modules ./agent/..."} {
		if r.run(reconcilelint, append(strings.Fields(args), "-write-baseline", "known.json")...); r.read("known.json") != whole {
			t.Errorf("with %s the baseline became:\n%s", args, r.read("known.json"))
		}
	}
	r.operator.run(reconcilelint, "-write-baseline", "../known.json", "./store")
	r.agent.edit(bugFile, buggyLine, mendedLine)
	if got := r.wantFindingsIn(nil, "-all-modules").StaleBaseline; len(got) != 1 || got[0].Package != agentModule+"/controller" {
		t.Errorf("want the mended finding to be stale, got %+v", got)
	}

	code := r.operator.read(bugFile)
	wantText(t, r.operator.exits(2, reconcilelint, "-write-baseline", bugFile).stderr, "left alone")
	if r.operator.read(bugFile) != code {
		t.Error("the Go file was overwritten")
	}
}

func TestSettingsThatMatchNothing(t *testing.T) {
	r := newRepository(t)
	r.write(".reconcilelint.yaml", `exclude: agent/stroe
besteffort: [`+agentModule+`/store.Mark*, example.com/project/store.MarkSeem]
`)
	r.operator.edit(bugFile, reportedLine, "//lint:ignore forgotenerror it is harmless\n"+reportedLine)
	said := r.wantFindingsIn(inOperator, "-all-modules").stderr
	wantText(t, said, `.reconcilelint.yaml:1:10: exclude: "agent/stroe" matches no file; the nearest name is "agent/store"`,
		`the nearest is "example.com/project/store.MarkSeen"`, "the nearest is "+bugRule)
	// The hint that only the agent uses draws none, from either module.
	for _, said := range []string{said, r.operator.report(1).stderr} {
		if strings.Count(said, "warning: ") != 3 {
			t.Errorf("want three warnings, got:\n%s", said)
		}
	}
}
