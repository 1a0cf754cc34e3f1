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

	// In a hook, git's variables point at the index that is being committed.
	project.edit(".pre-commit-config.yaml", "id: reconcilelint", "id: reconcilelint\n        args: [-new-from-rev, HEAD]")
	project.edit(bugFile, mendedLine, buggyLine)
	wantText(t, commit(1), bug.Message)
	project.run("git", "commit", "--no-verify", "-m", "Accept the bug")
	project.replaceAll(bugFile, "Reconciler", "Controller")
	wantText(t, commit(0), "Passed")

	project.write(".reconcilelint.yaml", "strcit: true\n")
	wantText(t, commit(1), "strcit")
}
