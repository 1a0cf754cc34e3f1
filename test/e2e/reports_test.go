package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"unicode"
)

// dropInManyPlaces has the pass drop the helper's error n more times.
func (s shell) dropInManyPlaces(n int) {
	s.t.Helper()
	var code strings.Builder
	for i := range n {
		fmt.Fprintf(&code, "if settings.Data[\"mode\"] == \"%d\" {\nif err := store.MarkSeen(ctx, r.Client, &settings); err != nil {\nreturn ctrl.Result{}, nil\n}\nreturn ctrl.Result{}, nil\n}\n", i)
	}
	s.edit(bugFile, reportedLine, code.String()+reportedLine)
}

func TestOneDirectiveAtAHelper(t *testing.T) {
	project, config := newProject(t), golangciConfig(t, "strict: false")
	project.dropInManyPlaces(6)
	const directive = "//lint:ignore " + bugRule + " the mark is only a courtesy\n"
	for _, place := range []struct{ file, before string }{
		{"store/store.go", "func MarkSeen"}, {"kube/kube.go", "func Save"}, {"kube/kube.go", "return c.Update"},
	} {
		// The drivers have just seen the findings, so an answer left in a cache shows.
		if all := project.findingsOf(reconcilelint); len(all) != 7 || len(project.vetFindings()) != 7 {
			t.Fatalf("want seven findings, got %+v", all)
		}
		original := project.read(place.file)
		project.edit(place.file, place.before, directive+place.before)
		wantText(t, project.exits(0, reconcilelint).stderr, "7 suppressed")
		wantFindings(t, "go vet, above "+place.before, project.vetFindings(), nil)
		wantFindings(t, "golangci-lint, above "+place.before, project.golangciFindings(config, "--enable-only=reconcilelint"), nil)
		e := project.startGopls(gopls, "{}")
		wantFindings(t, "gopls, above "+place.before, e.findings(bugFile), nil)
		e.stop()
		project.write(place.file, original)
	}
}

func TestJobSummaryHasWhatGitHubDoesNotShow(t *testing.T) {
	project := newProject(t)
	project.dropInManyPlaces(11)
	project.write("summary.md", "An earlier command wrote this.\n")
	out := project.with("GITHUB_STEP_SUMMARY="+filepath.Join(project.dir, "summary.md")).exits(1, reconcilelint, "-format", "github")
	wantText(t, out.stdout, "the job summary also has the other 2\n")
	summary := project.read("summary.md")
	if wantText(t, summary, "An earlier command"); strings.Count(summary, "\n| error | "+bugFile) != 12 {
		t.Errorf("want twelve rows, got:\n%s", summary)
	}
}

func TestUsersTextIsEscaped(t *testing.T) {
	project := newProject(t)
	project.write(".reconcilelint.yaml", `exclude: "a\e\a{b}"`)
	project.write("controller/a\x1b[31m.go", "//go:build never\n\npackage controller\n\nimport ctrl \"sigs.k8s.io/controller-runtime\"\n\nvar _ ctrl.Result\n")
	out := project.exits(1, reconcilelint, "-format", "github").String()
	if wantText(t, out, `\x1b[31m.go holds`); strings.ContainsFunc(out, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
		t.Errorf("there is a control character in %q", out)
	}
	wantText(t, project.exits(1, reconcilelint, "-format", "sarif").stdout, `{{b}}`)
}

func TestVersionNamesTheCommit(t *testing.T) {
	release := newRelease(t)
	want := "commit " + release.run("git", "rev-parse", "HEAD")
	release.run("go", "build", "-buildvcs=true", "-o", "bin/plain", "./cmd/reconcilelint")
	wantText(t, release.run("bin/plain", "version"), releaseTag, want)
}
