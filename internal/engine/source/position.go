// Package source names places in Go files in a form that outlives a file set.
package source

import (
	"cmp"
	"fmt"
	"go/token"
)

// Position is a physical place in a file: //line directives do not move it.
type Position struct {
	File   string
	Line   int
	Column int
}

// At converts a position of fset.
func At(fset *token.FileSet, pos token.Pos) Position {
	p := fset.PositionFor(pos, false)
	return Position{File: p.Filename, Line: p.Line, Column: p.Column}
}

// IsValid reports whether p names a line.
func (p Position) IsValid() bool { return p.Line > 0 }

func (p Position) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column) }

// Compare orders positions by file, line and column.
func (p Position) Compare(q Position) int {
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
}

// In converts p to a position in file, or to token.NoPos if the file is too short.
func In(file *token.File, p Position) token.Pos {
	if p.Line < 1 || p.Line > file.LineCount() {
		return token.NoPos
	}
	start := file.LineStart(p.Line)
	pos := start + token.Pos(max(p.Column, 1)-1)
	// Files read from export data keep lines but no columns.
	if int(pos) > file.Base()+file.Size() || file.PositionFor(pos, false).Line != p.Line {
		return start
	}
	return pos
}

// Position returns p, so that a position serves wherever something with a place does.
func (p Position) Position() Position { return p }
