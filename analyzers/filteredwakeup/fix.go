package filteredwakeup

import (
	"go/ast"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/query"
	"github.com/reconcilelint/reconcilelint/internal/rule/edit"
)

// fix mends the return after a finalizer is added. Whether other writes may be followed
// by the rest of the work is for the author to say.
func fix(pass *analysis.Pass, handoff *query.Handoff) ([]analysis.SuggestedFix, query.Safety) {
	if !handoff.AddsFinalizer {
		return nil, query.Unsafe
	}
	if write := handoff.WriteToCarryOnFrom; write.IsValid() && handoff.CarryOn != query.Harmful {
		e := edit.At(pass, handoff.At)
		if fixes := carryOn(e, edit.At(pass, write).Call()); fixes != nil {
			return fixes, e.UnlessRemarked(handoff.CarryOn, e.Return())
		}
	}
	e := edit.At(pass, handoff.At)
	if empty := e.EmptyResult(e.Return()); empty != nil && e.IsNil(e.Return().Results[1]) && handoff.CanPoll {
		e.SetDelay(empty, "Second")
	}
	return e.Fix("Requeue after adding the finalizer"), query.Unsafe
}

// carryOn takes out the return that ends the if statement in which the finalizer is saved.
func carryOn(e *edit.Editor, write *ast.CallExpr) []analysis.SuggestedFix {
	exit := e.Return()
	empty := e.EmptyResult(exit)
	if empty == nil || write == nil {
		return nil
	}
	block, _ := e.Parent(exit).(*ast.BlockStmt)
	if block == nil || write.Pos() < block.Pos() {
		return nil
	}
	branch, _ := e.Parent(block).(*ast.IfStmt)
	if branch == nil || branch.Else != nil || !isFollowed(e, branch) {
		return nil
	}
	switch failure := exit.Results[1]; {
	case e.IsNil(failure):
		e.Delete(exit)
	case failure == write:
		e.ReplaceLines(exit, "if err := "+e.Text(write)+"; err != nil {", "\treturn "+e.Text(empty)+", err", "}")
	}
	return e.Fix("Carry on after adding the finalizer")
}

// isFollowed reports whether a statement is in the function's own block, and not the last.
func isFollowed(e *edit.Editor, statement ast.Stmt) bool {
	_, body := e.Function()
	return e.Parent(statement) == body && body.List[len(body.List)-1] != statement
}
