package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/controller/saving"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Edits holds the changes that a pass, or a function outside any, makes to objects in memory and fails to store.
type Edits struct {
	// Unstored lists the changes to a status or a spec that go to the wrong write, or to none.
	Unstored         []UnstoredEdit
	SelfPatches      []SelfPatch
	WritesToNoStatus []StatusWrite
}

// EachEditor asks about each piece of code that edits and writes objects.
func (p *Package) EachEditor(ask func(Edits)) {
	p.EachReconcile(func(r *Reconcile) { ask(r.Edits) })
	saving.OutsidePasses(p.model, p.guard, func(scope *saving.Scope) { ask(editor{pkg: p.model, scope: scope}.edits()) })
}

type editor struct {
	pkg   *model.Package
	scope *saving.Scope
	// pass is nil outside a pass.
	pass *review
}

func (e editor) edits() Edits { return Edits{e.unstoredEdits(), e.selfPatches(), e.writesToNoStatus()} }

// EditFate is what becomes of an edit that is not stored.
type EditFate = saving.Way

// The values of EditFate.
const (
	EditUnsaved      = saving.Unsaved
	EditSentPlain    = saving.SentPlain
	EditSentInUpsert = saving.SentInUpsert
	EditSentAsStatus = saving.SentAsStatus
	EditSentInCreate = saving.SentInCreate
	EditReverted     = saving.Reverted
	EditOfFinalizers = saving.UnsavedFinalizer
	EditOverwritten  = saving.Overwritten
)

// UnstoredEdit is a change to an object that no path is seen to store.
type UnstoredEdit struct {
	// At is the call that drops it, or else the edit.
	At   Position
	Fate EditFate
	Kind framework.Kind
	// Field is the path of what changes.
	Field  string
	Call   DroppingCall
	IsLost Answer
	// UntilNextPass says that another pass would store it. IsLost then says that none follows.
	UntilNextPass bool
	// IsOnRelease says that only a deletion makes it, and goes on to remove the finalizer.
	IsOnRelease bool
}

// DroppingCall is the request that drops or overwrites an edit.
type DroppingCall struct {
	// Name is its method, and Phrase names it in a message.
	Name, Phrase string
	// OfClientset says that it returns the server's reply, where other clients put that in their argument.
	OfClientset bool
	// OnlyForStatus says that it stands at the edit's At, and has nothing but the status to save.
	OnlyForStatus bool
}

func (e editor) unstoredEdits() (edits []UnstoredEdit) {
	for _, loss := range e.scope.Losses() {
		site := loss.Edit
		if loss.Call != nil && loss.Way != saving.SentInUpsert {
			site = loss.Call.Site
		}
		at, ok := e.place(site)
		if !ok || e.isJudgedInImport(loss) {
			continue
		}
		edit := UnstoredEdit{At: at, Fate: loss.Way, Kind: loss.Kind, Field: loss.Path, IsLost: e.isLost(loss), UntilNextPass: loss.UntilNextPass, IsOnRelease: loss.IsOnRelease}
		if loss.UntilNextPass {
			edit.IsLost = edit.IsLost.And(e.passFollows(loss).Not())
		}
		if call := loss.Call; call != nil {
			edit.Call = DroppingCall{call.Name(), model.Describe(call), !model.Refills(call), loss.OnlyStatus && call.Position() == at}
		}
		edits = append(edits, edit)
	}
	return edits
}

// isJudgedInImport reports whether one function of a package that is linted too shows the whole of a loss.
func (e editor) isJudgedInImport(loss saving.Loss) bool {
	helper := loss.Edit.Frame
	isByCallback := loss.Edit.Instr().Call != nil && loss.Edit.Instr().Call.Dispatch != ir.Static
	isWhole := loss.Way == saving.SentPlain && loss.Call.Frame == helper && model.Refills(loss.Call) && !isByCallback
	if !isWhole || !e.isLintedApart(helper) {
		return false
	}
	return !slices.ContainsFunc(e.scope.Run.Effects, func(write *flow.Effect) bool {
		_, isInHelper := write.In(helper)
		return isInHelper && write.Has(framework.StatusOnly)
	})
}

// isLintedApart reports whether a function belongs to another package of the user's own.
func (e editor) isLintedApart(helper *flow.Frame) bool {
	return helper.Func.Package != e.pkg.Path && e.pkg.Program.IsFirstParty(helper.Func.Package)
}

func (e editor) isLost(loss saving.Loss) Answer {
	if loss.Unseen.IsValid() {
		return answer(Unknown, loss.Unseen, "from here on, code that is not followed may save %s", loss.Path)
	}
	// A write of the status stores no spec, and a Get overwrites, whatever the kind's definition says.
	isRefetched := loss.Way == saving.Overwritten && loss.Call.Op == framework.Get
	holdsForAnyKind := isRefetched || loss.Way == saving.SentAsStatus || loss.Way == saving.Reverted || loss.Way == saving.UnsavedFinalizer
	if !holdsForAnyKind && e.pkg.Program.KindFacts(loss.Kind).HasStatusSubresource != Yes {
		return answer(Unknown, loss.Edit, "no marker in view says whether %s has a status subresource", loss.Kind.WithArticle())
	}
	lost := answer(Yes, loss.Edit, "%s is changed in memory", loss.Path)
	if loss.Way == saving.SentInUpsert {
		lost = answer(Yes, loss.Call, "this saves all but the status")
	} else if loss.Late != nil {
		lost.Why = append(lost.Why, stepAt(loss.Late, "this write comes too late"))
	}
	if !holdsForAnyKind && !framework.IsBuiltIn(loss.Kind) {
		return assuming(lost, digest.Premise{Claim: digest.DefinedAsMarked, Kind: loss.Kind})
	}
	return lost
}

// SelfPatch is a patch whose base cannot differ from the object.
type SelfPatch struct {
	// At is the call Base, which is given the base. Write sends the patch.
	At          Position
	Base, Write string
	// LateCopy says that the base is a copy made just before the write, and not the object itself.
	LateCopy bool
	// HasChanges says that the code is seen to change or copy the object for the patch.
	HasChanges bool
	IsEmpty    Answer
}

func (e editor) selfPatches() (patches []SelfPatch) {
	for _, patch := range e.scope.EmptyPatches() {
		isJudgedInImport := patch.IsPlain && e.isLintedApart(patch.Write.Frame)
		if at, ok := e.place(patch.Base.Site); ok && !isJudgedInImport {
			patches = append(patches, SelfPatch{
				At: at, Base: model.CallName(patch.Base.Site), Write: model.CallName(patch.Write.Site), LateCopy: patch.LateCopy,
				HasChanges: patch.Changed, IsEmpty: answer(Yes, patch.Write, "the difference is computed here"),
			})
		}
	}
	return patches
}

func (e editor) place(site flow.Site) (Position, bool) {
	if e.scope.Pass != nil {
		return e.scope.Pass.Place(site)
	}
	return placeIn(e.pkg, site)
}
