package main

import (
	"context"
	"go/ast"
)

// plainUpdate sends a status with a write that the API server drops it from.
var plainUpdate = &kind{name: "plain-update", plant: plantPlainUpdate, explain: explainPlainUpdate}

func plantPlainUpdate(s site) *change {
	call, ok := s.Node().(*ast.CallExpr)
	if !ok {
		return nil
	}
	method, ok := call.Fun.(*ast.SelectorExpr)
	switch {
	case !ok:
	case method.Sel.Name == "UpdateStatus" && isClientsetWrite(s):
		return s.change(call).replace(method.Sel.Pos(), method.Sel.End(), "Update")
	case s.isCallOf(clientPath, "Update", "Patch") && s.at(method.X).isCallOf(clientPath, "Status"):
		if status, ok := method.X.(*ast.CallExpr).Fun.(*ast.SelectorExpr); ok {
			return s.change(call).replace(status.X.End(), method.X.End(), "")
		}
	}
	return nil
}

// explainPlainUpdate accepts nothing: another pass would lose the status again.
func explainPlainUpdate(ctx context.Context, t *trial) (account, error) {
	return t.describeLine(ctx, t.subject.place)
}
