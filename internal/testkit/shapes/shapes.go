// Package shapes writes controllers of any size with bugs planted in them, to measure cost and to show that size hides none.
package shapes

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"text/template"

	"golang.org/x/tools/txtar"
)

//go:embed shapes.tmpl
var text string

var templates = template.Must(template.New("").Funcs(template.FuncMap{"next": func(n int) int { return n + 1 }}).Parse(text))

// Shape is a template of shapes.tmpl, which says what its two sizes count.
type Shape struct {
	Name string
	N, M int
}

func (s Shape) String() string {
	return strings.TrimSuffix(fmt.Sprint(s.Name, " ", s.N, " ", s.M), " 0")
}

// Folder is where Write puts the shape.
func (s Shape) Folder() string { return strings.ReplaceAll(s.String(), " ", "_") }

// Bug is a line that a rule must report.
type Bug struct {
	Rule, File string
	Line       int
}

// Write adds the shape to a module that requires controller-runtime, and returns its bugs.
func (s Shape) Write(dir, module string) (bugs []Bug, err error) {
	var files bytes.Buffer
	data := struct {
		Shape
		Path string
	}{s, module + "/" + s.Folder()}
	if err := errors.Join(templates.ExecuteTemplate(&files, s.Name, data), templates.ExecuteTemplate(&files, "api", data)); err != nil {
		return nil, err
	}
	for _, file := range txtar.Parse(files.Bytes()).Files {
		name := filepath.Join(dir, s.Folder(), filepath.FromSlash(file.Name))
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, file.Data, 0o666)); err != nil {
			return nil, err
		}
		for i, line := range strings.Split(string(file.Data), "\n") {
			if _, rule, isPlanted := strings.Cut(line, "// planted "); isPlanted {
				bugs = append(bugs, Bug{strings.TrimSpace(rule), name, i + 1})
			}
		}
	}
	return bugs, nil
}
