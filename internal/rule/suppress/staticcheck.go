package suppress

import (
	"go/ast"
	"go/token"
	"path"
	"regexp"
	"strings"

	"honnef.co/go/tools/analysis/lint"
)

// attachedLines returns, for each //lint: comment of a file, the one line that it covers for staticcheck.
func attachedLines(fset *token.FileSet, file *ast.File) map[*ast.Comment]int {
	lines := map[*ast.Comment]int{}
	for _, directive := range lint.ParseDirectives([]*ast.File{file}, fset) {
		lines[directive.Directive] = fset.PositionFor(directive.Node.Pos(), false).Line
	}
	return lines
}

// matches takes a glob as staticcheck does, so a malformed one matches nothing.
func matches(glob, name string) bool {
	matched, _ := path.Match(glob, name)
	return matched
}

func isGlob(name string) bool { return strings.ContainsAny(name, "*?[") }

// isStaticchecks recognises the names of its checks and the globs for them, such as sa1019 and st*.
var isStaticchecks = regexp.MustCompile(`^(s|sa|st|qf|u)[0-9*?[]`).MatchString
