package fixer

import (
	"crypto/sha256"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
)

type file struct{ name, content string }

func newFile(t *testing.T, content string) file {
	t.Helper()
	f := file{filepath.Join(t.TempDir(), "a.go"), content}
	f.write(t, content)
	return f
}

func (f file) write(t *testing.T, content string) {
	t.Helper()
	if err := os.WriteFile(f.name, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func (f file) expect(t *testing.T, want string) {
	t.Helper()
	if got, err := os.ReadFile(f.name); err != nil || string(got) != want {
		t.Errorf("got %v:\n%s\nwant:\n%s", err, got, want)
	}
}

func (f file) replace(old, text string) outcome.Edit {
	start := strings.Index(f.content, old)
	return outcome.Edit{Start: start, End: start + len(old), Text: text}
}

func (f file) after(old, text string) outcome.Edit {
	edit := f.replace(old, text)
	edit.Start = edit.End
	return edit
}

func (f file) finding(edits ...outcome.Edit) outcome.Finding {
	return outcome.Finding{Fix: &outcome.Fix{
		File: f.name, FileSum: sha256.Sum256([]byte(f.content)), Edits: edits,
		ImportNames: map[string]string{"a.com/go-lib/v2": "lib", "os": "os"},
	}}
}

func TestImportsAndMode(t *testing.T) {
	f := newFile(t, "package p\n\nimport (\n\t\"os\"\n\n\t\"a.com/go-lib/v2\" // kept\n\t_ \"a.com/side\"\n)\n\nvar a, b, c = os.Args, 2, lib.C\n")
	changes, skipped := Plan([]outcome.Finding{
		f.finding(f.replace("os.Args", "time.Second"), f.after("import (", "\n\"time\"")),
		f.finding(f.replace(" 2,", "fmt.Sprint(time.Hour),"), f.after("import (", "\n\"fmt\"\n\"time\"")),
	})
	if len(changes) != 1 || len(skipped) != 0 {
		t.Fatalf("got %d changes, and skipped %v", len(changes), skipped)
	}
	if err := changes[0].Apply(); err != nil {
		t.Fatal(err)
	}
	f.expect(t, "package p\n\nimport (\n\t\"fmt\"\n\t\"time\"\n\n\t\"a.com/go-lib/v2\" // kept\n\t_ \"a.com/side\"\n)\n\nvar a, b, c = time.Second, fmt.Sprint(time.Hour), lib.C\n")
	if info, err := os.Stat(f.name); err != nil || info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("the mode is now %v (%v)", info.Mode(), err)
	}
	if left, _ := os.ReadDir(filepath.Dir(f.name)); len(left) != 1 {
		t.Errorf("the folder holds %v", left)
	}
}

func TestAFixIsTakenWholeOrNotAtAll(t *testing.T) {
	f := newFile(t, "package p\n\nvar a, b, c = 111, 222, 333\n")
	changes, skipped := Plan([]outcome.Finding{
		f.finding(f.replace("111", "1")),
		f.finding(f.replace("333", "3"), f.replace("111, 222", "0, 0")),
		f.finding(f.replace("222", "(")),
	})
	if len(skipped) != 2 || !errors.Is(skipped[0].Reason, errOverlap) || !strings.Contains(skipped[1].Reason.Error(), "would not parse") {
		t.Errorf("skipped %v", skipped)
	}
	if err := changes[0].Apply(); err != nil {
		t.Fatal(err)
	}
	f.expect(t, "package p\n\nvar a, b, c = 1, 222, 333\n")
}

func TestChangedFileIsLeftAlone(t *testing.T) {
	const edited = "package p\n\nvar mine = 111\n"
	f := newFile(t, "package p\n\nvar a = 111\n")
	findings := []outcome.Finding{f.finding(f.replace("111", "1"))}
	changes, _ := Plan(findings)
	f.write(t, edited)
	if err := changes[0].Apply(); !errors.Is(err, errChanged) {
		t.Errorf("Apply gave %v", err)
	}
	if changes, skipped := Plan(findings); len(changes) != 0 || !errors.Is(skipped[0].Reason, errChanged) {
		t.Errorf("Plan gave %v and skipped %v", changes, skipped)
	}
	f.expect(t, edited)
}
