package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// objectCall evaluates the accessors and helpers that act on an API object in memory.
func (a *activation) objectCall(effect *Effect, call *ir.Call) []*Value {
	target := effect.Argument(effect.Arg)
	results := a.results(effect, call, a.OriginsWithin(target))
	switch effect.Op {
	case framework.DeepCopy:
		results[0] = a.deepCopy(target, call.Results[0])
	case framework.DeepCopyInto:
		for _, destination := range effect.Args[1].Refs {
			a.store(destination, a.deepCopy(target, destination.Type), &ir.Type{Shape: ir.Struct})
		}
		a.edit(framework.SetField, effect.Args[1].Refs, target)
	case framework.GetField:
		if len(target.Refs) > 0 {
			results[0] = a.getField(effect, target, a.resolve(call.Results[0]))
		}
	case framework.SetField:
		a.storeAll(a.metaFields(target, effect.Detail), effect.Argument(effect.Arg+1), nil)
	case framework.AddFinalizer, framework.RemoveFinalizer:
		fields := a.metaFields(target, framework.FinalizersField)
		a.edit(effect.Op, fields, effect.Argument(effect.Arg+1))
		if len(results) > 0 {
			results[0] = derived(locationOrigins(fields))
		}
	case framework.GetCondition:
		if origins := locationOrigins(a.conditions(effect)); len(origins) > 0 {
			results = a.results(effect, call, origins)
		}
	case framework.SetCondition:
		a.edit(effect.Op, a.conditions(effect), derived(a.OriginsWithin(effect.Args[1:]...)))
	case framework.Configure:
		results[0] = a.configure(effect, call.Results[0])
	case framework.ConfigureField:
		for _, configuration := range target.Objects() {
			a.configureField(configuration, effect.Detail, effect.Argument(1))
		}
		results[0] = target
	case framework.SetOwner:
		for _, child := range a.apiObjects(target) {
			child.API.Owners = append(child.API.Owners, effect)
		}
		a.edit(effect.Op, a.metaFields(target, framework.OwnersField), effect.Argument(effect.Key))
	}
	return results
}

func locationOrigins(locations []*Object) (origins []*Object) {
	for _, location := range locations {
		origins = unionOrigins(origins, location.origins())
	}
	return origins
}

func (a *activation) metaFields(objects *Value, field string) []*Object {
	var fields []*Object
	for _, object := range objects.Objects() {
		fields = append(fields, a.metaField(object, field))
	}
	return fields
}

// MetaField reads a field of an API object's metadata.
func (w *World) MetaField(object *Object, field string) *Value {
	return w.load(w.metaField(object, field), nil)
}

// UnreadMetaField is MetaField for an object that IsOpenByRead, on the paths where the read has found nothing.
func (w *World) UnreadMetaField(object *Object, field string) *Value {
	defer object.SetAsideRead()()
	return w.MetaField(object, field)
}

// SetAsideRead hides what a read may have put in an object, until restore is called.
func (o *Object) SetAsideRead() (restore func()) {
	wasOpen := o.open
	o.open = false
	return func() { o.open = wasOpen }
}

func (a *activation) getField(effect *Effect, objects *Value, t *ir.Type) *Value {
	var address *Value
	for _, field := range a.metaFields(objects, effect.Detail) {
		address = Join(address, Ref(field))
	}
	if effect.Name() == "Get"+effect.Detail {
		return a.loadAll(address, t)
	}
	// Other helpers compute something from the field.
	return a.unknownFrom(t, a.OriginsWithin(a.loadAll(address, nil)))
}

// nestedOrigins returns the field that constant keys name in the status of an unstructured object, as a typed one would have it.
func (a *activation) nestedOrigins(effect *Effect) (origins []*Object) {
	if effect.Detail != framework.ReadsNested {
		return nil
	}
	content, keys := effect.Argument(0), effect.Input(1)
	if keys.Reg == ir.NoReg || keys.Instr().Op != ir.List || len(keys.Instr().Args) == 0 {
		return nil
	}
	for _, origin := range content.Origins() {
		field := origin.Holder()
		if first, _ := keys.Operand(0).Const(); field == nil || first != framework.StatusSubresource {
			return nil
		}
		field = a.part(field, framework.StatusField)
		for i := 1; i < len(keys.Instr().Args); i++ {
			if key, isConst := keys.Operand(i).Const(); isConst {
				field = a.part(field, "["+key+"]")
			}
		}
		origins = unionOrigins(origins, field.origins())
	}
	return origins
}

// conditions returns the location of the condition that a helper names, in an object or a list
// of conditions. The helper is given the condition's type, or the condition itself.
func (a *activation) conditions(effect *Effect) []*Object {
	key := effect.Argument(effect.Key)
	if len(key.Objects()) > 0 {
		key = a.Field(key, "Type")
	}
	var locations []*Object
	for _, list := range effect.Argument(effect.Arg).Objects() {
		if list.API != nil {
			list = a.part(list, framework.StatusField)
		}
		if list.Field == framework.StatusField {
			list = a.part(list, framework.ConditionsField)
		}
		locations = append(locations, a.slots(list, key)...)
	}
	return locations
}

func (a *activation) deepCopy(originals *Value, t *ir.Type) *Value {
	var copies *Value
	for _, original := range originals.Refs {
		copied := a.allocate(original.Type)
		copied.learnType(a.resolve(t))
		stored := original.Holder() != nil && original.Holder().API.IsStored()
		if stored || original.IsOpen() {
			copied.open = true
		} else {
			copied.copies = original.itself()
		}
		if original.API == nil {
			copied.from = original.origins()
		} else {
			api := *original.API
			api.CopyOf, api.Shared, api.Shallow = original, false, false
			copied.API = &api
		}
		copies = Join(copies, Ref(copied))
	}
	if copies == nil {
		return a.unknownFrom(a.resolve(t), originals.Origins())
	}
	return copies
}

// IsPlaceholder reports whether o is empty and is returned at once beside an error, so that no caller works with it.
func (o *Object) IsPlaceholder() bool {
	if !o.Site.IsValid() || o.Site.Instr().Op != ir.Alloc {
		return false
	}
	fn := o.Site.Frame.Func
	exit, errorAt := fn.Blocks[fn.BlockOf(o.Site.Reg)].End-1, fn.ErrorResult()
	if fn.Instrs[exit].Op != ir.Return || errorAt < 1 || fn.Returned(exit, 0) != o.Site.Reg {
		return false
	}
	// Nothing may have been done with it on the way.
	for reg := o.Site.Reg + 1; reg < exit; reg++ {
		if instr := &fn.Instrs[reg]; instr.Op != ir.Store && slices.Contains(instr.Args, o.Site.Reg) {
			return false
		}
	}
	err := fn.Returned(exit, errorAt)
	return err != ir.NoReg && fn.Instrs[err].Op != ir.Zero
}
