package cachemutation

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/rule/edit"
)

// copier replaces the one variable that holds the object by a deep copy.
type copier struct {
	*edit.Editor
	info   *types.Info
	body   *ast.BlockStmt
	change token.Pos
}

func fix(pass *analysis.Pass, change query.CachedEdit) []analysis.SuggestedFix {
	e := edit.At(pass, change.Obtained)
	signature, body := e.Function()
	if body == nil || change.At.File != change.Obtained.File {
		return nil
	}
	c := &copier{e, pass.TypesInfo, body, e.Pos(change.At)}
	if call := e.Call(); call != nil && change.Reader != "" {
		if assignment, ok := e.Parent(call).(*ast.AssignStmt); ok && len(assignment.Rhs) == 1 {
			c.afterAssignment(assignment)
		}
	} else if signature.Params().Len() == 1 {
		c.throughOnlyUse(signature.Params().At(0), body.Pos())
	}
	return e.Fix("Change a deep copy")
}

// afterAssignment copies below an assignment and the tests of its error.
func (c *copier) afterAssignment(assignment *ast.AssignStmt) {
	object, statements := c.Variable(assignment.Lhs[0]), c.Siblings(assignment)
	holdsObject := func(other ast.Expr) bool { return c.Variable(other) != nil && hasDeepCopy(c.Variable(other)) }
	if object == nil || statements == nil || slices.ContainsFunc(assignment.Lhs[1:], holdsObject) {
		return
	}
	if !hasDeepCopy(object) {
		c.throughOnlyUse(object, assignment.End())
		return
	}
	var last ast.Stmt = assignment
	for _, statement := range statements[slices.Index(statements, last)+1:] {
		test, ok := statement.(*ast.IfStmt)
		if !ok || test.Init != nil || !slices.ContainsFunc(assignment.Lhs[1:], func(other ast.Expr) bool { return len(c.uses(test.Cond, c.Variable(other))) > 0 }) {
			break
		}
		if test.End() > c.change {
			return
		}
		last = test
	}
	c.InsertAfter(last, copyOf(object))
}

// throughOnlyUse follows a list or an interface to the loop or the assertion that gives the object
// its name. Any later use would miss the changes once they go to a copy.
func (c *copier) throughOnlyUse(holder *types.Var, after token.Pos) {
	uses := slices.DeleteFunc(c.uses(c.body, holder), func(use *ast.Ident) bool {
		_, isArgument := c.Parent(use).(*ast.CallExpr)
		isEarlierRead := isArgument && use.Pos() < c.change && c.onlyReads(use)
		return use.Pos() < after || isEarlierRead
	})
	if len(uses) != 1 {
		return
	}
	switch user := c.Parent(uses[0]).(type) {
	case *ast.RangeStmt:
		if object := c.Variable(user.Value); object != nil && hasDeepCopy(object) {
			c.Prepend(user.Body, copyOf(object))
		}
	case *ast.TypeAssertExpr:
		if assignment, ok := c.Parent(user).(*ast.AssignStmt); ok && len(assignment.Rhs) == 1 && user.Type != nil {
			c.afterAssignment(assignment)
		}
	}
}

// onlyReads recognises len and the variadic calls by which code logs a value.
func (c *copier) onlyReads(use *ast.Ident) bool {
	call := c.Parent(use).(*ast.CallExpr)
	signature, ok := c.info.TypeOf(call.Fun).(*types.Signature)
	isLen := c.info.Types[call.Fun].IsBuiltin() && c.Text(call.Fun) == "len"
	isVariadicOperand := ok && signature.Variadic() && !call.Ellipsis.IsValid() && call.Args[0] != use
	return isLen || isVariadicOperand
}

func (c *copier) uses(within ast.Node, object *types.Var) (uses []*ast.Ident) {
	for node := range ast.Preorder(within) {
		if ident, ok := node.(*ast.Ident); ok && object != nil && c.info.Uses[ident] == object {
			uses = append(uses, ident)
		}
	}
	return uses
}

func hasDeepCopy(object *types.Var) bool {
	found, _, _ := types.LookupFieldOrMethod(object.Type(), false, nil, "DeepCopy")
	method, ok := found.(*types.Func)
	return ok && method.Signature().Params().Len() == 0 && method.Signature().Results().Len() == 1 &&
		types.Identical(method.Signature().Results().At(0).Type(), object.Type())
}

func copyOf(object *types.Var) string { return object.Name() + " = " + object.Name() + ".DeepCopy()" }
