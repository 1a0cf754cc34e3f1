package e2e

import (
	"context"
	"encoding/json"
	"io"
	"net/url"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/sourcegraph/jsonrpc2"
)

type lspPosition struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type lspRange struct {
	Start lspPosition `json:"start"`
	End   lspPosition `json:"end"`
}

type lspDiagnostic struct {
	Range              lspRange
	Source, Message    string
	RelatedInformation []struct {
		Message  string
		Location struct {
			URI   string
			Range lspRange
		}
	}
}

// object is a JSON object to send.
type object = map[string]any

// editor plays an editor's part towards gopls.
type editor struct {
	shell
	conn      *jsonrpc2.Conn
	rules     []string
	version   int
	published chan []finding
	stop      func()
}

// startGopls starts gopls in the shell's folder, with the given settings as JSON.
func (s shell) startGopls(binary, settings string) *editor {
	s.t.Helper()
	e := &editor{shell: s, rules: ruleNames(s.t), published: make(chan []finding, 1000)}
	options := object{"pullDiagnostics": true, "staticcheck": false}
	check(s.t, json.Unmarshal([]byte(settings), &options))

	cmd := exec.Command(binary, "serve")
	cmd.Dir = s.dir
	stdin, err := cmd.StdinPipe()
	check(s.t, err)
	stdout, err := cmd.StdoutPipe()
	check(s.t, err)
	cmd.Stderr = s.t.Output()
	check(s.t, cmd.Start())
	pipes := struct {
		io.Reader
		io.WriteCloser
	}{stdout, stdin}
	e.conn = jsonrpc2.NewConn(s.t.Context(), jsonrpc2.NewBufferedStream(pipes, jsonrpc2.VSCodeObjectCodec{}), jsonrpc2.HandlerWithError(e.handle))
	e.stop = func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
	s.t.Cleanup(e.stop)

	call[json.RawMessage](e, "initialize", object{
		"rootUri":               e.uri("."),
		"initializationOptions": options,
		"capabilities": object{
			"workspace":    object{"workspaceEdit": object{"documentChanges": true}},
			"textDocument": object{"publishDiagnostics": object{"relatedInformation": true}},
		},
	})
	e.notify("initialized", object{})
	return e
}

func (e *editor) handle(_ context.Context, _ *jsonrpc2.Conn, request *jsonrpc2.Request) (any, error) {
	if request.Method != "textDocument/publishDiagnostics" {
		return nil, nil
	}
	var params struct {
		URI         string
		Diagnostics []lspDiagnostic
	}
	err := json.Unmarshal(*request.Params, &params)
	if findings := e.ours(params.URI, params.Diagnostics); len(findings) > 0 {
		select {
		case e.published <- findings:
		default:
		}
	}
	return nil, err
}

// call has no deadline but that of go test, since the first answer waits for the analysis of all dependencies.
func call[Result any](e *editor, method string, params object) Result {
	e.t.Helper()
	var result Result
	if err := e.conn.Call(e.t.Context(), method, params, &result); err != nil {
		e.t.Fatalf("%s: %v", method, err)
	}
	return result
}

func (e *editor) notify(method string, params object) {
	e.t.Helper()
	check(e.t, e.conn.Notify(e.t.Context(), method, params))
}

func (e *editor) uri(name string) string {
	return (&url.URL{Scheme: "file", Path: filepath.Join(e.dir, name)}).String()
}

func fileOf(uri string) string {
	if parsed, err := url.Parse(uri); err == nil {
		return parsed.Path
	}
	return uri
}

func (e *editor) open(name string) {
	e.t.Helper()
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": e.uri(name), "languageId": "go", "version": e.version, "text": e.read(name)}})
}

// typeText replaces the buffer of an open file without saving it.
func (e *editor) typeText(name, text string) {
	e.t.Helper()
	e.version++
	e.notify("textDocument/didChange", object{
		"textDocument":   object{"uri": e.uri(name), "version": e.version},
		"contentChanges": []object{{"text": text}},
	})
}

