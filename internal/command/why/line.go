// Package why explains what follows one line of a pass, and what was found there.
package why

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// placePattern also takes the column and the colon of a place that was copied from a finding.
var placePattern = regexp.MustCompile(`^(.+?):(\d+)(?::\d+)?:?$`)

// ParsePlace splits FILE:LINE.
func ParsePlace(text string) (file string, line int, err error) {
	if match := placePattern.FindStringSubmatch(text); match != nil {
		if line, err = strconv.Atoi(match[2]); err == nil && line > 0 {
			return match[1], line, nil
		}
	}
	return "", 0, fmt.Errorf("%q is not FILE:LINE, as in internal/controller/widget.go:41", text)
}

// Locate finds the innermost function around a line. Outside any, First and Last are zero.
func Locate(file string, number int) (query.Line, error) {
	line := query.Line{File: file, Line: number}
	if !strings.HasSuffix(file, ".go") {
		return line, fmt.Errorf("%s is not a Go file", file)
	}
	content, err := os.ReadFile(file)
	if err != nil {
		return line, err
	}
	fset := token.NewFileSet()
	syntax, err := parser.ParseFile(fset, file, content, parser.SkipObjectResolution)
	if err != nil {
		return line, err
	}
	if count := fset.File(syntax.FileStart).LineCount(); number > count {
		return line, fmt.Errorf("%s has no line %d; it ends at line %d", file, number, count)
	}
	for node := range ast.Preorder(syntax) {
		first, last := source.At(fset, node.Pos()).Line, source.At(fset, node.End()).Line
		// The line on which a literal opens or closes also runs in the function around it.
		isSharedWithOuter := line.First > 0 && (number == first || number == last)
		if isFunction(node) && first <= number && number <= last && !isSharedWithOuter {
			line.First, line.Last = first, last
		}
	}
	return line, nil
}

func isFunction(node ast.Node) bool {
	switch node.(type) {
	case *ast.FuncDecl, *ast.FuncLit:
		return true
	}
	return false
}
