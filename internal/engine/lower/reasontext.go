package lower

import (
	"go/constant"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// asReasonTest makes a search of an error's text for a server's standard words a test of that error's reason.
// It returns the arguments that the call then has.
func asReasonTest(call *ir.Call, args []ssa.Value) []ssa.Value {
	if len(args) != 2 {
		return args
	}
	text, isCall := args[0].(*ssa.Call)
	sought, isConst := args[1].(*ssa.Const)
	if !isCall || !isConst || !text.Call.IsInvoke() || !framework.IsError(text.Call.Value.Type()) || sought.Value == nil || sought.Value.Kind() != constant.String {
		return args
	}
	meaning, isTest := framework.TextTest(call.Func, constant.StringVal(sought.Value))
	if !isTest {
		return args
	}
	call.Meaning = meaning
	return []ssa.Value{text.Call.Value}
}
