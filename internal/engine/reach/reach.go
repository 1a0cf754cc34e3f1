// Package reach finds the code that a binary can run, and follows single values in it back to where they are made.
//
// Package flow runs one call tree forwards, in full. A question about a whole binary cannot afford
// that: here the code is read once, and only what is asked about is followed.
package reach

import (
	"iter"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/source"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Site is an instruction of a function.
type Site struct {
	Func *ir.Func
	Reg  ir.Reg
}

// Instr returns the instruction.
func (s Site) Instr() *ir.Instr { return &s.Func.Instrs[s.Reg] }

// Position returns the place in the source.
func (s Site) Position() source.Position { return s.Func.Position(s.Reg) }

// Binary is the first-party code that a main function and the init functions reach.
type Binary struct {
	Program *ir.Program

	funcs []*ir.Func
	// via holds the instruction by which each function was first reached. That of a root has no Func.
	via map[*ir.Func]Site
	// callers holds the static and the dynamic calls of each function, and closures the places that make a value of it.
	callers, closures map[*ir.Func][]Site
	targets           map[Site][]*ir.Func
	indirect          []Site
	stores            map[slot][]Site
	// inInterface holds the types that some interface value has, and waiting the calls that would reach the others.
	inInterface map[*ir.Decl]bool
	waiting     map[*ir.Decl][]methodCall
	stacks      map[Stack]*Stack
	accesses    map[access]*access
	users       map[*ir.Func][][]ir.Reg
}

// slot is a field in all the values of a type, or a package variable.
type slot struct{ owner, name string }

const packageScope = "package"

// methodCall is a call through an interface, which a library makes if Site only hands it the value.
type methodCall struct {
	Site
	name string
}

// From finds what the main function of a program reaches.
func From(program *ir.Program, main *ir.Func) *Binary {
	b := &Binary{
		Program: program, via: map[*ir.Func]Site{}, callers: map[*ir.Func][]Site{}, closures: map[*ir.Func][]Site{},
		targets: map[Site][]*ir.Func{}, stores: map[slot][]Site{}, inInterface: map[*ir.Decl]bool{}, waiting: map[*ir.Decl][]methodCall{},
		stacks: map[Stack]*Stack{}, accesses: map[access]*access{}, users: map[*ir.Func][][]ir.Reg{},
	}
	read := 0
	for _, root := range append([]*ir.Func{main}, program.Inits()...) {
		for b.add(root, Site{}); read < len(b.funcs); read++ {
			for reg := range b.funcs[read].Instrs {
				b.read(Site{b.funcs[read], ir.Reg(reg)})
			}
		}
	}
	return b
}

// Sites yields every instruction, those nearest to main first.
func (b *Binary) Sites() iter.Seq[Site] {
	return func(yield func(Site) bool) {
		for _, fn := range b.funcs {
			for reg := range fn.Instrs {
				if !yield(Site{fn, ir.Reg(reg)}) {
					return
				}
			}
		}
	}
}

// Reaches reports whether the binary can run a function, which may be nil.
func (b *Binary) Reaches(fn *ir.Func) bool {
	_, ok := b.via[fn]
	return ok
}

// Way yields site and then the instructions that lead there by a shortest way, as far as main or an init function.
func (b *Binary) Way(site Site) iter.Seq[Site] {
	return func(yield func(Site) bool) {
		for site.Func != nil && yield(site) {
			site = b.via[site.Func]
		}
	}
}

// Stores lists the instructions that set a field, in any value of the named type.
func (b *Binary) Stores(owner, field string) []Site { return b.stores[slot{owner, field}] }

func (b *Binary) add(fn *ir.Func, via Site) {
	if fn != nil && !b.Reaches(fn) {
		b.via[fn], b.funcs = via, append(b.funcs, fn)
	}
}

func (b *Binary) read(site Site) {
	switch instr := site.Instr(); {
	case instr.Op == ir.Global:
		b.add(b.Program.Func(ir.Initializer(instr.Name)), site)
	case instr.Op == ir.Closure:
		if fn := b.Program.Func(instr.Name); fn != nil {
			b.closures[fn] = append(b.closures[fn], site)
			b.add(fn, site)
		}
	case instr.Op == ir.Store && instr.Args[0] != ir.NoReg:
		if address := &site.Func.Instrs[instr.Args[0]]; address.Op == ir.Field || address.Op == ir.Global {
			b.stores[slotOf(address)] = append(b.stores[slotOf(address)], site)
		}
	case instr.Op == ir.Convert && instr.Type != nil && instr.Type.Shape == ir.Interface:
		b.convert(site)
	case instr.Call != nil:
		b.call(site)
	}
}

func slotOf(address *ir.Instr) slot {
	if address.Op == ir.Global {
		return slot{packageScope, address.Name}
	}
	return slot{address.Owner.Name, address.Name}
}

func (b *Binary) call(site Site) {
	switch call := site.Instr().Call; call.Dispatch {
	case ir.Static:
		b.link(site, b.Program.Callee(site.Instr()))
		for _, arg := range call.TypeArgs {
			b.putInInterface(b.Program.Decl(arg.Name))
		}
	case ir.Dynamic:
		b.dispatch(call.Interface, methodCall{site, call.Name})
	case ir.Indirect:
		b.indirect = append(b.indirect, site)
	}
}

func (b *Binary) link(site Site, fn *ir.Func) {
	b.add(fn, site)
	if fn != nil && site.Instr().Call != nil && !slices.Contains(b.targets[site], fn) {
		b.targets[site], b.callers[fn] = append(b.targets[site], fn), append(b.callers[fn], site)
	}
}

func (b *Binary) dispatch(iface *ir.Type, call methodCall) {
	if len(iface.Methods) == 0 {
		return
	}
	for _, decl := range b.Program.Implementers(iface) {
		if b.inInterface[decl] {
			b.link(call.Site, b.Method(decl, call.name))
		} else {
			b.waiting[decl] = append(b.waiting[decl], call)
		}
	}
}

func (b *Binary) putInInterface(decl *ir.Decl) {
	if decl == nil || b.inInterface[decl] {
		return
	}
	b.inInterface[decl] = true
	for _, call := range b.waiting[decl] {
		b.link(call.Site, b.Method(decl, call.name))
	}
}

// convert reaches the methods that a library calls on a value which it is given as one of its interfaces.
func (b *Binary) convert(site Site) {
	from, to := site.Instr().Owner, site.Instr().Type
	if from == nil {
		return
	}
	decl := b.Program.Decl(from.Name)
	b.putInInterface(decl)
	// A reconcile function is there to be called, if only by a generated decorator that has no body here.
	if decl != nil && to.Name != "" {
		if fn := b.Method(decl, framework.ReconcileMethod); fn != nil && fn.Entry.Framework != framework.NoFramework {
			b.add(fn, site)
		}
	}
	if to.Name == "" || b.isInView(to.Name) || decl == nil && len(from.Methods) == 0 {
		return
	}
	names := framework.Callbacks
	if len(to.Methods) > 0 {
		names = nil
		for _, key := range to.Methods {
			name, _, _ := strings.Cut(key, "/")
			names = append(names, name)
		}
	}
	for _, name := range names {
		if decl != nil {
			b.add(b.Method(decl, name), site)
		} else if slices.ContainsFunc(from.Methods, func(key string) bool { return strings.HasPrefix(key, name+"/") }) {
			b.dispatch(from, methodCall{site, name})
		}
	}
}

func (b *Binary) isInView(name string) bool {
	_, ok := b.Program.Hops(ir.PackageOf(name))
	return ok
}

// maxEmbedding bounds the search for a promoted method.
const maxEmbedding = 4

// Method returns a type's own or promoted method, or nil if that is out of view.
func (b *Binary) Method(decl *ir.Decl, name string) *ir.Func {
	level := []*ir.Decl{decl}
	for range maxEmbedding {
		var next []*ir.Decl
		for _, decl := range level {
			if id := decl.Method(name); id != "" {
				return b.Program.Func(id)
			}
			for _, embedded := range decl.Embedded {
				if inner := b.Program.Decl(embedded.Type.Name); inner != nil {
					next = append(next, inner)
				}
			}
		}
		level = next
	}
	return nil
}
