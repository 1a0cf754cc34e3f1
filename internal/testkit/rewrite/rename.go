package rewrite

import (
	"fmt"
	"go/ast"
	"go/types"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// rename derives each new name from the old one alone, so that all packages agree on it.
func (e *editor) rename(node ast.Node) string {
	ident, ok := node.(*ast.Ident)
	if !ok || ident.Name == "_" || ident.Name == "main" || ident.Name == "init" {
		return ""
	}
	// The variable of a type switch is defined without an object.
	if object := e.TypesInfo.ObjectOf(ident); object != nil && !e.mayRename(object) {
		return ""
	}
	initial := "x"
	if ident.IsExported() {
		initial = "X"
	}
	return fmt.Sprintf("%s%x", initial, random(e.seed, ident.Name).Uint32())
}

// mayRename keeps the names that are a contract: those of kinds and their apply configurations, which the API server knows, and
// of exported methods and fields, which satisfy interfaces and are serialised.
func (e *editor) mayRename(object types.Object) bool {
	if object.Pkg() == nil || !strings.HasPrefix(object.Pkg().Path()+"/", e.Module.Path+"/") {
		return false
	}
	// The name of an error says whether it reports a wait.
	if framework.SaysNotYet(object.Name()) && isError(object.Type()) {
		return false
	}
	switch object := object.(type) {
	case *types.PkgName:
		return false
	case *types.TypeName:
		kind, _ := framework.KindOf(object.Type())
		return kind == "" && !namesOperation(object.Type()) && !framework.IsConfiguration(object.Type())
	case *types.Func:
		results := object.Signature().Results()
		isConstructor := results.Len() == 1 && framework.IsConfiguration(results.At(0).Type())
		return !object.Exported() || object.Signature().Recv() == nil && !isConstructor
	case *types.Var:
		if object.Embedded() {
			return e.mayRename(embeddedName(object.Type()))
		}
		return !object.Exported() || !object.IsField()
	}
	return true
}

// namesOperation recognises the request of a generated client, whose name is that of the API's operation.
func namesOperation(t types.Type) bool {
	for selection := range types.NewMethodSet(t).Methods() {
		if framework.OperationOf(framework.Callee{Func: selection.Obj().(*types.Func), Receiver: t}) != "" {
			return true
		}
	}
	return false
}

func embeddedName(t types.Type) *types.TypeName {
	switch t := t.(type) {
	case *types.Pointer:
		return embeddedName(t.Elem())
	case interface{ Obj() *types.TypeName }:
		return t.Obj()
	}
	return types.Universe.Lookup(t.String()).(*types.TypeName)
}

func isError(t types.Type) bool {
	errorType, _ := types.Universe.Lookup("error").Type().Underlying().(*types.Interface)
	return types.Implements(t, errorType) || types.Implements(types.NewPointer(t), errorType)
}
