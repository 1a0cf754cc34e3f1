package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/reconcilelint/reconcilelint/tools/internal/measure"
)

func TestEditorChangesAndRestoresTheReconciler(t *testing.T) {
	const reconciler = "package p\n\nfunc helper() {}\n\nfunc (R) Reconcile() { helper() }\n"
	dir := t.TempDir()
	for name, content := range map[string]string{
		"go.mod":   "module example.com/p\n",
		"small.go": reconciler,
		"large.go": "package p\n\nfunc other() {}\n" + strings.Repeat("//\n", 100),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	files, err := sourceFiles(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	e, err := newEditor(files, false)
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		do   func() error
		want string
	}{
		{e.edit, strings.Replace(reconciler, "{ helper", "{\n\tprintln(1); helper", 1)},
		{e.edit, strings.Replace(reconciler, "{ helper", "{\n\tprintln(2); helper", 1)},
		{e.restore, reconciler},
	} {
		if err := step.do(); err != nil {
			t.Fatal(err)
		}
		if got, _ := os.ReadFile(filepath.Join(dir, "small.go")); string(got) != step.want {
			t.Errorf("file is %q, want %q", got, step.want)
		}
	}
}

func TestRatiosAreWithinARow(t *testing.T) {
	cost := func(n int64) measure.Cost {
		return measure.Cost{Wall: time.Duration(n) * time.Second, CPU: time.Second, PeakBytes: n * 1e6}
	}
	var out strings.Builder
	printResults(&out, []result{{"cold", "a", cost(10)}, {"edited", "a", cost(2)}, {"cold", "b", cost(50)}, {"edited", "b", cost(6)}})
	for _, want := range []string{"cold b 50.00 s 1.00 s 50 MB 5.00x 1.00x 5.00x", "edited b 6.00 s 1.00 s 6 MB 3.00x 1.00x 3.00x"} {
		if !strings.Contains(strings.Join(strings.Fields(out.String()), " "), want) {
			t.Errorf("table lacks %q:\n%s", want, &out)
		}
	}
}
