package retries

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// attempt is all that runs between one try and the next.
type attempt struct {
	world  *flow.World
	frames []*flow.Frame
	calls  []*flow.Effect
	stores []flow.Site
}

func newAttempt(run *flow.Run, outermost []*flow.Frame) *attempt {
	a := &attempt{world: run.World()}
	for _, root := range outermost {
		a.frames = slices.AppendSeq(a.frames, root.Frames())
		a.stores = slices.AppendSeq(a.stores, root.Sites(ir.Store))
	}
	for _, frame := range a.frames {
		for reg, instr := range frame.Func.Instrs {
			if effect := frame.Step(ir.Reg(reg)).Effect; effect != nil && instr.Call != nil {
				a.calls = append(a.calls, effect)
			}
		}
	}
	return a
}

func (a *attempt) staleWrites() (stale []StaleWrite) {
	for _, write := range a.calls {
		lineage := a.lineage(a.versioned(write))
		if lineage == nil || a.refreshes(lineage) {
			continue
		}
		found := StaleWrite{Write: write, OtherRead: a.readOfKind(write), Unseen: a.unseen(lineage)}
		for _, frame := range a.frames {
			found.Ran = append(found.Ran, frame.Func)
		}
		stale = append(stale, found)
	}
	return stale
}

// versioned returns the objects whose resourceVersion a call sends as its precondition.
func (a *attempt) versioned(call *flow.Effect) []*flow.Object {
	if call.Op == framework.Update && !call.Has(framework.Guessed) {
		return call.Argument(call.Arg).Objects()
	}
	for i := 0; call.Op == framework.Patch && i < len(call.Args); i++ {
		if patch := call.Args[i].Only(); patch != nil && patch.Role() == framework.PatchBase && patch.Made != nil && a.locks(patch.Made) {
			return patch.Made.Argument(0).Objects()
		}
	}
	return nil
}

func (a *attempt) locks(base *flow.Effect) bool {
	return slices.ContainsFunc(a.world.Elements(base.Argument(1)).Objects(), func(option *flow.Object) bool {
		return option.Type != nil && option.Type.Name == framework.OptimisticLockType
	})
}

// lineage returns the objects, and those that the attempt copies them from. It is nil unless each goes back to one that is older than the attempt.
func (a *attempt) lineage(objects []*flow.Object) (all []*flow.Object) {
	for _, object := range objects {
		for ; a.makes(object); object = object.API.CopyOf {
			if all = append(all, object); object.API == nil || object.API.CopyOf == nil {
				return nil
			}
		}
		// An object that was never read has no version to conflict with.
		if all = append(all, object); a.world.MetaField(object, framework.VersionField).IsZero() {
			return nil
		}
	}
	return all
}

// makes reports whether an object comes into being during the attempt.
func (a *attempt) makes(object *flow.Object) bool {
	for object.Parent != nil {
		object = object.Parent
	}
	return slices.Contains(a.frames, object.Site.Frame)
}

// refreshes reports whether the attempt may give one of the objects a new version, or put another object in its variable.
func (a *attempt) refreshes(lineage []*flow.Object) bool {
	return slices.ContainsFunc(a.calls, func(call *flow.Effect) bool { return a.callRefreshes(call, lineage) }) ||
		slices.ContainsFunc(a.stores, func(store flow.Site) bool { return a.storeRefreshes(store, lineage) })
}

func (a *attempt) callRefreshes(call *flow.Effect, lineage []*flow.Object) bool {
	// The effect of a copy into a stored object is an edit, so the call's own meaning decides.
	if call.Instr().Call.Meaning.Op == framework.DeepCopyInto {
		return holdsVersion(call.Argument(1), lineage)
	}
	switch call.Op {
	case framework.Get, framework.List, framework.Upsert, framework.Create:
		return holdsVersion(call.Argument(call.Arg), lineage)
	case framework.Patch:
		// controller-runtime puts the reply in the object.
		return len(call.Instr().Call.Results) == 1 && a.versioned(call) == nil && holdsVersion(call.Argument(call.Arg), lineage)
	case framework.SetField:
		return call.Detail == framework.VersionField && holdsVersion(call.Argument(call.Arg), lineage)
	}
	return false
}

func (a *attempt) storeRefreshes(store flow.Site, lineage []*flow.Object) bool {
	address, stored := store.Operand(0), store.Operand(1)
	isOwn := func(object *flow.Object) bool {
		// The reply to an Update that has conflicted is empty.
		return slices.Contains(lineage, object) || object.Made != nil && object.Made.Op == framework.Update
	}
	if len(stored.Objects()) > 0 && !slices.ContainsFunc(stored.Objects(), func(object *flow.Object) bool { return !isOwn(object) }) {
		return false
	}
	if holdsVersion(address, lineage) {
		return true
	}
	return store.Instr().Type.IsReference() && slices.ContainsFunc(address.Objects(), func(variable *flow.Object) bool {
		return !a.makes(variable) && holdsVersion(a.world.Pointee(flow.Ref(variable)), lineage)
	})
}

// holdsVersion reports whether v may point to one of the objects, to its metadata or its version, or to something that it is a part of.
func holdsVersion(v *flow.Value, objects []*flow.Object) bool {
	return slices.ContainsFunc(v.Objects(), func(location *flow.Object) bool {
		for location.Field == framework.VersionField || location.Field == framework.MetaField || location.Field == framework.ObjectField {
			location = location.Parent
		}
		return slices.ContainsFunc(objects, func(object *flow.Object) bool { return object.Within(location) })
	})
}

// unseen returns a call that is not followed and can reach the object.
func (a *attempt) unseen(lineage []*flow.Object) flow.Site {
	for _, call := range a.calls {
		mayWrite := call.Op == framework.OutOfView || call.Op == framework.KubeHelper || call.Op == framework.Fill || call.Op == framework.External
		reaches := func(arg *flow.Value) bool {
			return holdsVersion(arg, lineage) || slices.ContainsFunc(arg.Objects(), func(holder *flow.Object) bool {
				return holdsVersion(&flow.Value{Refs: a.world.Contents(holder)}, lineage)
			})
		}
		// A function value may have captured the object.
		if mayWrite && (call.Instr().Call.Dispatch == ir.Indirect || slices.ContainsFunc(call.Args, reaches)) {
			return call.Site
		}
	}
	return flow.Site{}
}

func (a *attempt) readOfKind(write *flow.Effect) (read *flow.Effect) {
	for _, call := range a.calls {
		if call.Op == framework.Get && len(write.Kinds()) > 0 && slices.Equal(call.Kinds(), write.Kinds()) {
			read = cmp.Or(read, call)
		}
	}
	return read
}
