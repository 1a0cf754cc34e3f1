package main

import (
	"context"
	"go/ast"
	"go/token"
)

// removeWatch takes away a watch other than For, or an informer's handler.
// A read of that kind then starts the informer, which unlabeledwatch may report.
var removeWatch = &kind{name: "remove-watch", isWiring: true, plant: plantRemoveWatch, explain: explainRemoveWatch, sideEffects: []string{"unlabeledwatch"}}

func plantRemoveWatch(s site) *change {
	isLink := s.isCallOf(builderPath, "Owns", "Watches", "WatchesMetadata", "WatchesRawSource")
	isCall := s.isCallOf(controllerPath, "Watch") || s.isCallOf(informerPath, "AddEventHandler", "AddEventHandlerWithResyncPeriod", "AddEventHandlerWithOptions")
	if !isLink && !isCall {
		return nil
	}
	call := s.Node().(*ast.CallExpr)
	method, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return nil
	}
	c := s.change(method.Sel)
	_, followsLink := method.X.(*ast.CallExpr)
	switch use := s.Parent().Node().(type) {
	case *ast.ExprStmt:
		if !isLink || !followsLink {
			return c.remove(use)
		}
	case *ast.AssignStmt:
		if test, ok := s.parent().Parent().Node().(*ast.IfStmt); ok && isCall && test.Else == nil {
			return c.remove(test)
		}
		if isCall && use.Tok == token.ASSIGN {
			return c.remove(use)
		}
	}
	if isLink {
		return c.replace(method.X.End(), call.End(), "")
	}
	if isError(s.typeOf(call)) {
		return c.replace(call.Pos(), call.End(), "error(nil)")
	}
	return nil
}

// explainRemoveWatch accepts only a short period, or a watch that was idle or redundant. A watch also mends drift, so that no ending rests on it proves nothing.
func explainRemoveWatch(ctx context.Context, t *trial) (account, error) {
	before, after, err := t.maps(ctx)
	return compareMaps(before, after, func(before, after controller) []string { return excuseLostWatch(t.origin, before, after) }), err
}

func excuseLostWatch(removed place, before, after controller) []string {
	return append(after.shortPeriods(), needlessness(before.watchesOn(span{removed, removed.Line}))...)
}
