package e2e

import (
	"strings"
	"testing"
)

func TestBaselineAdmitsOnlyOldFindings(t *testing.T) {
	project := newProject(t)
	project.run(reconcilelint, "-write-baseline", "baseline.json")
	project.write(".reconcilelint.yaml", "\ufeffBaseline: baseline.json\r\n")
	project.edit(bugFile, "type Reconciler", "// This comment moves every line below it.\ntype Reconciler")
	project.run(reconcilelint)

	project.edit(bugFile, reportedLine, "if err := r.Create(ctx, &corev1.Secret{}); err != nil {\n\t\treturn ctrl.Result{}, nil\n\t}\n\t"+reportedLine)
	if got := project.findingsOf(reconcilelint); len(got) != 1 || got[0].Rule != bugRule || !strings.Contains(got[0].Message, "Secret") {
		t.Errorf("want just the second finding in the function, got %+v", got)
	}
}

// Comments in the source must mean the same under every driver.
func TestDirectives(t *testing.T) {
	project, config := newProject(t), golangciConfig(t, "strict: false")
	bug := project.theBug()
	wantFindings(t, "go vet, before", project.vetFindings(), bug)
	for _, test := range []struct{ file, before, comment string }{
		{bugFile, reportedLine, "//lint:ignore " + bugRule + " a test"},
		{bugFile, "package controller", "//lint:file-ignore " + bugRule + " a test"},
		{bugFile, reportedLine, "//nolint:reconcilelint"},
		{"store/store.go", "func MarkSeen", "//reconcilelint:besteffort"},
	} {
		original := project.read(test.file)
		project.edit(test.file, test.before, test.comment+"\n"+test.before)
		project.run("gofmt", "-w", test.file)
		project.run(reconcilelint)
		wantFindings(t, "go vet with "+test.comment, project.vetFindings(), nil)
		wantFindings(t, "golangci-lint with "+test.comment, project.golangciFindings(config, "--enable-only=reconcilelint"), nil)
		e := project.startGopls(gopls, "{}")
		wantFindings(t, "gopls with "+test.comment, e.findings(bugFile), nil)
		e.stop()
		project.write(test.file, original)
	}
}
