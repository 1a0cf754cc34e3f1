package source

import "go/token"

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
