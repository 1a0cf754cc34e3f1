package e2e

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestGoplsFollowsTheUnsavedBuffer(t *testing.T) {
	project := newProject(t)
	want := project.theBug()
	if !crossesPackages(want[0]) {
		t.Errorf("the trace should lead into another package: %q", want[0].Trace)
	}
	e := project.startGopls(gopls, "{}")
	e.open(bugFile)
	wantFindings(t, "when asked", e.findings(bugFile), want)
	// The analysis is done by now, so this wait does not depend on the machine.
	select {
	case got := <-e.published:
		wantFindings(t, "on opening", got, want)
	case <-time.After(10 * time.Minute):
		t.Fatal("gopls published no finding")
	}
	e.typeText(bugFile, replace(t, project.read(bugFile), buggyLine, mendedLine))
	wantFindings(t, "after mending", e.findings(bugFile), nil)
	e.typeText(bugFile, project.read(bugFile))
	wantFindings(t, "after undoing", e.findings(bugFile), want)

	const helper = "kube/kube.go"
	e.open(helper)
	e.typeText(helper, replace(t, project.read(helper), "c.Update(ctx, object)", "nil"))
	wantFindings(t, "after an edit two imports away", e.findings(bugFile), nil)
}

// Each case starts gopls on the cache that the one before left.
func TestGoplsSettings(t *testing.T) {
	project := newProject(t)
	bug := project.theBug()
	findings := func(config, settings string) []finding {
		project.write(".reconcilelint.yaml", config)
		e := project.startGopls(gopls, settings)
		defer e.stop()
		return e.findings(bugFile)
	}
	wantFindings(t, "empty file", findings("", "{}"), bug)
	wantFindings(t, "off in the editor", findings("", snippet(t, "gopls.md", `"analyses"`)), nil)
	wantFindings(t, "off in the file", findings("disable: "+bugRule, "{}"), nil)
	wantFindings(t, "on in the editor", findings("disable: "+bugRule, `{"analyses": {"`+bugRule+`": true}}`), bug)
	wantFindings(t, "excluded", findings("exclude: controller", "{}"), nil)
	wantFindings(t, "with a hint", findings("besteffort: example.com/project/store.MarkSeen", "{}"), nil)
	if got := findings("strcit: true", "{}"); len(got) != 1 {
		t.Errorf("a bad file should give one diagnostic, not %+v", got)
	} else {
		wantText(t, got[0].Message, ".reconcilelint.yaml:1", `"strict"`)
	}
}

// This gopls would compile, and then take every package for a dependency.
func TestBuildGoplsRefusesAMisfit(t *testing.T) {
	folder := newFolder(t)
	out := folder.exits(2, reconcilelint, "build-gopls", "-version", "v0.21.1", "-o", "gopls")
	wantText(t, out.stderr, "[1/3]", "the rules do not fit gopls v0.21.1", "known to work")
	if _, err := os.Stat(filepath.Join(folder.dir, "gopls")); err == nil {
		t.Error("it wrote a program all the same")
	}
}
