package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/analyzers"
)

// released is a scratch copy of a small operator, with the baseline that the first release wrote for it.
type released struct {
	*testing.T
	dir string
}

func copyReleased(t *testing.T) released {
	if testing.Short() {
		t.Skip("loads the Kubernetes libraries")
	}
	const fixtures = "../../../testdata"
	r := released{t, t.TempDir()}
	t.Setenv("RECONCILELINT_CACHE", t.TempDir())
	r.check(os.CopyFS(filepath.Join(r.dir, "released"), os.DirFS(filepath.Join(fixtures, "released"))))
	for _, name := range []string{"go.mod", "go.sum"} {
		content, err := os.ReadFile(filepath.Join(fixtures, name))
		r.check(err)
		r.check(os.WriteFile(filepath.Join(r.dir, name), content, 0o666))
	}
	return r
}

func (r released) check(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r released) edit(name, from, to string) {
	r.Helper()
	name = filepath.Join(r.dir, "released", name)
	content, err := os.ReadFile(name)
	if r.check(err); !strings.Contains(string(content), from) {
		r.Fatalf("%s has no %q", name, from)
	}
	r.check(os.WriteFile(name, []byte(strings.Replace(string(content), from, to, 1)), 0o666))
}

func (r released) run(want status, args ...string) string {
	r.Helper()
	var stdout, stderr strings.Builder
	a := &app{rules: analyzers.All(), stdout: &stdout, stderr: &stderr}
	if got := a.run(r.Context(), append([]string{"-C", r.dir}, args...)); got != want {
		r.Fatalf("%v: status %d, want %d:\n%s%s", args, got, want, &stdout, &stderr)
	}
	return stdout.String()
}

func TestBaselinesOutliveAnUpgradeAndEdits(t *testing.T) {
	r := copyReleased(t)
	const first, present = "released/baseline.json", "present.json"
	// The operator registers no scheme, cleans up with no test for its finalizer and caches every Secret.
	// Only later releases report these, so the old baseline must not excuse them.
	const later = "missingscheme,finalizerequeue/lingering,unlabeledwatch/unaware"
	for name := range strings.SplitSeq(later, ",") {
		rule, _, _ := strings.Cut(name, "/")
		if printed := r.run(hasFindings, "-format", "line", "-enable", name, "-baseline", first); strings.Count(printed, "\n") != 1 || !strings.Contains(printed, rule) {
			t.Fatalf("want one finding, of %s, and got:\n%s", name, printed)
		}
	}
	r.run(clean, "-enable", "all", "-disable", later, "-write-baseline", present)
	expect := func(when string, stale int, reported ...string) {
		t.Helper()
		for _, baseline := range []string{first, present} {
			var report struct {
				Findings      []struct{ Message string }
				StaleBaseline []any
			}
			printed := r.run(clean, "-enable", "all", "-disable", later, "-fail-on", "never", "-format", "json", "-baseline", baseline)
			r.check(json.Unmarshal([]byte(printed), &report))
			if len(report.Findings) != len(reported) || len(report.StaleBaseline) != stale {
				t.Fatalf("%s, under %s: want %q and %d stale, got:\n%s", when, baseline, reported, stale, printed)
			}
			for i, name := range reported {
				if !strings.Contains(report.Findings[i].Message, name) {
					t.Errorf("%s, under %s: %q is not about %s", when, baseline, report.Findings[i].Message, name)
				}
			}
		}
	}
	r.run(clean, "-disable", later, "-baseline", first)
	expect("with no edit", 0)

	const file = "controller/controller.go"
	r.edit(file, "\tvar secret", "\tctrl.LoggerFrom(ctx).Info(\"reading\")\n\tvar secret")
	r.edit(file, "\tif err := r.adopt(ctx, &bucket, service)", "\tservice.Spec.ClusterIP = \"None\"\n\tif err := r.adopt(ctx, &bucket, service)")
	expect("after edits nearby", 0)

	r.edit(file, "IsNotFound(err) {\n\t\treturn ctrl.Result{}, nil", "IsNotFound(err) {\n\t\treturn ctrl.Result{}, err")
	r.edit(file, "\tmeta := ", `	var settings corev1.ConfigMap
	if err := r.Get(ctx, client.ObjectKey{Namespace: bucket.Namespace, Name: bucket.Spec.Secret}, &settings); apierrors.IsNotFound(err) {
		return ctrl.Result{}, nil
	} else if err != nil {
		return ctrl.Result{}, err
	}
	meta := `)
	expect("after one wait is mended and another added", 1, "ConfigMap")
}
