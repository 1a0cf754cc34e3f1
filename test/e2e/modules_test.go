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

	// One set of settings serves all the drivers, since each new one makes them start cold.
	bug := withoutTraces(r.operator.theBug())
	const overrides = "overrides: [{paths: operator/polled, resync: 3m}, {paths: legacy, disable: " + bugRule + "}]"
	r.write(".reconcilelint.yaml", overrides)
	copies := []string{"polled/controller.go", "legacy/controller.go"}
	for _, file := range copies {
		r.operator.write(file, r.operator.read(bugFile))
	}
	r.wantFindingsIn(inBoth, "-all-modules")
	wantFindings(t, "go vet", withoutTraces(r.operator.vetFindings()), bug)
	wantFindings(t, "golangci-lint", r.operator.golangciFindings(golangciConfig(t, overrides), "--enable-only=reconcilelint"), bug)
	e := r.operator.startGopls(gopls, "{}")
	for _, file := range copies {
		wantFindings(t, "gopls in "+file, e.findings(file), nil)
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
