package lower

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// noteInformerFields records the fields in which the package stores informers of one kind only.
// The code that adds handlers to them is often handed the struct ready-made.
func noteInformerFields(unit *ir.Unit, program *ir.Program) {
	type field struct{ owner, name string }
	kinds := map[field]framework.Kind{}
	for _, fn := range unit.Funcs {
		for i := range fn.Instrs {
			store := &fn.Instrs[i]
			if store.Op != ir.Store || store.Args[0] == ir.NoReg {
				continue
			}
			if address := &fn.Instrs[store.Args[0]]; address.Op == ir.Field && address.Owner != nil {
				key, kind := field{address.Owner.Name, address.Name}, informerKind(fn, store.Args[1])
				if earlier, isSet := kinds[key]; isSet && earlier != kind {
					kind = ""
				}
				kinds[key] = kind
			}
		}
	}
	for key, kind := range kinds {
		if decl := program.Decl(key.owner); framework.IsKnown(kind) && decl != nil && ir.PackageOf(key.owner) == unit.Path {
			decl.Informers = append(decl.Informers, ir.InformerField{Name: key.name, Kind: kind})
			slices.SortFunc(decl.Informers, func(a, b ir.InformerField) int { return cmp.Compare(a.Name, b.Name) })
		}
	}
}

func informerKind(fn *ir.Func, value ir.Reg) framework.Kind {
	for value != ir.NoReg && fn.Instrs[value].Op == ir.Convert {
		value = fn.Instrs[value].Args[0]
	}
	if value == ir.NoReg || fn.Instrs[value].Call == nil {
		return ""
	}
	if meaning := fn.Instrs[value].Call.Meaning; meaning.Role == framework.Informer || meaning.Role == framework.CustomInformer {
		return meaning.Kind
	}
	return ""
}
