package lower

import (
	"cmp"
	"maps"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// carrier collects what a package's own code reaches.
type carrier struct {
	program *ir.Program
	units   map[string]*ir.Unit
	funcs   map[*ir.Func]bool
	decls   map[*ir.Decl]bool
	pending []*ir.Func
}

// Carry returns what importers need: the package's own unit, and what it reaches in its imports.
// go vet and gopls pass on only the facts of direct imports.
func Carry(own *ir.Unit, program *ir.Program) []*ir.Unit {
	c := &carrier{program: program, units: map[string]*ir.Unit{}, funcs: map[*ir.Func]bool{}, decls: map[*ir.Decl]bool{}}
	carried := c.unit(own.Path)
	carried.Hints, carried.ForeignStatusKinds = own.Hints, own.ForeignStatusKinds
	for _, decl := range own.Decls {
		c.decl(decl)
	}
	for _, name := range own.Aliased {
		c.decl(program.Decl(name))
	}
	for _, fn := range own.Funcs {
		if fn.Exported || fn.IsInitializer() {
			c.function(fn)
		}
	}
	// They run in every binary that links the package.
	for _, fn := range program.Inits() {
		c.function(fn)
	}
	for len(c.pending) > 0 {
		fn := c.pending[len(c.pending)-1]
		c.pending = c.pending[:len(c.pending)-1]
		c.body(fn)
	}
	units := slices.SortedFunc(maps.Values(c.units), func(a, b *ir.Unit) int { return cmp.Compare(a.Path, b.Path) })
	for _, unit := range units {
		slices.SortFunc(unit.Funcs, func(a, b *ir.Func) int { return cmp.Compare(a.ID, b.ID) })
		slices.SortFunc(unit.Decls, func(a, b *ir.Decl) int { return cmp.Compare(a.Type.Name, b.Type.Name) })
	}
	return units
}

// unit returns the unit of a package, or nil if that is out of reach.
func (c *carrier) unit(path string) *ir.Unit {
	hops, inView := c.program.Hops(path)
	if c.units[path] == nil && inView && hops < ir.MaxHops {
		c.units[path] = &ir.Unit{Path: path, Hops: hops, IsForeign: c.program.IsForeign(path)}
	}
	return c.units[path]
}

func (c *carrier) function(fn *ir.Func) {
	if fn == nil || c.funcs[fn] {
		return
	}
	c.funcs[fn] = true
	if unit := c.unit(fn.Package); unit != nil {
		unit.Funcs = append(unit.Funcs, fn)
		c.pending = append(c.pending, fn)
	}
}

func (c *carrier) body(fn *ir.Func) {
	for _, result := range fn.Results {
		c.decl(c.program.Decl(result.Name))
	}
	for i := range fn.Instrs {
		switch instr := &fn.Instrs[i]; {
		case instr.Op == ir.Global:
			c.function(c.program.Func(ir.Initializer(instr.Name)))
		case instr.Op == ir.Alloc:
			c.decl(c.program.Decl(instr.Type.Name))
		case instr.Op == ir.Convert && instr.Type.Shape == ir.Interface:
			c.decl(c.program.Decl(instr.Owner.Name))
		case instr.Call != nil && instr.Call.Func != "":
			// An empty unit still says that the callee was seen, and has no body because it is generated.
			c.unit(ir.PackageOf(instr.Call.Func))
		}
		c.function(c.program.Callee(&fn.Instrs[i]))
	}
}

func (c *carrier) decl(decl *ir.Decl) {
	if decl == nil || c.decls[decl] {
		return
	}
	c.decls[decl] = true
	unit := c.unit(ir.PackageOf(decl.Type.Name))
	if unit == nil || len(decl.Methods) == 0 && len(decl.Embedded) == 0 && len(decl.Informers) == 0 {
		return
	}
	unit.Decls = append(unit.Decls, decl)
	for _, method := range c.program.Methods(decl) {
		c.function(method)
	}
	for _, name := range decl.Mentions {
		c.decl(c.program.Decl(name))
	}
	for _, embedded := range decl.Embedded {
		c.decl(c.program.Decl(embedded.Type.Name))
	}
}
