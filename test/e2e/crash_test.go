package e2e

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// buildCrashing builds the three programs with testdata/crash.go added to package analyzers.
func buildCrashing(t *testing.T) (command, golangci, languageServer string) {
	t.Helper()
	bin := newFolder(t)
	overlay, err := json.Marshal(object{"Replace": object{
		filepath.Join(checkout, "analyzers", "crash.go"): filepath.Join(checkout, "test", "e2e", "testdata", "crash.go"),
	}})
	check(t, err)
	bin.write("overlay.json", string(overlay))
	in := func(name string) string { return filepath.Join(bin.dir, name) }
	bin.run("go", "-C", checkout, "build", "-overlay", in("overlay.json"), "-o", in("reconcilelint"), "./cmd/reconcilelint")
	bin.run("go", "-C", filepath.Join(checkout, "plugin", "golangci-lint"), "build", "-overlay", in("overlay.json"), "-o", in("golangci-lint"), ".")
	bin.run(in("reconcilelint"), "build-gopls", "-o", in("gopls"))
	return in("reconcilelint"), in("golangci-lint"), in("gopls")
}

func TestEveryDriverReportsACrashOnce(t *testing.T) {
	command, golangci, languageServer := buildCrashing(t)
	project := newFolder(t)
	// A stand-in for controller-runtime spares each driver the analysis of the real one.
	const library = "sigs.k8s.io/controller-runtime"
	project.write("go.mod", "module example.com/fragile\n\ngo 1.22\n\nrequire "+library+" v0.0.0\n\nreplace "+library+" => ./library\n")
	project.write("library/go.mod", "module "+library+"\n\ngo 1.22\n")
	project.write("library/pkg/reconcile/reconcile.go", "package reconcile\n\ntype Request struct{}\n\ntype Result struct{}\n")
	project.write("fragile.go", shell{t: t, dir: "testdata"}.read("fragile.txt"))

	var shown strings.Builder
	for _, f := range project.startGopls(languageServer, "{}").findings("fragile.go") {
		shown.WriteString(f.Place + ": " + f.Message + "\n")
	}
	for driver, out := range map[string]string{
		"the command":   project.exits(2, command, "-format", "line").String(),
		"single":        project.exits(3, command, "single", bugRule).String(),
		"go vet":        project.exits(1, "go", "vet", "-vettool="+command, "./...").String(),
		"golangci-lint": project.exits(1, golangci, "run", "--config", golangciConfig(t, "strict: false"), "--allow-parallel-runners").String(),
		"gopls":         shown.String(),
	} {
		for place, message := range map[string]string{
			"fragile.go:9:":  "internal error in BreaksModel: planted",
			"fragile.go:13:": "internal error in Reconcile: planted",
			"fragile.go:17:": "a finding that survives",
		} {
			lines := slices.DeleteFunc(strings.Split(out, "\n"), func(line string) bool { return !strings.Contains(line, message) })
			if len(lines) != 1 || !strings.Contains(lines[0], place) {
				t.Errorf("%s should say %q once, at %s\n%s", driver, message, place, out)
			}
		}
	}
}
