package paths

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// locate splits a location into a followed variable and the path to a field of it.
// An API object within one is not followed, since a read or a reply may fill it.
func (w *walker) locate(location *flow.Object) (root *flow.Object, path []string) {
	if root = location.Root(); !w.tracks(root) || location.IsInAPIObject() {
		return nil, nil
	}
	for ; location != root; location = location.Parent {
		path = append(path, location.Field)
	}
	slices.Reverse(path)
	return root, path
}

// pointee returns what memory holds at the address in reg, or nil if it has nothing.
func (b *builder) pointee(c *cursor, reg ir.Reg) *val {
	locations := b.frame.Value(reg).Objects()
	for _, location := range locations {
		root, path := b.locate(location)
		if root == nil {
			continue
		}
		// Which of several live variables a pointer means is known only to the pointer's own value.
		if len(locations) > 1 && root.Site.Frame.Depth <= b.frame.Depth && (c.get(reg) != nil || c.get(b.baseOf(reg)) != nil) {
			return nil
		}
		if value := c.memory.get(root); value != nil {
			for _, name := range path {
				value = b.field(value, name)
			}
			return value
		}
	}
	return nil
}

func (b *builder) load(c *cursor, instr *ir.Instr) *val {
	address := instr.Args[0]
	if address == ir.NoReg {
		return b.unknown
	}
	if value := b.pointee(c, address); value != nil && value != b.unknown {
		return value
	}
	switch pointer := c.get(address); {
	case pointer != nil && pointer.shape == boxShape:
		return pointer.inner
	case pointer != nil && (pointer.about || pointer.shape == lostShape):
		return b.derive(pointer)
	}
	loaded := b.frame.Value(c.reg)
	switch source := &b.fn.Instrs[address]; {
	case source.Op == ir.Global && instr.Type.Is(ir.Error):
		return b.failure(errorInfo{sentinel: source.Name, terminal: framework.IsFinalError(source.Name)})
	case source.Op == ir.Global && instr.Type.Is(ir.Result):
		return b.settledResult(loaded)
	case source.Op == ir.Global:
		return b.settled(loaded)
	case source.Op == ir.Free:
		if variable := b.frame.Value(address).Only(); variable != nil && variable.ID < b.root.FirstObject {
			return b.settled(loaded)
		}
	case source.Op == ir.Field && instr.Type.Is(ir.Enum) && b.isSetByCaller(source):
		return b.settled(b.world.Field(b.frame.Value(source.Args[0]), source.Name))
	case source.Op == ir.Field:
		return b.assumed(source.Name, loaded)
	}
	return b.unknown
}

// isSetByCaller reports whether a field is one of a struct parameter, and the caller sets it as it makes the struct.
func (b *builder) isSetByCaller(field *ir.Instr) bool {
	variable := field.Args[0]
	if variable == ir.NoReg || b.fn.Instrs[variable].Op != ir.Alloc {
		return false
	}
	for _, user := range b.fn.Users(variable) {
		if store := &b.fn.Instrs[user]; store.Op == ir.Store && store.Args[0] == variable {
			return store.Args[1] != ir.NoReg && b.fn.Instrs[store.Args[1]].Op == ir.Param && isMadeWith(b.frame.Value(store.Args[1]).Only(), field.Name)
		}
	}
	return false
}

// isMadeWith reports whether a struct gets a field before any branch.
func isMadeWith(made *flow.Object, field string) bool {
	if made == nil || !made.Site.IsValid() {
		return false
	}
	fn, reg := made.Site.Frame.Func, made.Site.Reg
	return slices.ContainsFunc(fn.Instrs[reg:fn.Blocks[fn.BlockOf(reg)].End], func(store ir.Instr) bool {
		if store.Op != ir.Store || store.Args[0] == ir.NoReg {
			return false
		}
		address := &fn.Instrs[store.Args[0]]
		return address.Op == ir.Field && address.Name == field && address.Args[0] == reg
	})
}

// assumed returns what the scenario says of a field that was loaded.
func (b *builder) assumed(name string, loaded *flow.Value) *val {
	if name == framework.DeletionField && flow.IsOwnDeletion(loaded) {
		return b.deletion(loaded)
	}
	if isEventObject(loaded) {
		return b.nonzero
	}
	return b.unknown
}

// deletion is the value of a deletion timestamp. The old object of the update that starts the deletion has none.
func (w *walker) deletion(timestamp *flow.Value) *val {
	if w.Update && w.Changed&flow.Deletion != 0 {
		switch age, _ := timestamp.EventFields(); age {
		case flow.Old:
			return w.zero
		case flow.NoEvent:
			return w.unknown
		}
	}
	if w.Deleting {
		return w.nonzero
	}
	return w.zero
}

// settledResult converts a Result held in a package variable.
func (w *walker) settledResult(result *flow.Value) *val {
	converted := w.zero
	for _, name := range []string{framework.RequeueField, framework.RequeueAfterField} {
		if value := w.world.Field(result, name); !value.IsZero() {
			converted = w.with(converted, []string{name}, w.settled(value))
		}
	}
	return converted
}

