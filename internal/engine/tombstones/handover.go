package tombstones

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Handover is a call that queues the tombstone as it is, or a store that puts it in a field.
type Handover struct {
	flow.Site
	// siblings holds the constants in the other fields of that struct, such as the type of the event.
	siblings known[field]
}

// field is a field of a named type, in any of its values.
type field struct{ owner, name string }

func fieldAt(fn *ir.Func, address ir.Reg) (field, bool) {
	if address == ir.NoReg || fn.Instrs[address].Op != ir.Field {
		return field{}, false
	}
	return field{fn.Instrs[address].Owner.Name, fn.Instrs[address].Name}, true
}

// siblings returns the constants that are stored once, and before any branch, in the struct that a store fills.
func (e *evaluator) siblings(store flow.Site) known[field] {
	fn := store.Frame.Func
	whole := fn.Instrs[store.Instr().Args[0]].Args[0]
	values, isSet := known[field]{}, map[field]bool{}
	for reg := range ir.Reg(len(fn.Instrs)) {
		instr := &fn.Instrs[reg]
		if instr.Op != ir.Store {
			continue
		}
		sibling, ok := fieldAt(fn, instr.Args[0])
		if !ok || fn.Instrs[instr.Args[0]].Args[0] != whole {
			continue
		}
		stored := e.value(instr.Args[1])
		if isSet[sibling] || !stored.isConstant() || fn.BlockOf(reg) != fn.BlockOf(store.Reg) {
			stored = value{}
		}
		isSet[sibling] = true
		values.set(sibling, stored)
	}
	return values
}

// valueAt returns what a worker's instruction gets from the handover, if anything. h may be nil.
func (h *Handover) valueAt(site flow.Site, argument value) (value, bool) {
	switch {
	case h == nil:
		return value{}, false
	case h.arrivesAt(site):
		return argument, true
	case site.Instr().Op != ir.Load:
		return value{}, false
	}
	read, _ := fieldAt(site.Frame.Func, site.Instr().Args[0])
	sibling, ok := h.siblings[read]
	return sibling, ok
}

// arrivesAt reports whether site takes from the queue, or reads the field, that the handover fills.
func (h *Handover) arrivesAt(site flow.Site) bool {
	instr := site.Instr()
	if h.Instr().Op != ir.Store {
		isGet := instr.Call != nil && instr.Call.Meaning.Op == framework.QueueGet
		return isGet && h.Operand(0).Only() != nil && site.Operand(0).Only() == h.Operand(0).Only()
	}
	if instr.Op != ir.Load {
		return false
	}
	read, _ := fieldAt(site.Frame.Func, instr.Args[0])
	written, _ := fieldAt(h.Frame.Func, h.Instr().Args[0])
	return read.owner != "" && read == written
}

// InWorker follows the tombstone on in each function of a worker that receives it.
func (h Handover) InWorker(worker *flow.Frame) (courses []*Course) {
	for frame := range worker.Frames() {
		for reg := range ir.Reg(len(frame.Func.Instrs)) {
			if h.arrivesAt(flow.Site{Frame: frame, Reg: reg}) {
				courses = append(courses, follow(frame, &h))
				break
			}
		}
	}
	return courses
}
