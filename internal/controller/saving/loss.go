package saving

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Way is how an edit is lost.
type Way uint8

const (
	// Unsaved edits of the status reach no write.
	Unsaved Way = iota
	// SentPlain edits of the status reach only a plain write, and SentInUpsert ones only a create-or-update helper.
	SentPlain
	SentInUpsert
	// SentAsStatus edits of the rest reach only a write of the status.
	SentAsStatus
	// Overwritten edits of the status are replaced by a reply before the write that would store them.
	Overwritten
	// SentInCreate is the status of a new object.
	SentInCreate
	// Reverted edits of the status are undone by the framework when the function returns.
	Reverted
	// UnsavedFinalizer is one that is added, and that no write stores.
	UnsavedFinalizer
)

// Loss is an edit that no path is seen to store, provided that its kind keeps the status apart.
type Loss struct {
	Way  Way
	Kind framework.Kind
	Path string
	// Edit is the change, or the call of the setter that makes it.
	Edit flow.Site
	// Call drops or overwrites it, and Late would have stored it. Either may be nil.
	Call, Late *flow.Effect
	// OnlyStatus says that a plain Call has nothing else to save, for any caller.
	OnlyStatus bool
	// UntilNextPass says that another pass would store it, if there is one.
	UntilNextPass bool
	// IsOnRelease says that only a deletion makes the edit, and goes on to let the object go.
	IsOnRelease bool
	// Unseen, if valid, is where the edit may be saved out of view.
	Unseen flow.Site
}

// Losses lists the edits of a status or a spec that go to the wrong write, or to none.
func (s *Scope) Losses() (losses []Loss) {
	edits := slices.DeleteFunc(slices.Clone(s.Run.Effects), func(effect *flow.Effect) bool { return !s.isFollowed(effect) })
	all := s.follow(edits)
	for _, edit := range edits {
		loss, ok := s.judge(all[edit])
		// Several fields that are set together and left unsaved are one mistake.
		isTwin := func(other Loss) bool {
			return other.Way == loss.Way && !other.Unseen.IsValid() && inOneBlock(other.Edit, loss.Edit)
		}
		if ok && (loss.Call != nil || !slices.ContainsFunc(losses, isTwin)) {
			losses = append(losses, loss)
		}
	}
	for _, loss := range s.misdirectedWrites(slices.Concat(edits, s.editsOfEither())) {
		// Another pass would send it the same way.
		losses = slices.DeleteFunc(losses, func(other Loss) bool { return other.Call == loss.Call && other.UntilNextPass })
		if !slices.ContainsFunc(losses, func(other Loss) bool { return other.Call == loss.Call && !other.Unseen.IsValid() }) {
			losses = append(losses, loss)
		}
	}
	return slices.Concat(losses, s.upsertLosses(), s.createLosses(), s.builtStatusLosses())
}

// editsOfEither lists the edits of a status that go to one of several objects of a kind, as after a second read into one variable.
func (s *Scope) editsOfEither() []*flow.Effect {
	return slices.DeleteFunc(slices.Clone(s.Run.Effects), func(edit *flow.Effect) bool {
		isOfEither := edit.Action == flow.Edits && len(edit.Objects) > 1 && isStatus(edit) && len(edit.Kinds()) == 1
		return !isOfEither || !s.mayHaveSubresource(edit.Kinds()[0]) || s.mirrorsCopy(edit) || s.catchesUp(edit)
	})
}

func (s *Scope) isFollowed(effect *flow.Effect) bool {
	if effect.Action != flow.Edits || len(effect.Objects) != 1 || !s.mayHaveSubresource(effect.Objects[0].API.Kind) {
		return false
	}
	isMeantToBeSaved := effect.Frame.Actions&flow.Writes != 0 || s.addsOwnFinalizer(effect)
	return (isStatus(effect) || isMeantToBeSaved && needsPlainWrite(effect)) && !s.mirrorsCopy(effect) && !s.catchesUp(effect)
}

// addsOwnFinalizer recognises an edit that is of no use unless the pass itself saves it.
func (s *Scope) addsOwnFinalizer(edit *flow.Effect) bool {
	return edit.Op == framework.AddFinalizer && edit.Own && s.isWhole()
}

// catchesUp recognises a whole status that a copy of the object was given earlier.
func (s *Scope) catchesUp(edit *flow.Effect) bool {
	return edit.Path == framework.StatusField && slices.ContainsFunc(s.Run.Effects[:slices.Index(s.Run.Effects, edit)], func(other *flow.Effect) bool {
		return other.Action == flow.Edits && other.Path == edit.Path && other.Stored.Meets(edit.Stored) &&
			other.Objects[0] != edit.Objects[0] && other.Objects[0].Original() == edit.Objects[0].Original()
	})
}

