package e2e

import "testing"

func TestPreCommit(t *testing.T) {
	project := newProject(t).gitInit()
	// pre-commit builds in a GOPATH of its own, which would download every module again.
	project = project.with("GOMODCACHE=" + project.run("go", "env", "GOMODCACHE"))
	config := replace(t, snippet(t, "pre-commit.md", "repos:"), "/path/to/reconcilelint", newRelease(t).dir)
	project.write(".pre-commit-config.yaml", replace(t, config, "COMMIT", releaseTag))
	project.run("pre-commit", "install")
	commit := func(status int) string {
		t.Helper()
		project.run("git", "add", "--all")
		return project.exits(status, "git", "commit", "-m", "Change").String()
	}

	bug := project.theBug()[0]
	wantText(t, commit(1), "Failed", bug.Place+": "+bug.Message)
	project.edit(bugFile, buggyLine, mendedLine)
	wantText(t, commit(0), "Passed")
	project.run("git", "rm", "--quiet", "kube/kube.go")
	wantText(t, commit(1), "Failed", "example.com/project/kube")
	project.run("git", "reset", "--hard")
	project.write(".reconcilelint.yaml", "strcit: true\n")
	wantText(t, commit(1), "strcit")
}
