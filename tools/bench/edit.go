package main

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// sourceFiles lists the Go files that ./... builds in dir.
func sourceFiles(ctx context.Context, dir string) ([]string, error) {
	const ownFiles = `{{if not .DepOnly}}{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}{{end}}`
	cmd := exec.CommandContext(ctx, "go", "list", "-deps", "-f", ownFiles, "./...")
	cmd.Dir = dir
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("the module does not load (%w):\n%s", err, &stderr)
	}
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == '\n' }), nil
}

// editor changes the body of one function in place. A copy of the module would lose its local replacements.
type editor struct {
	file     string
	original []byte
	offset   int
}

// newEditor picks the largest file with a Reconcile method, or with any function if anyFunction is set.
func newEditor(files []string, anyFunction bool) (*editor, error) {
	var best editor
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		if len(content) <= len(best.original) {
			continue
		}
		syntax, err := parser.ParseFile(token.NewFileSet(), file, content, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		for _, decl := range syntax.Decls {
			fn, ok := decl.(*ast.FuncDecl)
			if ok && fn.Body != nil && (fn.Name.Name == "Reconcile" || anyFunction && best.file != file) {
				best = editor{file: file, original: content, offset: int(fn.Body.Lbrace-syntax.FileStart) + 1}
			}
		}
	}
	if best.file == "" {
		return nil, errors.New("found no Reconcile method to edit; name a file that has a function with -edit")
	}
	return &best, nil
}

// edit adds a statement that no cache has seen. A comment would leave the compiled code as it was.
func (e *editor) edit() error {
	return os.WriteFile(e.file, e.with(fmt.Sprintf("println(%d);", rand.Int32())), 0o666)
}

// with returns the file with a line added at the start of the function.
func (e *editor) with(statement string) []byte {
	return slices.Concat(e.original[:e.offset], []byte("\n\t"+statement), e.original[e.offset:])
}

func (e *editor) restore() error { return os.WriteFile(e.file, e.original, 0o666) }
