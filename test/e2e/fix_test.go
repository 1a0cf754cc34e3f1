package e2e

import "testing"

func TestEveryDriverAppliesTheSameFix(t *testing.T) {
	project := newProject(t).onPath(reconcilelint)
	buggy := project.read(bugFile)
	project.run(reconcilelint, "-fix")
	want := project.read(bugFile)
	project.run(reconcilelint)
	if want == buggy {
		t.Fatal("-fix changed nothing")
	}

	for driver, fix := range map[string]func(){
		"go fix":        func() { project.run("sh", "-c", snippet(t, "go-vet.md", "-fixtool")) },
		"golangci-lint": func() { project.golangci(0, golangciConfig(t, "strict: false"), "--fix") },
		"gopls": func() {
			e := project.startGopls(gopls, "{}")
			defer e.stop()
			e.open(bugFile)
			project.write(bugFile, e.quickFixed(bugFile))
		},
	} {
		project.write(bugFile, buggy)
		fix()
		if got := project.read(bugFile); got != want {
			t.Errorf("%s wrote:\n%s\nbut -fix wrote:\n%s", driver, got, want)
		}
	}
}
