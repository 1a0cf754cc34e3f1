package saving

import (
	"cmp"
	"iter"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// createLosses finds a status that is given to a new object, and that nothing sets again once it is created.
func (s *Scope) createLosses() (losses []Loss) {
	for _, create := range s.Run.Effects {
		if create.Op != framework.Create || create.Has(framework.DryRun|framework.OtherSubresource) || len(create.Objects) != 1 {
			continue
		}
		if object := create.Objects[0]; s.dropsFirstStatus(object.API.Kind) && s.mentionsStatus(object) {
			if loss, ok := s.judgeCreation(create, object); ok {
				losses = append(losses, loss)
			}
		}
	}
	return losses
}

// builtStatusLosses finds an object that is built to carry a status, as for an apply, or gets one once it is created, and that only plain writes send.
func (s *Scope) builtStatusLosses() (losses []Loss) {
	for _, write := range s.Run.Effects {
		if !isPlainWrite(write) || len(write.Objects) != 1 {
			continue
		}
		object := write.Objects[0]
		savesStatus := func(other *flow.Effect) bool {
			return mayWriteStatus(other, object.API.Kind) && (len(other.Objects) == 0 || slices.ContainsFunc(other.Objects, func(sent *flow.Object) bool { return sent.Original() == object }))
		}
		if !s.mayHaveSubresource(object.API.Kind) || !s.mentionsStatus(object) || slices.ContainsFunc(s.Run.Effects, savesStatus) {
			continue
		}
		hasNoSpec := s.Run.World().IsUntouched(object, framework.SpecField)
		for change, field := range statusChanges(s.Run.Root, object) {
			if !hasNoSpec && !s.liesBetweenCreateAnd(write, change) {
				continue
			}
			losses = append(losses, Loss{Way: SentPlain, Kind: object.API.Kind, Path: cmp.Or(field.Path(), framework.StatusField), Edit: change, Call: write})
			break
		}
	}
	return losses
}

// liesBetweenCreateAnd reports whether a change comes after the Create of the object of a write, and before that write.
func (s *Scope) liesBetweenCreateAnd(write *flow.Effect, change flow.Site) bool {
	return canFollow(write.Site, change) && slices.ContainsFunc(s.Run.Effects, func(create *flow.Effect) bool {
		return create.Op == framework.Create && model.ActsOnlyOn(create, write.Objects[0]) && canFollow(change, create.Site)
	})
}

func (s *Scope) dropsFirstStatus(kind framework.Kind) bool {
	return s.mayHaveSubresource(kind) && !kind.Facts().Has(framework.CreatedWithStatus)
}

// mentionsStatus spares most new objects the search.
func (s *Scope) mentionsStatus(object *flow.Object) bool {
	return !object.IsOpen() && slices.ContainsFunc(s.Run.World().Contents(object), func(part *flow.Object) bool { return part.Field == framework.StatusField })
}

func (s *Scope) judgeCreation(create *flow.Effect, object *flow.Object) (Loss, bool) {
	loss := Loss{Way: SentInCreate, Kind: object.API.Kind, Call: create}
	for change, field := range statusChanges(s.Run.Root, object) {
		set, sent := change.Beside(create.Site), create.Beside(change)
		switch {
		case set.Frame != sent.Frame || set.Reg >= sent.Reg:
			return loss, false
		case isTakenOut(change, sent):
		case !loss.Edit.IsValid():
			loss.Edit, loss.Path = change, cmp.Or(field.Path(), framework.StatusField)
		}
	}
	for _, write := range s.Run.Effects {
		if !mayWriteStatus(write, loss.Kind) {
			continue
		}
		// The reply has emptied the status of the variable, but not that of a copy or of a clientset's argument.
		if !model.Refills(create) || !model.ActsOnlyOn(write, object) || hasOwnBody(write) {
			return loss, false
		}
		loss.Way, loss.Late = Overwritten, write
	}
	return loss, loss.Edit.IsValid()
}

// isTakenOut reports whether the round of a loop that changes an object goes on to delete from a map, before another loop creates what is left.
func isTakenOut(change, sent flow.Site) bool {
	set, _ := change.In(sent.Frame)
	fn := set.Frame.Func
	if block := fn.BlockOf(set.Reg); !fn.Blocks[block].InLoop || fn.Reach(fn.BlockOf(sent.Reg), -1)[block] {
		return false
	}
	for site := range change.Stack() {
		if site.Frame.Depth >= set.Frame.Depth && precedesMapDelete(site) {
			return true
		}
	}
	return false
}

func precedesMapDelete(site flow.Site) bool {
	fn := site.Frame.Func
	for reg := site.Reg; reg < ir.Reg(len(fn.Instrs)); reg++ {
		if fn.Instrs[reg].Op == ir.MapDelete && fn.Dominates(fn.BlockOf(site.Reg), fn.BlockOf(reg)) {
			return true
		}
	}
	return false
}

// statusChanges yields the stores of something other than zero in an object's status, and the library calls that are given a part of it.
func statusChanges(root *flow.Frame, object *flow.Object) iter.Seq2[flow.Site, *flow.Object] {
	return func(yield func(flow.Site, *flow.Object) bool) {
		for frame := range root.Frames() {
			for reg := range ir.Reg(len(frame.Func.Instrs)) {
				site := flow.Site{Frame: frame, Reg: reg}
				for _, location := range changedBy(site).Objects() {
					isWhole := location == object && site.Instr().Op == ir.Invoke
					if (isWhole || location.Holder() == object && flow.PartOf(location.Path()) == flow.Status) && !yield(site, location) {
						return
					}
				}
			}
		}
	}
}

// changedBy returns the locations that an instruction may set to something other than zero.
func changedBy(site flow.Site) *flow.Value {
	switch instr := site.Instr(); instr.Op {
	case ir.Store:
		if stored := instr.Args[1]; stored != ir.NoReg && !site.Frame.Func.IsBlank(stored) {
			return site.Operand(0)
		}
	case ir.Invoke:
		switch call := site.Step().Effect; {
		case call == nil:
		case call.Op == framework.SetCondition:
			return call.Argument(call.Arg)
		case call.Op == framework.DeepCopyInto:
			return call.Argument(1)
		}
	}
	return nil
}
