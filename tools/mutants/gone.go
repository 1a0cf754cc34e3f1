package main

import "go/ast"

// goneReturns lists the returns of Reconcile methods for an object that no longer exists. There it is true that no work is left.
func (p *program) goneReturns() (places []place) {
	for _, d := range keep(p.methods["Reconcile"], func(d *decl) bool { return p.passes[d] }) {
		var first *ast.CallExpr
		for c := range d.root.Preorder((*ast.CallExpr)(nil)) {
			s, get := site{d, c}, c.Node().(*ast.CallExpr)
			if !s.isCallOf(clientPath, "Get") || len(get.Args) < 3 {
				continue
			}
			if first == nil {
				first = get
			}
			readsAgain := s.text(get.Args[1]) == s.text(first.Args[1]) && namedType(s.typeOf(get.Args[2])) == namedType(s.typeOf(first.Args[2]))
			test := s.parent().followingTest()
			if test == nil || !readsAgain {
				continue
			}
			for ret := range s.at(test).Preorder((*ast.ReturnStmt)(nil)) {
				if isForNotFound(site{d, ret}) {
					places = append(places, place{d.name, d.line(ret.Node().Pos())})
				}
			}
		}
	}
	return places
}

func isForNotFound(ret site) bool {
	if ret.calls(func(call site) bool { return call.isCallOf(clientPath, "IgnoreNotFound") }) {
		return true
	}
	branch, _ := ret.branch()
	test, ok := branch.Node().(*ast.IfStmt)
	return ok && ret.Node().Pos() < test.Body.End() && ret.at(test.Cond).isCallOf(errorsPath, "IsNotFound")
}
