package e2e

import "testing"

func TestGolangciLint(t *testing.T) {
	project, config := newProject(t), golangciConfig(t, "strict: false")
	bug := withoutTraces(project.theBug())
	wantText(t, project.golangci(1, config).stdout, bug[0].Message, "(reconcilelint)")
	wantFindings(t, "warm cache", project.golangciFindings(config), bug)
	wantFindings(t, "one package named", project.golangciFindings(config, "./controller"), bug)

	original := project.read("kube/kube.go")
	project.edit("kube/kube.go", "c.Update(ctx, object)", "nil")
	wantFindings(t, "after an edit two imports away", project.golangciFindings(config), nil)
	project.write("kube/kube.go", original)

	project.edit(bugFile, "&settings); err != nil {\n\t\tctrl", "&settings); err != nil { //nolint:reconcilelint // a test\n\t\tctrl")
	wantFindings(t, "with //nolint", project.golangciFindings(config), nil)
}

func TestGolangciLintSettings(t *testing.T) {
	project := newProject(t)
	findings := func(settings string) []finding {
		return project.golangciFindings(golangciConfig(t, settings), "--enable-only=reconcilelint")
	}
	wantFindings(t, "disabled", findings("disable: ["+bugRule+"]"), nil)
	wantFindings(t, "strict", findings("strict: true"), withoutTraces(project.findingsOf(reconcilelint, "-strict")))
	wantFindings(t, "with a hint", findings("besteffort: [example.com/project/store.MarkSeen]"), nil)
	wantText(t, project.golangci(3, golangciConfig(t, "enable: [forgotenerror]")).stderr, "forgotenerror", bugRule)
}
