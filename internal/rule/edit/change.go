package edit

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// Prefix puts text directly before a node.
func (e *Editor) Prefix(node ast.Node, text string) { e.splice(node.Pos(), node.Pos(), text) }

// Suffix puts text directly after a node.
func (e *Editor) Suffix(node ast.Node, text string) { e.splice(node.End(), node.End(), text) }

// Replace puts text in the place of a node. A comment in the node that text lacks moves above the statement.
func (e *Editor) Replace(node ast.Node, text string) { e.ReplaceRange(node.Pos(), node.End(), text) }

// ReplaceRange is Replace for a stretch of the file.
func (e *Editor) ReplaceRange(from, to token.Pos, text string) {
	if e.withdrawn {
		return
	}
	if lost := e.comments(from, to, text); len(lost) > 0 {
		statement := listed(e.pathAt(from))
		if statement == nil {
			e.Withdraw()
			return
		}
		e.InsertBefore(statement, lost...)
	}
	e.splice(from, to, text)
}

// InsertBefore puts lines above a statement, at its indentation. A line carries only the tabs that go beyond that.
func (e *Editor) InsertBefore(statement ast.Stmt, lines ...string) {
	if e.withdrawn || !e.standsAlone(statement) {
		e.Withdraw()
		return
	}
	at := e.lineStart(statement.Pos())
	e.splice(at, at, e.indented(statement.Pos(), lines))
}

// InsertAfter puts lines below a statement and the comment at its end.
func (e *Editor) InsertAfter(statement ast.Stmt, lines ...string) {
	if e.withdrawn || !e.standsAlone(statement) {
		e.Withdraw()
		return
	}
	at := e.nextLine(statement.End())
	e.splice(at, at, e.indented(statement.Pos(), lines))
}

// Delete removes a statement, or an element of a literal or of an argument list with its comma. Its comments stay.
func (e *Editor) Delete(node ast.Node) {
	if e.withdrawn {
		return
	}
	from, to := node.Pos(), node.End()
	if e.startsLine(from) && e.endsLine(to) {
		start, end := e.lineStart(from), e.nextLine(to)
		kept := e.indented(from, e.comments(start, end, ""))
		if kept == "" && e.lineAt(start-1) == "" && strings.HasPrefix(e.lineAt(end), "}") {
			start = e.lineStart(start - 1)
		}
		e.splice(start, end, kept)
		return
	}
	var siblings []ast.Expr
	switch parent := e.Parent(node).(type) {
	case *ast.CompositeLit:
		if siblings = parent.Elts; len(siblings) == 1 {
			from, to = parent.Lbrace+1, parent.Rbrace
		}
	case *ast.CallExpr:
		if siblings = parent.Args; len(siblings) == 1 {
			from, to = parent.Lparen+1, parent.Rparen
		}
	}
	switch at := slices.IndexFunc(siblings, func(sibling ast.Expr) bool { return sibling == node }); {
	case at < 0:
		e.Withdraw()
	case at+1 < len(siblings):
		to = siblings[at+1].Pos()
	case at > 0:
		from = siblings[at-1].End()
	}
	e.ReplaceRange(from, to, "")
}

// standsAlone reports whether a statement is one of a block's, and shares no line with another.
func (e *Editor) standsAlone(statement ast.Stmt) bool {
	return statement != nil && e.Siblings(statement) != nil && e.startsLine(statement.Pos()) && e.endsLine(statement.End())
}

func (e *Editor) indented(like token.Pos, lines []string) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(e.indentation(like) + line + "\n")
	}
	return text.String()
}

// comments lists the comments in a stretch, but for those that kept holds.
func (e *Editor) comments(from, to token.Pos, kept string) []string {
	var found []string
	for _, group := range e.syntax.Comments {
		for _, comment := range group.List {
			if from <= comment.Pos() && comment.Pos() < to && !strings.Contains(kept, comment.Text) {
				found = append(found, comment.Text)
			}
		}
	}
	return found
}

// Prepend puts lines at the start of a block, which it spreads out if it is written on one line.
func (e *Editor) Prepend(block *ast.BlockStmt, lines ...string) {
	if e.withdrawn || len(block.List) == 0 {
		e.Withdraw()
		return
	}
	inner := make([]string, len(lines))
	for i, line := range lines {
		inner[i] = "\t" + line
	}
	if e.endsLine(block.Lbrace + 1) {
		at := e.nextLine(block.Lbrace)
		e.splice(at, at, e.indented(block.Rbrace, inner))
		return
	}
	if len(block.List) > 1 || e.line(block.Lbrace) != e.line(block.Rbrace) {
		e.Withdraw()
		return
	}
	only, margin := block.List[0], e.indentation(block.Lbrace)
	e.ReplaceRange(block.Lbrace+1, only.Pos(), "\n"+e.indented(block.Lbrace, inner)+margin+"\t")
	e.ReplaceRange(only.End(), block.Rbrace, "\n"+margin)
}

// ReplaceLines puts lines in the place of a statement, at its indentation. A comment at its end
// stays on the last of them.
func (e *Editor) ReplaceLines(statement ast.Stmt, lines ...string) {
	if e.withdrawn || !e.standsAlone(statement) {
		e.Withdraw()
		return
	}
	e.Replace(statement, strings.TrimSpace(e.indented(statement.Pos(), lines)))
}

// AddElse gives an if statement an else-if branch of one line.
func (e *Editor) AddElse(statement *ast.IfStmt, condition, line string) {
	if e.withdrawn || statement.Else != nil {
		e.Withdraw()
		return
	}
	margin := e.indentation(statement.Pos())
	e.Suffix(statement, " else if "+condition+" {\n"+margin+"\t"+line+"\n"+margin+"}")
}
