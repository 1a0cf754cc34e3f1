package unwatchedchild

import (
	"go/types"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule/edit"
)

// matchEveryOwner adds that option to a call of Owns, where the builder has it.
func matchEveryOwner(pass *analysis.Pass, watch query.OwnerWatch) []analysis.SuggestedFix {
	e := edit.At(pass, watch.At)
	call := e.Call()
	if call == nil || call.Ellipsis.IsValid() || !watch.IsOwns {
		return nil
	}
	owns, ok := typeutil.Callee(pass.TypesInfo, call).(*types.Func)
	if !ok || !framework.TakesEveryOwner(owns) {
		return nil
	}
	e.Suffix(call.Args[len(call.Args)-1], ", "+e.Member(framework.EveryOwnerPath, framework.EveryOwnerPackage, framework.EveryOwnerOption))
	return e.Fix("Match every owner")
}
