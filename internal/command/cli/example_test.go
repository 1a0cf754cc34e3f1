package cli

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/analyzers"
)

// TestExampleOperator runs the real rules on the example, which uses the real controller-runtime.
func TestExampleOperator(t *testing.T) {
	if testing.Short() {
		t.Skip("loads the Kubernetes libraries")
	}
	t.Setenv("RECONCILELINT_CACHE", t.TempDir())
	t.Setenv("GITHUB_WORKSPACE", "")
	known := filepath.Join(t.TempDir(), "baseline.json")
	const file = "internal/controller/backup_controller.go"
	for _, step := range []struct {
		args    []string
		status  status
		printed []string
	}{
		{nil, hasFindings, []string{"(filteredwakeup)\n", "(awaitchange)\n", "| return ctrl.Result{}, nil", "  - " + file, "1 of 1 controller resolved"}},
		{[]string{"-format", "sarif"}, hasFindings, []string{`"ruleId": "awaitchange"`, `"uri": "` + file, `"codeFlows"`}},
		{[]string{"-write-baseline", known}, clean, []string{"recorded"}},
		{[]string{"-baseline", known}, clean, []string{"no findings in", "in the baseline"}},
		{[]string{"map", "-controller", "backup"}, clean, []string{"Backup: only create, delete, spec", "Secret: get; NOT WATCHED"}},
		{[]string{"explain", "awaitchange"}, clean, []string{"# awaitchange"}},
	} {
		var output strings.Builder
		a := &app{rules: analyzers.All(), stdout: &output, stderr: &output}
		if got := a.run(t.Context(), append([]string{"-C", "../../../examples/operator"}, step.args...)); got != step.status {
			t.Fatalf("%v: status %d, want %d:\n%s", step.args, got, step.status, &output)
		}
		for _, want := range step.printed {
			if !strings.Contains(output.String(), want) {
				t.Errorf("%v: %q is missing from:\n%s", step.args, want, &output)
			}
		}
	}
}
