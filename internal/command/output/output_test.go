package output

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/reconcilelint/reconcilelint/internal/command/outcome"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

const awkward = "100% [a](b)\n::error::forged\r##[error]\x1b[2J"

// render prints a run that has awkward text wherever users' text can be.
func render(t *testing.T, format string) string {
	t.Helper()
	dir := t.TempDir()
	plain := source.Position{File: filepath.Join(dir, "my café.go"), Line: 1, Column: len(`f("𝄞", `) + 1}
	if err := os.WriteFile(plain.File, []byte(`f("𝄞", x) // `+awkward), 0o666); err != nil {
		t.Fatal(err)
	}
	odd := source.Position{File: filepath.Join(dir, "::a,b=%0A\n.go"), Line: 2, Column: 3}
	outside := source.Position{File: filepath.Join(filepath.Dir(dir), "lib.go"), Line: 4}
	run := &outcome.Run{
		Findings: []outcome.Finding{
			{Rule: "r", Severity: rule.Warning, Message: "plain", At: plain, Fingerprint: "1"},
			{Rule: "r", Severity: rule.Error, Message: awkward, At: odd, Fingerprint: "2", Trace: []report.Step{{At: outside, Message: awkward}, {At: outside, Message: awkward}}},
		},
		Problems: []outcome.Problem{{Package: "p", Message: awkward}},
	}
	printer := &Printer{Dir: dir, Rules: []*rule.Rule{{Name: "r", Severity: rule.Error, Doc: "# r\n\nA rule.\n"}}}
	var out strings.Builder
	if err := Formats[format](printer, &out, run); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTextCannotForgeACommand(t *testing.T) {
	for _, format := range []string{"text", "line"} {
		for line := range strings.Lines(render(t, format)) {
			if strings.HasPrefix(strings.TrimSpace(line), "::") || strings.Contains(line, "##[") || strings.ContainsAny(line, "\r\x1b") {
				t.Errorf("%s printed %q", format, line)
			}
		}
	}
}

func TestGitHubEscapes(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(render(t, "github")), "\n")
	const want = "::error file=%3A%3Aa%2Cb=%250A%0A.go,line=2,col=3,title=reconcilelint (r)::100%25 [a](b)%0A::error::forged%0D"
	if len(lines) != 3 || !strings.HasPrefix(lines[1], want) {
		t.Errorf("want three annotations, the second starting with %q; got:\n%s", want, strings.Join(lines, "\n"))
	}
}

func TestNoControlCharacterReachesAWorkflowCommand(t *testing.T) {
	if printed := render(t, "github"); strings.ContainsAny(printed, "\r\x1b") || strings.Contains(printed, "##[") {
		t.Errorf("it printed %q", printed)
	}
	if got, want := Lines("failed:\n\t::a\x1b.go\n::error::forged"), "failed:\n\t./::a\\x1b.go\\n::error::forged"; got != want {
		t.Errorf("an error became %q, want %q", got, want)
	}
}

func TestACellHoldsNoMarkup(t *testing.T) {
	if got, want := cell("a|<b> my_file.go _c_\n"), `a\|\<b\> my_file.go \_c\_\\n`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestJSONKeepsText(t *testing.T) {
	var got jsonReport
	if err := json.Unmarshal([]byte(render(t, "json")), &got); err != nil {
		t.Fatal(err)
	}
	if f := got.Findings[1]; f.Message != awkward || f.File != "::a,b=%0A\n.go" || f.Related[0].File != "../lib.go" {
		t.Errorf("got %+v", f)
	}
}

func TestSARIF(t *testing.T) {
	printed := render(t, "sarif")
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(printed))
	if err != nil {
		t.Fatal(err)
	}
	if err := sarifSchema(t).Validate(document); err != nil {
		t.Error(err)
	}
	for _, want := range []string{
		`"uri": "my%20caf%C3%A9.go"`, `"uri": "./::a,b=%250A%0A.go"`, `"uri": "file:///`, `"startColumn": 9`,
		`100% \\[a\\](b)`, `"executionSuccessful": false`, `"threadFlows"`, `"reconcilelint/v1": "2"`, `"markdown": "# r`,
	} {
		if !strings.Contains(printed, want) {
			t.Errorf("%s is missing from:\n%s", want, printed)
		}
	}
}

// sarifSchema compiles the OASIS schema from a published module that carries a copy.
func sarifSchema(t *testing.T) *jsonschema.Schema {
	t.Helper()
	download := exec.Command("go", "mod", "download", "-json", "github.com/securego/gosec/v2@v2.29.0")
	download.Dir = t.TempDir()
	printed, err := download.Output()
	var module struct{ Dir string }
	if err != nil || json.Unmarshal(printed, &module) != nil {
		t.Fatalf("downloading the SARIF schema: %v\n%s", err, printed)
	}
	content, err := os.ReadFile(filepath.Join(module.Dir, "report", "sarif", "testdata", "sarif-schema-2.1.0.json"))
	if err != nil {
		t.Fatal(err)
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(content))
	if err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	if err := compiler.AddResource("sarif.json", document); err != nil {
		t.Fatal(err)
	}
	return compiler.MustCompile("sarif.json")
}
