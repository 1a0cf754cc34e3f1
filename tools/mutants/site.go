package main

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"
)

// site is a node of the syntax tree, with what a kind needs in order to read it.
type site struct {
	*decl
	inspector.Cursor
}

func (s site) parent() site { return site{s.decl, s.Parent()} }

// at returns the site of another node of the same declaration.
func (s site) at(node ast.Node) site {
	c, _ := s.root.FindNode(node)
	return site{s.decl, c}
}

func (s site) typeOf(e ast.Expr) types.Type { return s.pkg.TypesInfo.TypeOf(e) }

func (s site) text(node ast.Node) string {
	return string(s.content[s.tokens.Offset(node.Pos()):s.tokens.Offset(node.End())])
}

// callee returns the function or interface method that the node calls, or nil.
func (s site) callee() *types.Func {
	call, ok := s.Node().(*ast.CallExpr)
	if !ok {
		return nil
	}
	if fn, ok := typeutil.Callee(s.pkg.TypesInfo, call).(*types.Func); ok && fn.Pkg() != nil {
		return fn
	}
	return nil
}

func (s site) isCallOf(pkg string, names ...string) bool {
	fn := s.callee()
	return fn != nil && fn.Pkg().Path() == pkg && slices.Contains(names, fn.Name())
}

// calls reports whether a call within the node passes a test.
func (s site) calls(test func(site) bool) bool {
	for c := range s.Preorder((*ast.CallExpr)(nil)) {
		if test(site{s.decl, c}) {
			return true
		}
	}
	return false
}

// leadsTo reports whether the node is a call that passes a test, or that leads to one in the module.
func (s site) leadsTo(test func(site) bool) bool {
	fn := s.callee()
	return fn != nil && (test(s) || reach(s.prog.targets(fn)...).has(test))
}

// mentions reports whether a name within the node stands for something that passes a test.
func (s site) mentions(test func(types.Object) bool) bool {
	for c := range s.Preorder((*ast.Ident)(nil)) {
		if object := s.pkg.TypesInfo.Uses[c.Node().(*ast.Ident)]; object != nil && test(object) {
			return true
		}
	}
	return false
}

// results returns those of the innermost function around the node.
func (s site) results() *types.Tuple {
	for c := range s.Enclosing((*ast.FuncLit)(nil), (*ast.FuncDecl)(nil)) {
		if literal, ok := c.Node().(*ast.FuncLit); ok {
			return s.typeOf(literal).(*types.Signature).Results()
		}
		return s.object.(*types.Func).Signature().Results()
	}
	return nil
}

// branch returns the innermost if or case of its function whose body holds the node.
func (s site) branch() (site, bool) {
	for c := range s.Enclosing() {
		switch node := c.Node().(type) {
		case *ast.FuncLit:
			return site{}, false
		case *ast.CaseClause:
			return site{s.decl, c}, true
		case *ast.IfStmt:
			if node.Body.Pos() <= s.Node().Pos() {
				return site{s.decl, c}, true
			}
		}
	}
	return site{}, false
}

// isListed reports whether the node is a statement with room for others beside it.
func (s site) isListed() bool {
	_, isStatement := s.Node().(ast.Stmt)
	switch s.Parent().Node().(type) {
	case *ast.BlockStmt, *ast.CaseClause:
		return isStatement
	}
	return false
}

// statement returns the innermost listed statement that holds the node.
func (s site) statement() (site, bool) {
	for c := range s.Enclosing() {
		if outer := (site{s.decl, c}); outer.isListed() {
			return outer, true
		}
	}
	return site{}, false
}

// followingTest returns the if that is evaluated straight after an assignment, or nil.
func (s site) followingTest() *ast.IfStmt {
	if _, ok := s.Node().(*ast.AssignStmt); !ok {
		return nil
	}
	if test, ok := s.Parent().Node().(*ast.IfStmt); ok {
		return test
	}
	if next, ok := s.NextSibling(); ok {
		if test, ok := next.Node().(*ast.IfStmt); ok && test.Init == nil {
			return test
		}
	}
	return nil
}

// failedTest returns the error that a condition holds to be other than nil, alone or in a conjunction.
func (s site) failedTest(condition ast.Expr) ast.Expr {
	test, ok := ast.Unparen(condition).(*ast.BinaryExpr)
	switch {
	case !ok:
	case test.Op == token.LAND:
		if failure := s.failedTest(test.X); failure != nil {
			return failure
		}
		return s.failedTest(test.Y)
	case test.Op == token.NEQ && s.isNil(test.Y) && isError(s.typeOf(test.X)):
		return test.X
	}
	return nil
}

func (s site) isNil(e ast.Expr) bool { return s.pkg.TypesInfo.Types[e].IsNil() }

func finalReturn(block *ast.BlockStmt) *ast.ReturnStmt {
	if len(block.List) == 0 {
		return nil
	}
	ret, _ := last(block.List).(*ast.ReturnStmt)
	return ret
}

func last[T any](list []T) T { return list[len(list)-1] }

// field returns the element of a literal that sets one of the fields, or nil.
func field(literal *ast.CompositeLit, names ...string) *ast.KeyValueExpr {
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			if key, ok := pair.Key.(*ast.Ident); ok && slices.Contains(names, key.Name) {
				return pair
			}
		}
	}
	return nil
}
