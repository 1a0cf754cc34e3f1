// Package edit builds suggested fixes that leave a file formatted and type-correct.
//
// An Editor that meets something it cannot do withdraws its fix, so a rule checks only what
// it needs to know itself:
//
//	e := edit.At(pass, at)
//	if call := e.Call(); call != nil {
//		e.Suffix(call, ".DeepCopy()")
//	}
//	finding.Fixes = e.Fix("Change a deep copy")
package edit

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/astutil"

	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// Editor collects the edits of one fix, all in one file.
type Editor struct {
	// Path lists the syntax around the position, innermost first. It is empty if the position
	// is not in the package.
	Path []ast.Node

	pass      *analysis.Pass
	pos       token.Pos
	syntax    *ast.File
	file      *token.File
	content   []byte
	edits     []analysis.TextEdit
	added     map[string]string // the names of the added imports, by path
	withdrawn bool
}

// At starts a fix at a position.
func At(pass *analysis.Pass, at source.Position) *Editor {
	e := &Editor{pass: pass, added: map[string]string{}, withdrawn: true}
	for _, syntax := range pass.Files {
		file := pass.Fset.File(syntax.FileStart)
		if file == nil || file.Name() != at.File || pass.ReadFile == nil {
			continue
		}
		content, err := pass.ReadFile(at.File)
		if pos := source.In(file, at); err == nil && len(content) == file.Size() && pos.IsValid() {
			e.pos, e.syntax, e.file, e.content, e.withdrawn = pos, syntax, file, content, false
			e.Path, _ = astutil.PathEnclosingInterval(syntax, pos, pos+1)
		}
	}
	return e
}

// Pos converts a position in the file that is being edited.
func (e *Editor) Pos(at source.Position) token.Pos { return source.In(e.file, at) }

// Withdraw gives up the fix.
func (e *Editor) Withdraw() { e.withdrawn = true }

// Fix returns the fix under a title that starts with a verb. It returns nil if nothing was edited,
// if the fix was withdrawn, or if it would leave a variable unused.
func (e *Editor) Fix(title string) []analysis.SuggestedFix {
	if e.withdrawn || len(e.edits) == 0 || !e.dropOrphans() {
		return nil
	}
	slices.SortStableFunc(e.edits, func(a, b analysis.TextEdit) int {
		return cmp.Or(cmp.Compare(a.Pos, b.Pos), cmp.Compare(a.End, b.End))
	})
	var edits []analysis.TextEdit
	for _, edit := range e.edits {
		if bytes.Contains(e.content, []byte("\r\n")) {
			edit.NewText = bytes.ReplaceAll(edit.NewText, []byte("\n"), []byte("\r\n"))
		}
		switch last := len(edits) - 1; {
		case last < 0 || edits[last].End < edit.Pos:
			edits = append(edits, edit)
		case edits[last].End == edit.Pos:
			// Drivers disagree on the order of edits that touch.
			edits[last].End, edits[last].NewText = edit.End, slices.Concat(edits[last].NewText, edit.NewText)
		default:
			return nil
		}
	}
	return []analysis.SuggestedFix{{Message: title, TextEdits: edits}}
}

// Text returns a node as it is written, with plain line feeds.
func (e *Editor) Text(node ast.Node) string { return e.between(node.Pos(), node.End()) }

func (e *Editor) between(from, to token.Pos) string {
	if e.file == nil {
		return ""
	}
	return strings.ReplaceAll(string(e.content[e.file.Offset(from):e.file.Offset(to)]), "\r\n", "\n")
}

func (e *Editor) splice(from, to token.Pos, text string) {
	if e.file == nil || e.pass.Fset.File(from) != e.file {
		e.Withdraw()
		return
	}
	e.edits = append(e.edits, analysis.TextEdit{Pos: from, End: to, NewText: []byte(text)})
}

func (e *Editor) line(pos token.Pos) int { return e.file.PositionFor(pos, false).Line }

func (e *Editor) lineStart(pos token.Pos) token.Pos { return e.file.LineStart(e.line(pos)) }

// nextLine returns the start of the line after that of pos.
func (e *Editor) nextLine(pos token.Pos) token.Pos {
	if line := e.line(pos); line < e.file.LineCount() {
		return e.file.LineStart(line + 1)
	}
	return e.syntax.FileEnd
}

func (e *Editor) indentation(pos token.Pos) string {
	before := e.between(e.lineStart(pos), pos)
	return before[:len(before)-len(strings.TrimLeft(before, " \t"))]
}

func (e *Editor) startsLine(pos token.Pos) bool {
	return strings.TrimSpace(e.between(e.lineStart(pos), pos)) == ""
}

// endsLine reports whether no more than a comma and a comment follow pos on its line.
func (e *Editor) endsLine(pos token.Pos) bool {
	rest := strings.Trim(e.between(pos, e.nextLine(pos)), ", \t\n")
	return rest == "" || strings.HasPrefix(rest, "//")
}
