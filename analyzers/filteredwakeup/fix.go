package filteredwakeup

import (
	"go/ast"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/framework"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rule/edit"
	"github.com/reconcilelint/reconcilelint/internal/rule/report"
)

// withFix mends the return after a finalizer is added. Whether other writes may be followed
// by the rest of the work is for the author to say.
func withFix(c *rule.ModelContext, pass *model.Reconcile, st stop, finding report.Finding) report.Finding {
	if st.edit == nil || !st.edit.Does(framework.AddFinalizer) || st.last.Position() != finding.At {
		return finding
	}
	e := edit.At(c.Pass, finding.At)
	// A clientset leaves its argument at the old version, so a later write in this pass would conflict.
	if write := st.write; write.Frame == st.last.Frame && !write.Effect.Has(framework.Uncached) {
		finding.Fixes = carryOn(e, edit.At(c.Pass, write.Position()).Call())
	}
	if e = edit.At(c.Pass, finding.At); finding.Fixes == nil && pass.ForwardsResult(st.last.Frame) {
		if empty := e.EmptyResult(e.Return()); empty != nil && e.IsNil(e.Return().Results[1]) {
			e.SetDelay(empty, "Second")
		}
		finding.Fixes = e.Fix("Requeue after adding the finalizer")
	}
	return finding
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
