package caches

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// kindEntry is one kind's options.
type kindEntry struct {
	flow.Entry
	// othersSelectors lists the selectors that seem to be in them, but that a table gives to other kinds.
	othersSelectors []*flow.Object
}

// without returns a layer as it is for this kind alone.
func (e kindEntry) without(l layer) layer {
	keep := func(selectors *flow.Value) *flow.Value {
		if selectors == nil || len(e.othersSelectors) == 0 {
			return selectors
		}
		refs := slices.DeleteFunc(slices.Clone(selectors.Refs), func(selector *flow.Object) bool { return slices.Contains(e.othersSelectors, selector) })
		return &flow.Value{Refs: refs, Open: selectors.Open, Zero: len(refs) == 0}
	}
	return layer{label: keep(l.label), field: keep(l.field)}
}

// othersSelectors undoes the mixing of rows by a loop over a table: it lists what only the rows of the other keys hold.
// It fails if some key is not seen in a row.
func (r *Reader) othersSelectors(key *flow.Object, keys []*flow.Object) (others []*flow.Object, ok bool) {
	own := r.rowOf(key)
	for _, other := range keys {
		row := r.rowOf(other)
		if row == nil {
			return nil, false
		}
		others = append(others, slices.DeleteFunc(slices.Clone(row.Refs), func(held *flow.Object) bool { return own.MayBe(held) })...)
	}
	return others, true
}

// rowOf returns what stands beside a new object in the literal of a struct or a map, with the selectors in that.
func (r *Reader) rowOf(key *flow.Object) (row *flow.Value) {
	if !key.Site.IsValid() {
		return nil
	}
	frame := key.Site.Frame
	for reg := range ir.Reg(len(frame.Func.Instrs)) {
		switch site := (flow.Site{Frame: frame, Reg: reg}); {
		case site.Instr().Op == ir.MapStore && site.Operand(1).Only() == key:
			row = flow.Join(flow.Join(row, new(flow.Value)), site.Operand(2))
		case site.Instr().Op == ir.Store && site.Operand(1).Only() == key:
			row = flow.Join(row, storedBeside(site))
		}
	}
	for _, held := range row.Objects() {
		if held.Type != nil && held.Type.Shape == ir.Struct && held.API == nil {
			row = flow.Join(row, flow.Join(r.World.Field(flow.Ref(held), framework.KindSelectors.Label), r.World.Field(flow.Ref(held), framework.KindSelectors.Field)))
		}
	}
	return row
}

// storedBeside returns all that a function stores in the struct whose field a store sets.
func storedBeside(store flow.Site) (stored *flow.Value) {
	fn := store.Frame.Func
	structOf := func(address ir.Reg) ir.Reg {
		whole := ir.NoReg
		for ; address != ir.NoReg && fn.Instrs[address].Op == ir.Field; address = whole {
			whole = fn.Instrs[address].Args[0]
		}
		return whole
	}
	whole := structOf(store.Instr().Args[0])
	for _, instr := range fn.Instrs {
		if instr.Op == ir.Store && whole != ir.NoReg && structOf(instr.Args[0]) == whole {
			stored = flow.Join(stored, store.Frame.Value(instr.Args[1]))
		}
	}
	return stored
}
