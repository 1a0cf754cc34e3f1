package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// access evaluates the instructions that read, write or build memory.
func (a *activation) access(instr *ir.Instr) *Value {
	t := a.resolve(instr.Type)
	switch instr.Op {
	case ir.List:
		return a.list(instr)
	case ir.Append:
		return a.appended(instr)
	}
	base := a.operand(instr, 0)
	switch instr.Op {
	case ir.Field:
		return a.address(base, instr.Name, a.resolve(instr.Owner))
	case ir.Element:
		return a.address(base, elements, nil)
	case ir.Load:
		loaded := a.loadAll(base, t)
		if variable := base.Only(); t.Is(ir.Result) && variable != nil && variable.Global != "" && variable.Parent == nil {
			a.noteTimerIn(loaded)
		}
		return loaded
	case ir.Store:
		a.storeAll(base.Refs, a.storedUnder(base.Only(), instr), t)
		a.moveInstance(base.Only(), a.operand(instr, 1).Only())
	case ir.Lookup:
		key := a.operand(instr, 1)
		value := a.lookup(base, key, t)
		if instr.Index == 0 {
			return value
		}
		return &Value{tuple: []*Value{value, derived(unionOrigins(value.Origins(), keysOf(base).Origins()))}}
	case ir.Next:
		more := derived(unionOrigins(base.Origins(), keysOf(base).Origins()))
		return &Value{tuple: []*Value{more, keysOf(base), a.lookup(base, nil, t)}}
	case ir.MapStore, ir.MapDelete:
		a.editMap(instr, base, t)
	}
	return nil
}

// IsReadyMade reports whether the timer is that of a Result in a package variable.
func (t Timer) IsReadyMade() bool { return t.Instr().Op == ir.Load }

// noteTimerIn records the delay of a Result that was made before the pass.
func (a *activation) noteTimerIn(result *Value) {
	if delay := a.Field(result, framework.RequeueAfterField); delay != nil && len(delay.Consts) > 0 && !delay.IsZero() {
		a.Timers = append(a.Timers, Timer{a.site, delay})
	}
}

func (a *activation) address(base *Value, field string, owner *ir.Type) *Value {
	if len(base.Refs) == 0 {
		return Ref(a.opaque(nil, base.Origins()))
	}
	address := a.newJoiner()
	for _, ref := range base.Refs {
		if ref.Source == Request && ref.API == nil && owner != nil && owner.Kind != "" {
			ref.API = &APIObject{Kind: owner.Kind, Own: true, Shared: true}
		}
		ref.learnType(owner)
		address.add(Ref(a.part(ref, field)))
	}
	return address.value()
}

func (a *activation) loadAll(address *Value, t *ir.Type) *Value {
	if len(address.Refs) == 0 {
		return a.unknownFrom(t, address.Origins())
	}
	value := a.newJoiner()
	for _, location := range address.Refs {
		loaded := a.load(location, t)
		if value.add(loaded); location.Field == framework.DeletionField && IsOwnDeletion(loaded) {
			a.frame.Actions |= SeesDeletion
		}
	}
	return value.value()
}

// IsOwnDeletion reports whether v is the deletion timestamp of the reconciled object.
func IsOwnDeletion(v *Value) bool {
	origins := v.Origins()
	for _, origin := range origins {
		if holder := origin.Holder(); holder == nil || !holder.API.Own || origin.Path() != framework.DeletionField {
			return false
		}
	}
	return len(origins) > 0
}

func (a *activation) storeAll(locations []*Object, value *Value, t *ir.Type) {
	for _, location := range locations {
		a.store(location, value, t)
		a.frame.noteSet(location)
		if location.Field == framework.RequeueAfterField && location.Parent.Type.Is(ir.Result) {
			a.Timers = append(a.Timers, Timer{a.site, value})
		}
		if location.Field != "" || location.Parent != nil {
			a.handOver(value, location)
		}
	}
	a.edit(framework.SetField, locations, value)
}

// handOver notes a builder or a controller stored in a library's struct, whose code is out of view.
func (a *activation) handOver(value *Value, location *Object) {
	if owner := location.Parent.Type; owner != nil && owner.Shape <= ir.Pointer && owner.Name != "" {
		if _, inView := a.Program.Hops(ir.PackageOf(owner.Name)); !inView {
			a.escape(value)
		}
	}
}

func (a *activation) escape(value *Value) {
	for _, ref := range value.Objects() {
		if ref.Made == nil {
			continue
		}
		if role := ref.Made.Role; role == framework.NewBuilder || role == framework.Complete || role == framework.NewController {
			a.Escapes = append(a.Escapes, Escape{a.site, ref})
		}
	}
}