// emitEdit records a store that changes an API object.
func (b *builder) emitEdit(c *cursor) {
	if step := b.frame.Step(c.reg); step.Effect != nil {
		c.node.events = append(c.node.events, b.acted(step.Effect))
	}
}

func (b *builder) store(c *cursor, instr *ir.Instr) {
	value := b.value(c, instr.Args[1])
	b.emitEdit(c)
	b.emitPendingEdit(c)
	if !b.assign(c, instr.Args[0], b.coarsen(value, instr.Type)) {
		b.storeUntracked(c, b.frame.Value(instr.Args[0]), value)
	}
}

// assign stores through the address in reg, and reports whether that is followed memory.
func (b *builder) assign(c *cursor, address ir.Reg, value *val) (followed bool) {
	for _, location := range b.frame.Value(address).Objects() {
		root, path := b.locate(location)
		if root == nil {
			continue
		}
		whole := c.memory.get(root)
		if whole == nil {
			whole = b.boxedBase(c, address)
		}
		c.memory, followed = c.memory.set(root, b.with(whole, path, value)), true
	}
	return followed
}

// boxedBase returns what a callee's variable held when a pointer to it was returned.
func (b *builder) boxedBase(c *cursor, address ir.Reg) *val {
	if base := c.get(b.baseOf(address)); base != nil && base.shape == boxShape {
		return base.inner
	}
	return b.unknown
}

// baseOf returns the pointer from which the address of a field is taken.
func (b *builder) baseOf(address ir.Reg) ir.Reg {
	for b.fn.Instrs[address].Op == ir.Field && b.fn.Instrs[address].Args[0] != ir.NoReg {
		address = b.fn.Instrs[address].Args[0]
	}
	return address
}

func (b *builder) storeUntracked(c *cursor, address *flow.Value, value *val) {
	locations := address.Objects()
	inObject := len(locations) > 0 && locations[0].IsInAPIObject()
	// A literal that is being filled in, such as a condition, keeps nothing by itself.
	inLiteral := len(locations) == 1 && locations[0].Field != "" && locations[0].Root().Site.Frame == b.frame &&
		locations[0].Root().Made == nil && value.held() == nil
	// A variable is left out of the walk only if nothing that has a say reads it.
	isUnread := len(locations) == 1 && isVariable(locations[0].Root(), b.root) && !value.holdsFailure()
	switch {
	case inObject || inLiteral || isUnread:
		if value.isAbout() {
			b.emit(c, Mentioned)
		}
	case value.holdsFailure() || value.isAbout(), b.mayTellOfFailure(c.reg, value):
		b.emit(c, Kept)
	case b.fn.Instrs[c.reg].Type.Is(ir.Bool):
		b.emit(c, Flagged)
	}
}

// mayTellOfFailure reports whether an instruction sends anything on a channel but a nil or an empty struct.
func (b *builder) mayTellOfFailure(reg ir.Reg, value *val) bool {
	send := &b.fn.Instrs[reg]
	return send.Op == ir.Send && (value != b.zero || b.fn.Instrs[send.Args[1]].Type.Is(ir.Bool))
}

// touches lists the followed variables, made before frame began, that it or its callees use.
func (w *walker) touches(frame *flow.Frame) []*flow.Object {
	if w.firstFollowed >= frame.FirstObject {
		return nil
	}
	walked := w.walked(frame)
	if walked.hasTouched {
		return walked.touched
	}
	var roots []*flow.Object
	add := func(root *flow.Object) {
		if root.ID < frame.FirstObject && w.tracks(root) && !slices.Contains(roots, root) {
			roots = append(roots, root)
		}
	}
	for reg := range frame.Func.Instrs {
		switch instr := &frame.Func.Instrs[reg]; instr.Op {
		case ir.Load, ir.Store:
			// Plain variables matter only to the closures that assign them.
			for _, location := range frame.Value(instr.Args[0]).Objects() {
				if instr.Op == ir.Store && location.Field == "" || instr.Type != nil && instr.Type.Class != ir.Plain {
					add(location.Root())
				}
			}
		case ir.Send:
			if channel := frame.Value(instr.Args[0]).Only(); channel != nil {
				add(channel)
			}
		case ir.Invoke, ir.Defer, ir.Go:
			for _, callee := range frame.Step(ir.Reg(reg)).Callees {
				for _, root := range w.touches(callee) {
					add(root)
				}
			}
		}
	}
	walked.touched, walked.hasTouched = roots, true
	return roots
}

// initial is what a new variable holds. Functional options fill a struct in a loop that the walk
// cannot count, so what they would set is lost rather than zero.
func (b *builder) initial(variable *flow.Object) *val {
	for reg := variable.Site.Reg; variable.Type.Shape == ir.Struct && int(reg) < len(b.fn.Instrs); reg++ {
		instr := &b.fn.Instrs[reg]
		if instr.Op == ir.Invoke && instr.Call.Dispatch != ir.Static && len(instr.Call.Results) == 0 &&
			slices.Contains(instr.Args, variable.Site.Reg) && b.fn.Blocks[b.fn.BlockOf(reg)].InLoop {
			return b.lost
		}
	}
	return b.zero
}
