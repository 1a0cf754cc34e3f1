package suppress

import (
	"go/ast"
	"go/token"
)

// Reach is the lines that a comment covers.
type Reach struct {
	// From and To are the first and the last. It also covers Attached, the line that staticcheck
	// gives it, which can lie above.
	From, To, Attached int
	// IsOnFunction says that they are a whole function.
	IsOnFunction bool
}

// reach finds them. After code that is the comment's own line, and the next too if the code opens
// a block. On a line of its own it is the code that follows: for nolint all of it, as in
// golangci-lint, and for lint:ignore a function, or anything else up to its block.
func reach(lines *token.File, file *ast.File, written *ast.Comment, command Command) Reach {
	lineOf := func(pos token.Pos) int { return lines.PositionFor(pos, false).Line }
	line := lineOf(written.Pos())
	before, next := neighbours(file, written.Pos())
	_, isOnFunction := next.(*ast.FuncDecl)
	switch {
	case before.pos.IsValid() && lineOf(before.pos) == line:
		if before.opensBlock && command == ignore {
			return Reach{From: line, To: line + 1}
		}
		return Reach{From: line, To: line}
	case next == nil:
		return Reach{From: line, To: line}
	case command == nolint || isOnFunction:
		return Reach{From: line, To: lineOf(next.End()), IsOnFunction: isOnFunction}
	}
	return Reach{From: line, To: lineOf(endOfHead(next))}
}

type lastToken struct {
	pos        token.Pos
	opensBlock bool
}

// neighbours finds the last token before pos, and the largest node that starts first after it.
func neighbours(file *ast.File, pos token.Pos) (before lastToken, next ast.Node) {
	saw := func(at token.Pos, opensBlock bool) {
		if at < pos && at >= before.pos {
			before = lastToken{at, opensBlock}
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case nil, *ast.CommentGroup:
			return false
		case *ast.BlockStmt:
			saw(node.Lbrace, true)
		case *ast.CaseClause:
			saw(node.Colon, true)
		case *ast.CommClause:
			saw(node.Colon, true)
		}
		if node.Pos() > pos {
			if next == nil || node.Pos() < next.Pos() {
				next = node
			}
			return false
		}
		if node.Pos() > before.pos {
			saw(node.Pos(), false)
		}
		saw(node.End()-1, false)
		// In a chain of calls, the link that follows is its name and its arguments.
		if call, ok := node.(*ast.CallExpr); ok {
			if link, ok := call.Fun.(*ast.SelectorExpr); ok && link.X.End() <= pos && pos < link.Sel.Pos() {
				next = &ast.CallExpr{Fun: link.Sel, Lparen: call.Lparen, Args: call.Args, Rparen: call.Rparen}
			}
		}
		return node.End() > pos
	})
	return before, next
}

// endOfHead is where a node ends or its first block opens.
func endOfHead(node ast.Node) token.Pos {
	end := node.End()
	ast.Inspect(node, func(inner ast.Node) bool {
		switch inner := inner.(type) {
		case *ast.File:
			end = inner.Name.End()
		case *ast.BlockStmt:
			end = min(end, inner.Lbrace)
		case *ast.CaseClause:
			end = min(end, inner.Colon)
		case *ast.CommClause:
			end = min(end, inner.Colon)
		}
		return inner != nil && inner.Pos() < end
	})
	return end
}
