package loststatus

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule/edit"
)

// useStatusWriter sends a plain write to the status subresource instead.
func useStatusWriter(pass *analysis.Pass, at query.Position, plain query.DroppingCall) []analysis.SuggestedFix {
	e := edit.At(pass, at)
	call := e.Call()
	if call == nil || !plain.OnlyForStatus {
		return nil
	}
	selector, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return nil
	}
	needed := statusWrite(plain)
	if !plain.OfClientset {
		// The status writer takes options of other types.
		if len(call.Args) != pass.TypesInfo.TypeOf(selector).(*types.Signature).Params().Len()-1 {
			return nil
		}
		needed = framework.StatusWriterMethod
	}
	member, _, _ := types.LookupFieldOrMethod(pass.TypesInfo.TypeOf(selector.X), true, pass.Pkg, needed)
	if _, isMethod := member.(*types.Func); isMethod {
		e.Replace(selector.Sel, statusWrite(plain))
	}
	return e.Fix("Use " + statusWrite(plain))
}
