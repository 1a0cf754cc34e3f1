package loststatus

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule/edit"
)

// useStatusWriter sends a plain write to the status subresource instead.
func useStatusWriter(pass *analysis.Pass, plain *flow.Effect) []analysis.SuggestedFix {
	e := edit.At(pass, plain.Position())
	call := e.Call()
	if call == nil {
		return nil
	}
	selector, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return nil
	}
	needed := statusWrite(plain)
	if model.Refills(plain) {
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
