package ir

import (
	"maps"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// MaxHops is how many imports a function travels from its own package. It keeps facts small
// in a deep chain of imports; a call to something further away may do anything.
const MaxHops = 32

// Unit holds functions and types of one package.
type Unit struct {
	Path string
	// Hops counts the imports between the package that carries the unit and the unit's own.
	Hops  int32
	Funcs []*Func
	Decls []*Decl
	Hints []NamedHint
	// Aliased names the types to which the package gives another name. It is not handed on.
	Aliased []string
	// ForeignStatusKinds names the kinds out of view that are marked as having a status subresource.
	ForeignStatusKinds []string
	// IsForeign marks a dependency that is followed.
	IsForeign bool
}

// NamedHint is a hint on a function or an interface method.
type NamedHint struct {
	Func string
	Hint Hint
}

// Program is all the first-party code that one package can see.
type Program struct {
	funcs   map[string]*Func
	decls   map[string]*Decl
	hints   map[string]Hint
	hops    map[string]int32
	foreign map[string]bool
	inits   []*Func
	// foreignStatus is the set of all the units' ForeignStatusKinds.
	foreignStatus map[string]bool

	implementers map[*Type][]*Decl
	// uses, if set, collects what is asked of the program.
	uses *Uses
}

// NewProgram returns an empty program.
func NewProgram() *Program {
	return &Program{
		funcs: map[string]*Func{}, decls: map[string]*Decl{}, hints: map[string]Hint{},
		hops: map[string]int32{}, foreign: map[string]bool{}, foreignStatus: map[string]bool{}, implementers: map[*Type][]*Decl{},
	}
}

// Add brings a unit into view from a package that is the given number of imports away.
func (p *Program) Add(unit *Unit, distance int32) {
	if hops, seen := p.hops[unit.Path]; !seen || unit.Hops+distance < hops {
		p.hops[unit.Path] = unit.Hops + distance
	}
	p.foreign[unit.Path] = p.foreign[unit.Path] || unit.IsForeign
	for _, fn := range unit.Funcs {
		if fn.IsInit() && p.funcs[fn.ID] == nil {
			p.inits = append(p.inits, fn)
		}
		p.funcs[fn.ID] = fn
	}
	for _, decl := range unit.Decls {
		p.decls[decl.Type.Name] = decl
	}
	for _, kind := range unit.ForeignStatusKinds {
		p.foreignStatus[kind] = true
	}
	for _, hint := range unit.Hints {
		p.hints[hint.Func] |= hint.Hint
	}
}

// Func returns a function, or nil if its body is out of view.
func (p *Program) Func(id string) *Func {
	fn := p.funcs[id]
	if fn != nil {
		p.Use(fn)
	} else if p.uses != nil {
		p.uses.absent[id] = true
	}
	return fn
}

// Decl returns a first-party type, or nil.
func (p *Program) Decl(name string) *Decl { return p.decls[name] }

// Hints returns what the source says of a function or an interface method.
func (p *Program) Hints(id string) Hint { return p.hints[id] }

// IsForeign reports whether a package in view is somebody else's.
func (p *Program) IsForeign(path string) bool { return p.foreign[path] }

// IsFirstParty reports whether a package is in view, and the user's own.
func (p *Program) IsFirstParty(path string) bool {
	_, inView := p.hops[path]
	return inView && !p.foreign[path]
}

// Hops returns how many imports away a package is, and whether it is in view at all.
func (p *Program) Hops(path string) (int32, bool) {
	hops, ok := p.hops[path]
	return hops, ok
}

// Implementers lists, by name, the types in view that implement an interface.
func (p *Program) Implementers(iface *Type) []*Decl {
	found, ok := p.implementers[iface]
	if ok {
		return found
	}
	for decl := range maps.Values(p.decls) {
		if decl.implements(iface) {
			found = append(found, decl)
		}
	}
	slices.SortFunc(found, func(a, b *Decl) int { return strings.Compare(a.Type.Name, b.Type.Name) })
	p.implementers[iface] = found
	return found
}

func (d *Decl) implements(iface *Type) bool {
	for _, key := range iface.Methods {
		// A generic interface's key has no signature, and matches the keys that it begins.
		i, _ := slices.BinarySearch(d.Keys, key)
		if i == len(d.Keys) || !strings.HasPrefix(d.Keys[i], key) {
			return false
		}
	}
	return len(iface.Methods) > 0
}

// PackageOf returns the import path in a qualified name such as "(*a/b.T).M" or "a/b.F$1".
func PackageOf(id string) string {
	id = strings.TrimLeft(id, "(*")
	if end := strings.IndexAny(id, "[)"); end >= 0 {
		id = id[:end]
	}
	return id[:max(strings.LastIndexByte(id, '.'), 0)]
}

// Callee returns the function in view that instr names, in a static call or as a value.
// A call that a framework table explains has none.
func (p *Program) Callee(instr *Instr) *Func {
	switch {
	case instr.Op == Closure:
		return p.Func(instr.Name)
	case instr.Call != nil && instr.Call.Dispatch == Static && instr.Call.Meaning.Has(framework.Guessed):
		return p.Func(instr.Call.Func)
	}
	return nil
}

// Methods lists the declared methods of a type whose bodies are in view. The type may be nil.
func (p *Program) Methods(decl *Decl) []*Func {
	if decl == nil {
		return nil
	}
	var methods []*Func
	for _, method := range decl.Methods {
		if fn := p.Func(method.Func); fn != nil {
			methods = append(methods, fn)
		}
	}
	return methods
}

// KindFacts describes a kind, with what the markers on its declaration say.
func (p *Program) KindFacts(kind framework.Kind) framework.KindFacts {
	if decl := p.decls[string(kind)]; decl != nil {
		return kind.Facts(decl.Markers...)
	}
	facts := kind.Facts()
	if p.foreignStatus[string(kind)] {
		facts.HasStatusSubresource = framework.Yes
	}
	return facts
}

// ForeignStatusKinds lists, in no order, those of all the units.
func (p *Program) ForeignStatusKinds() []string { return slices.Collect(maps.Keys(p.foreignStatus)) }

// MarksStatusIn reports whether a marker gives some kind of a package the status subresource.
func (p *Program) MarksStatusIn(path string) bool {
	for name, decl := range p.decls {
		if decl.Type.Kind != "" && PackageOf(name) == path && p.KindFacts(decl.Type.Kind).HasStatusSubresource == framework.Yes {
			return true
		}
	}
	return false
}

// Funcs lists the functions in view, by ID.
func (p *Program) Funcs() []*Func {
	return slices.SortedFunc(maps.Values(p.funcs), byID)
}

// Inits lists the init functions of the packages in view, by ID.
func (p *Program) Inits() []*Func {
	inits := make([]*Func, len(p.inits))
	for i, fn := range p.inits {
		inits[i] = p.funcs[fn.ID]
	}
	slices.SortFunc(inits, byID)
	return inits
}
