package edit

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/astutil"

	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// Enclosing returns the innermost node of a type around the position, or nil.
func Enclosing[Node ast.Node](e *Editor) Node {
	for _, node := range e.Path {
		if found, ok := node.(Node); ok {
			return found
		}
	}
	var none Node
	return none
}

// Call returns the call whose called name or opening parenthesis is at the position, or nil.
func (e *Editor) Call() *ast.CallExpr {
	for _, node := range e.Path {
		if call, ok := node.(*ast.CallExpr); ok && e.pos <= call.Lparen {
			return call
		}
		if _, ok := node.(ast.Stmt); ok {
			break
		}
	}
	return nil
}

// Return returns the return statement whose keyword is at the position, or nil.
func (e *Editor) Return() *ast.ReturnStmt {
	if statement := Enclosing[*ast.ReturnStmt](e); statement != nil && statement.Pos() == e.pos {
		return statement
	}
	return nil
}

// Function returns the signature and the body of the innermost function around the position, or nils.
func (e *Editor) Function() (*types.Signature, *ast.BlockStmt) {
	for _, node := range e.Path {
		switch fn := node.(type) {
		case *ast.FuncLit:
			return e.pass.TypesInfo.TypeOf(fn).(*types.Signature), fn.Body
		case *ast.FuncDecl:
			return e.pass.TypesInfo.Defs[fn.Name].(*types.Func).Signature(), fn.Body
		}
	}
	return nil, nil
}

// Parent returns the node that directly holds another of the file, or nil.
func (e *Editor) Parent(node ast.Node) ast.Node {
	if e.syntax == nil || node == nil {
		return nil
	}
	var parent ast.Node
	ast.PreorderStack(e.syntax, nil, func(other ast.Node, stack []ast.Node) bool {
		if other == node && len(stack) > 0 {
			parent = stack[len(stack)-1]
		}
		return parent == nil && other.Pos() <= node.Pos() && node.End() <= other.End()
	})
	return parent
}

// Siblings lists the statements of the block or case that holds a statement, itself included.
// It returns nil for one that stands elsewhere, as in the head of an if.
func (e *Editor) Siblings(statement ast.Stmt) []ast.Stmt {
	return source.Statements(e.Parent(statement))
}

// NextIf returns the if statement that directly follows a statement and has no init, or nil.
func (e *Editor) NextIf(statement ast.Stmt) *ast.IfStmt {
	statements := e.Siblings(statement)
	if at := slices.Index(statements, statement); at >= 0 && at+1 < len(statements) {
		if next, ok := statements[at+1].(*ast.IfStmt); ok && next.Init == nil {
			return next
		}
	}
	return nil
}

func (e *Editor) pathAt(pos token.Pos) []ast.Node {
	path, _ := astutil.PathEnclosingInterval(e.syntax, pos, pos+1)
	return path
}

func listed(path []ast.Node) ast.Stmt {
	for i := 1; i < len(path); i++ {
		if statement, ok := path[i-1].(ast.Stmt); ok && slices.Contains(source.Statements(path[i]), statement) {
			return statement
		}
	}
	return nil
}
