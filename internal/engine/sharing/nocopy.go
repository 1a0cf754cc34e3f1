package sharing

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// skipsCopy reports whether a controller-runtime read is told, in its own function, not to copy what it finds.
func skipsCopy(fn *ir.Func, read *ir.Instr) bool {
	if read.Call == nil || !read.Call.Meaning.Op.IsRead() || read.Call.Meaning.Arg == framework.None {
		return false
	}
	return asksNoCopy(fn, read.Args[len(read.Args)-1])
}

// asksNoCopy reads one option, a struct of options, or a list of either.
func asksNoCopy(fn *ir.Func, option ir.Reg) bool {
	if option == ir.NoReg {
		return false
	}
	switch instr := &fn.Instrs[option]; instr.Op {
	case ir.Const:
		return instr.Type.Name == framework.NoCopyOption
	case ir.List, ir.Append, ir.Convert, ir.Slice, ir.Phi:
		// An operand that a loop brings round is left out, or the search would go round with it.
		return slices.ContainsFunc(instr.Args, func(arg ir.Reg) bool { return arg < option && asksNoCopy(fn, arg) })
	case ir.Alloc:
		return slices.ContainsFunc(fn.Users(option), func(field ir.Reg) bool {
			return fn.Instrs[field].Op == ir.Field && fn.Instrs[field].Name == framework.NoCopyField && pointsToTrue(fn, storedAt(fn, field))
		})
	}
	return false
}

func pointsToTrue(fn *ir.Func, pointer ir.Reg) bool {
	if pointer == ir.NoReg {
		return false
	}
	flag := storedAt(fn, pointer)
	if call := fn.Instrs[pointer].Call; call != nil && call.Meaning.Op == framework.PointerTo {
		flag = fn.Instrs[pointer].Args[0]
	}
	return flag != ir.NoReg && fn.Instrs[flag].Op == ir.Const
}

// storedAt returns what a function last stores through an address, or NoReg.
func storedAt(fn *ir.Func, address ir.Reg) ir.Reg {
	stored := ir.NoReg
	for _, user := range fn.Users(address) {
		if instr := &fn.Instrs[user]; instr.Op == ir.Store && instr.Args[0] == address {
			stored = instr.Args[1]
		}
	}
	return stored
}

// fillShallow makes the object that such a read is given, or the items of its list, shallow copies of the cache's own.
func (a *activation) fillShallow(site flow.Site, into value) {
	given := site.Instr().Args[site.Instr().Call.Meaning.Arg]
	if !into.isLocal() || a.fn.Instrs[given].Op != ir.Convert || a.fn.Instrs[given].Owner == nil {
		return
	}
	// By default unstructured objects are not read from the cache.
	t := a.fn.Instrs[given].Owner
	if !framework.IsKnown(t.Kind) {
		return
	}
	object := value{origin: &Origin{site, t.Kind}}
	if t.List {
		items := a.fresh()
		a.memory.store(items.part(elements).place, object)
		into, object = into.part("."+framework.ItemsField), items
	}
	a.memory.store(into.place, object)
}
