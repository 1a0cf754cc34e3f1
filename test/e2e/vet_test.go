package e2e

import "testing"

func TestGoVet(t *testing.T) {
	project := newProject(t).onPath(reconcilelint)
	bug, script := project.theBug(), snippet(t, "go-vet.md", "-vettool")
	wantText(t, project.exits(1, "sh", "-c", script).String(), bug[0].Place+": "+bug[0].Message)
	wantFindings(t, "as JSON", project.vetFindings(), bug)

	project.write(".reconcilelint.yaml", "disable: "+bugRule)
	project.run("sh", "-c", script)
}
