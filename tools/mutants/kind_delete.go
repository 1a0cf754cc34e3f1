package main

import (
	"context"
	"fmt"
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

// requeueAfterDelete makes a finalizer that has deleted something outside the cluster wait for the other finalizers, so that the delete is repeated.
var requeueAfterDelete = &kind{name: "requeue-after-delete", plant: plantRequeueAfterDelete, explain: explainRequeueAfterDelete}

// waitForOthers marks the planted return.
const waitForOthers = "// The other finalizers go first."

var deleteVerb = regexp.MustCompile(`(?i)delete|remove|destroy|drop|deprovision|deregister|revoke|terminate|uninstall`)

func plantRequeueAfterDelete(s site) *change {
	call, ok := s.Node().(*ast.CallExpr)
	if !ok || !isResultAndError(s.results()) {
		return nil
	}
	object := slices.IndexFunc(call.Args, func(arg ast.Expr) bool {
		method, _, _ := types.LookupFieldOrMethod(s.typeOf(arg), true, nil, "GetFinalizers")
		return method != nil
	})
	if object < 0 || !s.leadsTo(removesFinalizer) || s.leadsTo(deletesOutside) {
		return nil
	}
	release, ok := s.statement()
	if !ok || !followsDelete(release) {
		return nil
	}
	c := s.change(call)
	return c.insert(release.Node().Pos(), fmt.Sprintf("if len(%s.GetFinalizers()) > 1 {\n\treturn %s.Result{Requeue: true}, nil %s\n}\n",
		strings.TrimPrefix(s.text(call.Args[object]), "&"), c.pkgName(reconcilePath), waitForOthers))
}

// followsDelete reports whether an external delete in the same function can run on into a statement.
func followsDelete(statement site) bool {
	for c := range statement.Enclosing() {
		if _, isCase := c.Node().(*ast.CaseClause); isCase || !(site{statement.decl, c}).isListed() {
			continue
		}
		for earlier, ok := c.PrevSibling(); ok; earlier, ok = earlier.PrevSibling() {
			if (site{statement.decl, earlier}).calls(func(call site) bool { return runsPast(call, earlier.Node()) && call.leadsTo(deletesOutside) }) {
				return true
			}
		}
	}
	return false
}

// runsPast reports whether no block between a call and the statement that holds it ends in a return.
func runsPast(call site, statement ast.Node) bool {
	for c := range call.Enclosing((*ast.BlockStmt)(nil)) {
		if block := c.Node().(*ast.BlockStmt); block.Pos() >= statement.Pos() && finalReturn(block) != nil {
			return false
		}
	}
	return true
}

func deletesOutside(s site) bool {
	fn := s.callee()
	return fn != nil && deleteVerb.MatchString(fn.Name()) && s.leadsTo(leavesCluster)
}

// leavesCluster reports whether the node calls a client that can fail, and is neither the module's own nor of Kubernetes.
func leavesCluster(s site) bool {
	fn := s.callee()
	if fn == nil || isClientsetWrite(s) {
		return false
	}
	path, results := fn.Pkg().Path(), fn.Signature().Results()
	if results.Len() == 0 || !isError(results.At(results.Len()-1).Type()) {
		return false
	}
	host, _, _ := strings.Cut(path, "/")
	if !strings.Contains(host, ".") {
		return slices.Contains([]string{"net/http", "database/sql", "os/exec"}, path)
	}
	isForeign := !strings.HasSuffix(host, "k8s.io") && !strings.HasPrefix(path+"/", s.pkg.Module.Path+"/")
	takesContext := takes(fn, func(t types.Type) bool { return isType(t, "context", "Context") })
	return isForeign && (takesContext || fn.Signature().Recv() != nil && deleteVerb.MatchString(fn.Name()))
}

// explainRequeueAfterDelete accepts no waker, since the harm is that the object is woken. Every external change before the requeue needs a guard.
func explainRequeueAfterDelete(ctx context.Context, t *trial) (account, error) {
	at := t.placeOf(waitForOthers)
	endings, err := t.linter.why(ctx, at)
	repeats := keep(endings, func(e ending) bool { return e.Repeat != "" })
	areGuarded := len(repeats) > 0 && !slices.ContainsFunc(repeats, func(e ending) bool { return e.Repeat != "guarded" })
	return account{isHarmless: areGuarded, said: describeEndings(at, endings)}, err
}