func (a *activation) editMap(instr *ir.Instr, maps *Value, t *ir.Type) {
	key, value := a.operand(instr, 1), zeroValue
	if instr.Op == ir.MapStore {
		value = a.operand(instr, 2)
	}
	var slots []*Object
	for _, entries := range maps.Refs {
		slots = append(slots, a.slots(entries, key)...)
		if instr.Op == ir.MapStore {
			a.storeEntry(entries, key, value, t)
			if len(key.Refs) > 0 {
				entries.Entries = append(entries.Entries, Entry{key, value, a.site})
			}
		}
	}
	a.edit(framework.SetField, slots, value)
}

// edit records a change to those locations that lie in an API object that was read.
func (a *activation) edit(op framework.Op, locations []*Object, stored *Value) {
	var effect *Effect
	for _, location := range locations {
		holder := location.Holder()
		if holder == nil || !holder.API.IsStored() || holder.API.List || location == holder && op == framework.SetField || location.isUnexported() {
			continue
		}
		if effect == nil {
			effect = a.step(a.site).Effect
			if effect == nil {
				effect = a.newEffect(framework.Meaning{}, nil)
			}
			effect.Op, effect.Path, effect.Stored = op, location.Path(), stored
		}
		if holder.API.Own && !effect.Own {
			effect.Own, effect.Path = true, location.Path()
		}
		if !slices.Contains(effect.Objects, holder) {
			effect.Objects = append(effect.Objects, holder)
		}
	}
	if effect == nil {
		return
	}
	if op == framework.SetField && effect.Path == framework.FinalizersField {
		effect.Op = framework.RemoveFinalizer
		if slices.ContainsFunc(stored.Refs, func(list *Object) bool { return list.grown && !a.hasAdded(list, effect) }) {
			effect.Op = framework.AddFinalizer
		}
	}
	a.record(effect, Edits)
}

// hasAdded reports whether another edit of the object has stored a list of finalizers, which this one may only hand back.
func (a *activation) hasAdded(list *Object, edit *Effect) bool {
	return slices.ContainsFunc(a.Effects, func(other *Effect) bool {
		return other != edit && other.Op == framework.AddFinalizer && other.Stored.MayBe(list) && slices.Equal(other.Objects, edit.Objects)
	})
}

func (a *activation) record(effect *Effect, action Action) {
	effect.Action = action
	a.frame.Actions |= action
	a.step(a.site).Effect = effect
	a.Effects = append(a.Effects, effect)
}

func (a *activation) list(instr *ir.Instr) *Value {
	list := a.allocate(instr.Type)
	list.grown = true
	members := a.part(list, elements)
	for i, arg := range instr.Args {
		if arg != ir.NoReg {
			a.store(members, a.operand(instr, i), a.typeOf(arg))
		}
	}
	return Ref(list)
}

// typeOf returns the type of a register, or nil for an address, whose instruction has the type of what it points to.
func (a *activation) typeOf(reg ir.Reg) *ir.Type {
	if instr := &a.frame.Func.Instrs[reg]; instr.Op != ir.Alloc && instr.Op != ir.Global && instr.Op != ir.Field {
		return a.resolve(instr.Type)
	}
	return nil
}

func (a *activation) appended(instr *ir.Instr) *Value {
	list := a.allocate(instr.Type)
	members := a.part(list, elements)
	for _, operand := range a.operands(instr) {
		for _, source := range operand.Refs {
			old := a.part(source, elements)
			members.assign(old)
			if source.IsOpen() {
				list.from = unionOrigins(list.from, source.origins())
			}
		}
	}
	// Appending to a whole list adds to it. Appending to a part or to nothing, as a filter does, may not.
	fn := a.frame.Func
	if base := instr.Args[0]; base != ir.NoReg && len(instr.Args) > 1 && instr.Args[1] != ir.NoReg {
		op := fn.Instrs[base].Op
		list.grown = op != ir.Slice && !fn.Blocks[fn.BlockOf(a.site.Reg)].InLoop && fn.Instrs[instr.Args[1]].Op == ir.List && !a.gathersForLoop(base)
	}
	return Ref(list)
}

// gathersForLoop reports whether a register holds a list, of no API object, that a helper is lent in order to fill it for a caller's loop.
func (a *activation) gathersForLoop(list ir.Reg) bool {
	load := &a.frame.Func.Instrs[list]
	if load.Op != ir.Load || slices.ContainsFunc(a.operand(load, 0).Refs, func(at *Object) bool { return at.Holder() != nil }) {
		return false
	}
	for call := range a.frame.Caller.Stack() {
		if fn := call.Frame.Func; fn.Blocks[fn.BlockOf(call.Reg)].InLoop {
			return slices.ContainsFunc(a.operand(load, 0).Refs, func(at *Object) bool { return at.ID >= call.Frame.FirstObject })
		}
	}
	return false
}
