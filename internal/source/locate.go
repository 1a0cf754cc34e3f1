package source

import "go/token"

// Locate finds p in the files that keep accepts. It returns token.NoPos if there is none.
func Locate(fset *token.FileSet, p Position, keep func(*token.File) bool) token.Pos {
	pos := token.NoPos
	fset.Iterate(func(file *token.File) bool {
		if file.Name() == p.File && keep(file) {
			pos = In(file, p)
		}
		return !pos.IsValid()
	})
	return pos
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
