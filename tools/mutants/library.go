package main

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// The linter's tables are not used here: a call that they lack must still get its mutants.
const (
	runtimePath    = "sigs.k8s.io/controller-runtime/pkg/"
	builderPath    = runtimePath + "builder"
	cachePath      = runtimePath + "cache"
	clientPath     = runtimePath + "client"
	controllerPath = runtimePath + "controller"
	utilPath       = runtimePath + "controller/controllerutil"
	predicatePath  = runtimePath + "predicate"
	reconcilePath  = runtimePath + "reconcile"
	errorsPath     = "k8s.io/apimachinery/pkg/api/errors"
	metaPath       = "k8s.io/apimachinery/pkg/apis/meta/v1"
	informerPath   = "k8s.io/client-go/tools/cache"
	workqueuePath  = "k8s.io/client-go/util/workqueue"
	slogPath       = "log/slog"
)

// namedType returns the declared type that t is or points to, or nil.
func namedType(t types.Type) *types.Named {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, _ := types.Unalias(t).(*types.Named)
	return named
}

func isType(t types.Type, pkg string, names ...string) bool {
	named := namedType(t)
	return named != nil && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == pkg && slices.Contains(names, named.Obj().Name())
}

func isError(t types.Type) bool {
	return t != nil && types.Identical(t, types.Universe.Lookup("error").Type())
}

func isResult(t types.Type) bool { return isType(t, reconcilePath, "Result") }

func isResultAndError(results *types.Tuple) bool {
	return results.Len() == 2 && isResult(results.At(0).Type()) && isError(results.At(1).Type())
}

func isReconcile(method types.Object) bool {
	return isResultAndError(method.(*types.Func).Signature().Results())
}

func takes(fn *types.Func, test func(types.Type) bool) bool {
	return slices.ContainsFunc(slices.Collect(fn.Signature().Params().Variables()), func(v *types.Var) bool { return test(v.Type()) })
}

// isWrite reports whether the node is a call that changes an object in the cluster.
func isWrite(s site) bool {
	return s.isCallOf(clientPath, "Create", "Update", "Patch", "Apply", "Delete", "DeleteAllOf") ||
		s.isCallOf(utilPath, "CreateOrUpdate", "CreateOrPatch") || isClientsetWrite(s)
}

// isClientsetWrite goes by the options, because every project generates its own clientset.
func isClientsetWrite(s site) bool {
	fn := s.callee()
	return fn != nil && fn.Signature().Recv() != nil && takes(fn, func(t types.Type) bool {
		return isType(t, metaPath, "CreateOptions", "UpdateOptions", "PatchOptions", "ApplyOptions", "DeleteOptions")
	})
}

// removesFinalizer goes by the name, because many projects have their own.
func removesFinalizer(s site) bool {
	fn := s.callee()
	return fn != nil && strings.EqualFold(fn.Name(), "RemoveFinalizer")
}

// requeueField returns what makes a literal a Result that asks for another pass, or nil.
func (s site) requeueField(e ast.Expr) *ast.KeyValueExpr {
	literal, ok := e.(*ast.CompositeLit)
	if !ok || !isResult(s.typeOf(literal)) {
		return nil
	}
	for _, name := range []string{"RequeueAfter", "Requeue"} {
		if pair := field(literal, name); pair != nil {
			if value := s.pkg.TypesInfo.Types[pair.Value].Value; value == nil || value.String() != "false" && value.String() != "0" {
				return pair
			}
		}
	}
	return nil
}