func (s *Scope) mayHaveSubresource(kind framework.Kind) bool {
	return framework.IsKnown(kind) && s.Run.World().Program.KindFacts(kind).HasStatusSubresource != framework.No
}

func (s *Scope) judge(all *courses) (Loss, bool) {
	c := all.lost
	if c.edit == nil {
		return Loss{}, false
	}
	// One path that overwrites a reply loses it for good, whatever the others do.
	losesReply := c.late != nil && isReply(c.edit)
	isSent := c.wrong != nil && c.wrong.Op.IsWrite()
	// A clientset leaves its argument alone, so a caller can still save it.
	isLeftToCaller := isSent && !c.isOverwritten() && !s.isWhole() && c.object().API.Read == nil
	isPostponed := all.saved && !losesReply && all.mayBePostponed && c.late != nil && c.wrong.Op.IsWrite()
	if isSaved := all.saved && !losesReply && !isPostponed; isSaved || isLeftToCaller {
		return Loss{}, false
	}
	loss := Loss{Kind: c.object().API.Kind, Path: c.edit.Path, Edit: origin(c.edit), Call: c.wrong, Late: c.late, UntilNextPass: isPostponed}
	if all.unseen != nil && !losesReply {
		loss.Unseen = all.unseen.Site
	}
	isLost := true
	switch {
	case !isStatus(c.edit) && isSent && c.wrong.Has(framework.StatusOnly) && !c.busy && isOnlyForSaving(c):
		loss.Way = SentAsStatus
	case !isStatus(c.edit):
		loss.Way, loss.Call, isLost = UnsavedFinalizer, nil, s.addsOwnFinalizer(c.edit)
	case c.late != nil:
		loss.Way, loss.IsOnRelease = Overwritten, all.released && s.isForDeletion(c.edit)
	case all.released:
		isLost = false
	case isSent:
		loss.Way, loss.OnlyStatus = SentPlain, s.isOnlyForStatus(c)
	case s.Pass != nil && s.Pass.Entry.RevertsStatus:
		// A condition says only what the framework goes on to say itself.
		loss.Way, loss.Call = Reverted, nil
		isLost = c.edit.Own && c.edit.Op == framework.SetField && flow.PartOf(c.edit.Path) == flow.Status && !strings.Contains(c.edit.Path, framework.ConditionsField)
	default:
		loss.Way, loss.Call = Unsaved, nil
		isLost = s.isWhole() && c.edit.Own && c.edit.Op != framework.Fill && !fillsBlank(c.edit) && !stripsStatus(c.edit)
	}
	staysInMemory := loss.Call == nil || !c.isOverwritten()
	if isLost && staysInMemory && !loss.Unseen.IsValid() && s.maySaveUnseen(c.edit) {
		loss.Unseen = loss.Edit
	}
	return loss, isLost
}

// maySaveUnseen reports whether the run hands the object on, or sends a body that it has put together itself.
func (s *Scope) maySaveUnseen(edit *flow.Effect) bool {
	object := edit.Objects[0]
	maySave, known := s.savedUnseen[object]
	if !known {
		maySave = s.sendsOwnBody() || model.Escapes(s.Run, edit.Objects)
		if s.savedUnseen == nil {
			s.savedUnseen = map[*flow.Object]bool{}
		}
		s.savedUnseen[object] = maySave
	}
	return maySave
}

func (s *Scope) sendsOwnBody() bool {
	for call := range s.Run.Root.Sites(ir.Invoke) {
		if framework.SetsRequestBody(call.Instr().Call.Func) {
			return true
		}
	}
	return false
}

// needsPlainWrite reports whether a write of the status drops an edit. Most built-in kinds take metadata
// with their status, and the removal of a finalizer is stuckfinalizer's concern.
func needsPlainWrite(edit *flow.Effect) bool {
	if edit.Op == framework.Fill || edit.Path == "" {
		return false
	}
	kind, part := edit.Objects[0].API.Kind, flow.PartOf(edit.Path)
	isMetadata := edit.Op == framework.AddFinalizer || part&(flow.Labels|flow.Annotations) != 0
	dropsLabels := part == flow.Labels && kind.Facts().Has(framework.StatusDropsLabels)
	return isMetadata && !framework.StatusTakesMetadata(kind) || dropsLabels || strings.HasPrefix(edit.Path, framework.SpecField)
}

// origin returns the edit, or the call of the setter that makes it.
func origin(edit *flow.Effect) flow.Site {
	site := edit.Site
	for site.Frame.Actions&flow.Remote == 0 && site.Frame.Caller.IsValid() {
		site = site.Frame.Caller
	}
	return site
}

func inOneBlock(a, b flow.Site) bool {
	return a.Frame == b.Frame && a.Frame.Func.BlockOf(a.Reg) == a.Frame.Func.BlockOf(b.Reg)
}
