package main

import (
	"bytes"
	"embed"
	"fmt"
	"os"
	"path/filepath"
	"text/template"

	"golang.org/x/mod/modfile"
)

//go:embed templates
var templateFiles embed.FS

var templates = template.Must(template.ParseFS(templateFiles, "templates/*"))

const modulePath = "example.com/growth"

// newModule makes a module with the requirements of the one in like, which must use controller-runtime.
func newModule(dir, like string) error {
	file := filepath.Join(like, "go.mod")
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	mod, err := modfile.Parse(file, data, nil)
	if err != nil {
		return err
	}
	if err := mod.AddModuleStmt(modulePath); err != nil {
		return err
	}
	sums, err := os.ReadFile(filepath.Join(like, "go.sum"))
	if err != nil {
		return err
	}
	if err := write(filepath.Join(dir, "go.mod"), modfile.Format(mod.Syntax)); err != nil {
		return err
	}
	return write(filepath.Join(dir, "go.sum"), sums)
}

// writeControllers writes a package for each controller, with one forgotten error, and a main that wires them all.
func writeControllers(dir string, count int) error {
	var numbers []int
	for n := 1; n <= count; n++ {
		numbers = append(numbers, n)
		if err := render(filepath.Join(dir, fmt.Sprint("c", n)), "controller.go", n); err != nil {
			return err
		}
	}
	return render(dir, "main.go", numbers)
}

// writeChain writes packages that each pass a write on to the one below.
func writeChain(dir string, depth int) error {
	for n := 1; n <= depth; n++ {
		if err := render(filepath.Join(dir, fmt.Sprint("link", n)), "link.go", struct{ Depth, Below int }{n, n - 1}); err != nil {
			return err
		}
	}
	return nil
}

func render[Data any](dir, name string, data Data) error {
	var text bytes.Buffer
	if err := templates.ExecuteTemplate(&text, name+".tmpl", data); err != nil {
		return err
	}
	return write(filepath.Join(dir, name), text.Bytes())
}

func write(file string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	return os.WriteFile(file, content, 0o666)
}
