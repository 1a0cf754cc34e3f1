package edit

import (
	"go/ast"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
)

// UnlessRemarked makes an edit unsafe if a line of comment stands directly above one of the statements that it
// overrules. Whatever that says, it may be untrue afterwards, and only a person can tell.
func (e *Editor) UnlessRemarked(safety query.Safety, statements ...ast.Stmt) query.Safety {
	if e.syntax != nil && slices.ContainsFunc(statements, e.isRemarked) {
		return min(safety, query.Unsafe)
	}
	return safety
}

func (e *Editor) isRemarked(statement ast.Stmt) bool {
	return slices.ContainsFunc(e.syntax.Comments, func(group *ast.CommentGroup) bool {
		return e.line(group.End())+1 == e.line(statement.Pos()) && e.startsLine(group.Pos())
	})
}