// pull asks for a file's diagnostics. Published ones come in stages, so they cannot show an absence.
func pull[Diagnostic any](e *editor, name string) []Diagnostic {
	e.t.Helper()
	return call[struct{ Items []Diagnostic }](e, "textDocument/diagnostic", object{"textDocument": object{"uri": e.uri(name)}}).Items
}

func (e *editor) findings(name string) []finding {
	e.t.Helper()
	diagnostics := pull[lspDiagnostic](e, name)
	for _, d := range diagnostics {
		if d.Source == "compiler" || d.Source == "syntax" {
			e.t.Errorf("%s does not compile: %s", name, d.Message)
		}
	}
	return e.ours(e.uri(name), diagnostics)
}

func (e *editor) isOurs(d lspDiagnostic) bool {
	return slices.Contains(e.rules, d.Source) || strings.HasPrefix(d.Source, "reconcilelint")
}

func (e *editor) ours(uri string, diagnostics []lspDiagnostic) []finding {
	var findings []finding
	for _, d := range diagnostics {
		if !e.isOurs(d) {
			continue
		}
		one := finding{Place: e.place(fileOf(uri), d.Range.Start.Line+1, d.Range.Start.Character+1), Rule: d.Source, Message: d.Message}
		for _, step := range d.RelatedInformation {
			one.Trace = append(one.Trace, e.step(fileOf(step.Location.URI), step.Location.Range.Start.Line+1, step.Message))
		}
		findings = append(findings, one)
	}
	return findings
}

// awaitPublished is needed before a code action, since gopls looks for fixes only among what it has published.
func (e *editor) awaitPublished(name string) {
	e.t.Helper()
	if len(e.findings(name)) == 0 {
		e.t.Fatalf("%s has no finding", name)
	}
	for {
		select {
		case findings := <-e.published:
			if strings.HasPrefix(findings[0].Place, name+":") {
				return
			}
		case <-time.After(10 * time.Minute):
			e.t.Fatalf("gopls published no finding in %s", name)
		}
	}
}

// quickFixed returns the text of an open, unchanged ASCII file after the quick fix of its first finding.
func (e *editor) quickFixed(name string) string {
	e.t.Helper()
	title, text := e.quickFix(name)
	if title == "" {
		e.t.Fatalf("gopls offers no quick fix for a finding in %s", name)
	}
	return text
}

// quickFix is quickFixed with the title of the fix, which is empty if there is none.
func (e *editor) quickFix(name string) (title, text string) {
	e.t.Helper()
	e.awaitPublished(name)
	for _, raw := range pull[json.RawMessage](e, name) {
		var d lspDiagnostic
		check(e.t, json.Unmarshal(raw, &d))
		if !e.isOurs(d) {
			continue
		}
		actions := call[[]struct {
			Title string
			Edit  struct{ DocumentChanges []struct{ Edits []lspEdit } }
		}](e, "textDocument/codeAction", object{
			"textDocument": object{"uri": e.uri(name)},
			"range":        d.Range,
			"context":      object{"diagnostics": []json.RawMessage{raw}, "only": []string{"quickfix"}},
		})
		if len(actions) > 0 && len(actions[0].Edit.DocumentChanges) == 1 {
			return actions[0].Title, applyEdits(e.read(name), actions[0].Edit.DocumentChanges[0].Edits)
		}
	}
	return "", ""
}

type lspEdit struct {
	Range   lspRange
	NewText string
}

func applyEdits(text string, edits []lspEdit) string {
	lines := strings.SplitAfter(text, "\n")
	offset := func(p lspPosition) int { return len(strings.Join(lines[:p.Line], "")) + p.Character }
	slices.SortStableFunc(edits, func(a, b lspEdit) int { return offset(a.Range.Start) - offset(b.Range.Start) })
	for _, edit := range slices.Backward(edits) {
		text = text[:offset(edit.Range.Start)] + edit.NewText + text[offset(edit.Range.End):]
	}
	return text
}
