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
	project.write("go.mod", "module example.com/fragile\n\ngo 1.22\n")
	project.write("fragile.go", "package fragile\n\nfunc BreaksModel() {}\n\nfunc BreaksRules() {}\n\nfunc Flagged() {}\n")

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
			"fragile.go:3:": "internal error in BreaksModel: planted",
			"fragile.go:5:": "internal error in BreaksRules: planted",
			"fragile.go:7:": "a finding that survives",
		} {
			lines := slices.DeleteFunc(strings.Split(out, "\n"), func(line string) bool { return !strings.Contains(line, message) })
			if len(lines) != 1 || !strings.Contains(lines[0], place) {
				t.Errorf("%s should say %q once, at %s\n%s", driver, message, place, out)
			}
		}
	}
}
