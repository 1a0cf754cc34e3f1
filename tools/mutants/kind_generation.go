package main

import (
	"context"
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// filterGeneration puts a GenerationChangedPredicate on a watch whose other updates the code has a use for.
// On any other watch that filter is good practice.
var filterGeneration = &kind{name: "generation-filter", isWiring: true, plant: plantGenerationFilter, explain: explainGenerationFilter}

func plantGenerationFilter(s site) *change {
	if !s.isCallOf(builderPath, "For", "Owns", "Watches") {
		return nil
	}
	call := s.Node().(*ast.CallExpr)
	method, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || call.Ellipsis.IsValid() || hasGenerationFilter(s, call) {
		return nil
	}
	watched := namedType(s.typeOf(call.Args[0]))
	if watched == nil || !needsUpdates(s, watched, method.Sel.Name == "For") {
		return nil
	}
	c := s.change(method.Sel)
	filter := c.pkgName(predicatePath) + ".GenerationChangedPredicate{}"
	// A second WithPredicates would replace the first.
	for _, arg := range call.Args {
		if s.at(arg).isCallOf(builderPath, "WithPredicates") {
			return c.insert(arg.(*ast.CallExpr).Lparen+1, filter+", ")
		}
		if isType(s.typeOf(arg), builderPath, "Predicates") {
			return nil
		}
	}
	return c.insert(last(call.Args).End(), fmt.Sprintf(", %s.WithPredicates(%s)", c.pkgName(builderPath), filter))
}

func hasGenerationFilter(s site, watch *ast.CallExpr) bool {
	isIn := func(args []ast.Expr) bool {
		return slices.ContainsFunc(args, func(arg ast.Expr) bool {
			return s.at(arg).mentions(func(object types.Object) bool {
				return isType(object.Type(), predicatePath, "TypedGenerationChangedPredicate", "GenerationChangedPredicate")
			})
		})
	}
	return isIn(watch.Args) || site{s.decl, s.root}.calls(func(link site) bool {
		return link.isCallOf(builderPath, "WithEventFilter") && isIn(link.Node().(*ast.CallExpr).Args)
	})
}

func needsUpdates(s site, watched *types.Named, isPrimary bool) bool {
	pass := s.prog.passes
	if own := keep(s.prog.methods["Reconcile"], func(d *decl) bool { return receiver(d.object) == receiver(s.object) }); len(own) > 0 {
		pass = reach(own...)
	}
	spec, _, _ := types.LookupFieldOrMethod(watched, true, nil, "Spec")
	switch {
	case spec == nil && watched.Obj().Pkg() != nil && lacksGenerations(watched.Obj().Pkg().Path()):
		// It has no generation, so the filter drops every update.
		return true
	case isPrimary:
		return pass.has(func(s site) bool { return stopsAfterWrite(s, watched) })
	}
	return pass.has(func(s site) bool {
		selector, ok := s.Node().(*ast.SelectorExpr)
		return ok && selector.Sel.Name == "Status" && namedType(s.typeOf(selector.X)) == watched
	})
}

// lacksGenerations is for the package of a kind with no spec. A webhook configuration counts the changes to its webhooks.
func lacksGenerations(path string) bool {
	return strings.HasPrefix(path, "k8s.io/api/") && !strings.HasPrefix(path, "k8s.io/api/admissionregistration/")
}

// stopsAfterWrite reports whether the node is a branch that saves a live object and leaves the rest to that write's event.
func stopsAfterWrite(s site, primary *types.Named) bool {
	test, ok := s.Node().(*ast.IfStmt)
	if !ok || s.failedTest(test.Cond) != nil || s.calls(func(call site) bool { return call.leadsTo(removesFinalizer) }) {
		return false
	}
	ret := finalReturn(test.Body)
	if ret == nil || len(ret.Results) != 2 || returnsFailure(s, ret) {
		return false
	}
	result, ok := ret.Results[0].(*ast.CompositeLit)
	return ok && isResult(s.typeOf(result)) && s.requeueField(result) == nil && s.calls(func(call site) bool {
		saves := call.isCallOf(clientPath, "Update", "Patch") || call.isCallOf(utilPath, "AddFinalizer")
		return saves && slices.ContainsFunc(call.Node().(*ast.CallExpr).Args, func(arg ast.Expr) bool { return namedType(s.typeOf(arg)) == primary })
	})
}

func explainGenerationFilter(ctx context.Context, t *trial) (account, error) {
	before, after, err := t.maps(ctx)
	a := compareMaps(before, after, func(before, after controller) []string { return excuseFilter(t.subject, before, after) })
	if slices.Equal(a.said, []string{noChange}) && isSettled(t.subject, after) {
		a = account{isHarmless: true, said: []string{"map: the watch admitted no change that the filter drops"}}
	}
	return a, err
}

// isSettled reports whether the map has a watch on some lines, which drops what the filter has to, and of which nothing is unknown.
func isSettled(lines span, controllers []controller) bool {
	var watches []watch
	for _, c := range controllers {
		watches = append(watches, c.watchesOn(lines)...)
	}
	return len(watches) > 0 && !slices.ContainsFunc(watches, func(w watch) bool {
		return w.Admits["status"] != "no" || w.Admits["finalizers"] != "no" || slices.Contains(slices.Collect(maps.Values(w.Admits)), "unknown")
	})
}

// excuseFilter accepts a short period, an idle or redundant watch or a poll of a run, or else another waker at each ending that rested on the watch.
// The filter must still let a change of the spec through, or drift goes unmended.
func excuseFilter(lines span, before, after controller) []string {
	filtered := after.watchesOn(lines)
	reasons := slices.Concat(after.shortPeriods(), needlessness(filtered), after.pollsOf(filtered))
	if len(reasons) > 0 || !slices.ContainsFunc(filtered, func(w watch) bool { return w.Admits["spec"] == yes }) {
		return reasons
	}
	for _, old := range keep(before.Endings, func(e ending) bool { return e.restsOnWatch() && e.cites(lines) }) {
		now := keep(after.Endings, func(e ending) bool { return e.place == old.place && !e.isRetriedError() })
		if len(now) == 0 || !haveWakers(now) {
			return nil
		}
		for _, e := range now {
			reasons = append(reasons, e.String())
		}
	}
	return reasons
}
