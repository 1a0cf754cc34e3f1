package maporder

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// tick orders the events of a walk.
type tick int32

// value is what is known of a register.
type value struct {
	// places holds what it may point to. A struct, a slice, a map and a marked string are places too.
	places []*place
	// varies is the start of the innermost unordered loop from whose entry it is computed.
	varies tick
	// isKey says that it is that entry's key, and isOfValue that it is its value or a field of that.
	isKey, isOfValue bool
	growth           growth
	// fills holds the slices of which it addresses the element that a loop's counter picks.
	fills *fill
	test  *test
}

// place is a variable, a field, a collection or a member of one. What the code has not touched is made on demand.
type place struct {
	parent *place
	name   string
	// copyOf is the object, or the part of one, that it was copied from.
	copyOf *place
	born   tick
	// typ is its concrete type, if that was seen.
	typ *ir.Type

	parts   []*place
	members []*place
	// versions holds what was stored in it, oldest first, and initial what it held before.
	versions []version
	initial  *place
	closure  *closure
	marks    []mark

	// room is how many more entries a map can take and still have only one order.
	room int8
	// isNew says that it started empty in this walk, and isMany that it stands for several members of a collection.
	isNew, isMany, isSorted, hasDeletions bool
	// isVariable says that it is a local variable, and no struct.
	isVariable bool
	visited    tick
	// cleanAt is an epoch in which no mark could be reached from it.
	cleanAt int32
}

// version is one store.
type version struct {
	value
	at   flow.Site
	gate gate
	// isWeak says that it leaves earlier versions standing.
	isWeak bool
}

type closure struct {
	fn   *ir.Func
	free []value
}

// maxPlaces bounds the places of a value, and the members of a slice. Marked ones are kept past it.
const maxPlaces = 32

func union(a, b []*place) []*place {
	if len(a) == 0 {
		return b
	}
	for _, p := range b {
		if (len(a) < maxPlaces || len(p.marks) > 0) && !slices.Contains(a, p) {
			a = append(slices.Clip(a), p)
		}
	}
	return a
}

func join(a, b value) value {
	a.places, a.varies, a.isKey = union(a.places, b.places), max(a.varies, b.varies), false
	a.growth, a.test = a.growth.join(b.growth), a.test.join(b.test)
	return a
}

func at(p *place) value { return value{places: []*place{p}} }

func (w *walk) now() tick {
	w.clock++
	return w.clock
}

func (w *walk) newPlace() *place {
	p := w.slab.New()
	p.born = w.now()
	return p
}

// unknown returns a value of which only the type is known.
func (w *walk) unknown(t *ir.Type) value {
	if !t.IsReference() || t.Is(ir.Error) {
		return value{}
	}
	p := w.newPlace()
	p.learn(t)
	return at(p)
}

func (w *walk) within(parent *place, name string) *place {
	p := w.slab.New()
	p.parent, p.name, p.born, p.isMany = parent, name, parent.born, parent.isMany
	return p
}

func (p *place) learn(t *ir.Type) {
	if p.typ == nil && t != nil && t.Name != "" && t.Shape < ir.Interface {
		p.typ = t
	}
}

func (p *place) kind() framework.Kind {
	if p.typ == nil {
		return ""
	}
	return p.typ.Kind
}

func (p *place) isNamed() bool { return p.name != "" && p.name != anyMember }

func named(places []*place, name string) *place {
	if i := slices.IndexFunc(places, func(p *place) bool { return p.name == name }); i >= 0 {
		return places[i]
	}
	return nil
}

func (w *walk) part(p *place, name string) *place {
	part := named(p.parts, name)
	if part == nil {
		part = w.within(p, name)
		p.parts = append(p.parts, part)
	}
	return part
}

// field returns the address of a field in each place of base.
func (w *walk) field(base value, name string) value {
	address := value{varies: base.varies, isOfValue: base.isOfValue, fills: base.fills}
	for _, p := range base.places {
		address.places = append(address.places, w.part(p, name))
	}
	return address
}

// anyMember names the members of a slice, and the entries of a map whose keys are no constants.
const anyMember = "[]"

func (w *walk) member(collection *place, name string) *place {
	member := named(collection.members, name)
	if member == nil {
		member = w.within(collection, name)
		member.isMany = member.isMany || name == anyMember
		collection.members = append(slices.Clip(collection.members), member)
	}
	return member
}

// members returns the addresses of the members that a key may name.
func (w *walk) members(collections value, key string) value {
	address := value{varies: collections.varies}
	for _, p := range collections.places {
		if len(p.members) == 0 || key != anyMember {
			w.member(p, key)
		}
		for _, member := range p.members {
			if key == anyMember || member.name == key || member.name == anyMember {
				address.places = union(address.places, []*place{member})
			}
		}
	}
	return address
}

// storedKind returns the kind of the API object that p is a part or a copy of, unless p has started empty.
func (p *place) storedKind() (kind framework.Kind) {
	for ; p != nil && !p.isNew; p = cmp.Or(p.parent, p.copyOf) {
		kind = cmp.Or(p.kind(), kind)
	}
	return kind
}

// visible calls see for the versions that a load may meet here, newest first, and reports whether they hide what it held at first.
func (a *activation) visible(p *place, see func(*version)) (hidesInitial bool) {
	for i := len(p.versions) - 1; i >= 0; i-- {
		a.visits++
		v := &p.versions[i]
		precedes := a.precedes(v.at, a.site)
		if precedes == framework.No {
			continue
		}
		// A sort on any branch counts, since code that sorts on one branch tends to write on that one.
		if see(v); precedes == framework.Yes && !v.isWeak || v.isSorted() {
			return true
		}
	}
	return false
}

// keptIn returns the kind of the stored object whose list p still holds, perhaps with additions.
func (a *activation) keptIn(p *place) framework.Kind {
	for _, v := range slices.Backward(p.versions) {
		if precedes := a.precedes(v.at, a.site); precedes == framework.No || precedes == framework.Unknown && v.growth.keptIn() == "" {
			continue
		}
		if call := v.at.Instr().Call; call == nil || !call.Meaning.Op.IsRemote() {
			return v.growth.keptIn()
		}
		break
	}
	return p.storedKind()
}

func (v value) isSorted() bool {
	return slices.ContainsFunc(v.places, func(p *place) bool { return p.isSorted })
}

func (a *activation) load(address value, t *ir.Type) value {
	if t == nil || t.Is(ir.Error) {
		return value{}
	}
	if t.Shape == ir.Struct {
		return value{places: address.places, varies: address.varies, isOfValue: address.isOfValue}
	}
	var loaded value
	isFirst := true
	add := func(v value) {
		if v.growth = (growth{}); isFirst {
			loaded, isFirst = v, false
		} else {
			loaded = join(loaded, v)
		}
	}
	var bases []base
	for _, p := range address.places {
		isSet := a.visible(p, func(v *version) {
			if len(v.places) == 0 && t.IsReference() {
				v.places = []*place{a.within(p, "")}
			}
			add(v.value)
		})
		if !isSet {
			if p.initial == nil && t.IsReference() {
				p.initial = a.within(p, "")
			}
			add(p.held())
		}
		from := base{place: p, varies: address.varies}
		if t.Shape == ir.Collection || t.Shape == ir.Scalar && t.Name == "" && t.Class == ir.Plain {
			from.keptIn = a.keptIn(p)
		}
		bases = append(bases, from)
	}
	loaded.varies, loaded.growth = max(loaded.varies, address.varies), growth{bases: bases}
	loaded.isOfValue = loaded.isOfValue || address.isOfValue
	return loaded
}

// held is what a place holds if nothing was stored in it.
func (p *place) held() value {
	if p.initial == nil {
		return value{}
	}
	return at(p.initial)
}

func (a *activation) store(address, v value, t *ir.Type) {
	for _, p := range address.places {
		isWeak := p.isMany || len(address.places) > 1
		if t == nil || t.Shape != ir.Struct {
			a.set(p, v, isWeak)
			continue
		}
		for i, original := range v.places {
			a.assign(p, original, isWeak || i > 0, maxNesting)
		}
		if len(v.places) == 1 && !isWeak {
			p.isNew = v.places[0].storedKind() == ""
			a.noteCopy(p, v.places[0])
		}
		p.learn(t)
	}
}

func (a *activation) set(p *place, v value, isWeak bool) {
	if len(v.places) > 0 || v.test != nil || v.varies != 0 || !isWeak {
		a.addVersion(p, v, isWeak)
	}
}

// maxVersions bounds the stores that a place remembers.
const maxVersions = 8

func (a *activation) addVersion(p *place, v value, isWeak bool) {
	if a.mayHoldMarks(v) {
		a.epoch++
	}
	g := a.gate
	if p.isMany && p.storedKind() == "" {
		// A test on the way to an append picks the members, and spares no write.
		g.differs = 0
	}
	if len(p.versions) == maxVersions {
		dull := max(slices.IndexFunc(p.versions, func(old version) bool { return old.isWeak && !a.mayHoldMarks(old.value) }), 0)
		p.versions = slices.Concat(p.versions[:dull], p.versions[dull+1:])
	}
	p.versions = append(p.versions, version{v, a.site, g, isWeak})
}

func (a *activation) addMembers(p *place, members []*place) {
	if a.mayHoldMarks(value{places: members}) {
		a.epoch++
	}
	p.members = union(p.members, members)
}

// noteCopy lets a copy stand for its original, unless that would lead round in a circle.
func (a *activation) noteCopy(copied, original *place) {
	for p := original; p != nil; p = cmp.Or(p.parent, p.copyOf) {
		if p == copied {
			return
		}
	}
	copied.copyOf = original
}

// maxNesting bounds how deep a copy goes.
const maxNesting = 24

// assign overwrites a struct with another.
func (a *activation) assign(to, from *place, isWeak bool, depth int) {
	if to == from || depth == 0 {
		return
	}
	a.steps++
	a.mark(to, from.marks...)
	a.addMembers(to, from.members)
	if len(from.versions) > 0 || from.initial != nil || len(to.versions) > 0 {
		var held value
		if !a.visible(from, func(v *version) { held = join(held, v.admitted()) }) {
			held = join(held, from.held())
		}
		held.growth = growth{}
		a.addVersion(to, held, isWeak)
	}
	for _, part := range from.parts {
		a.part(to, part.name)
	}
	for _, part := range to.parts {
		a.assign(part, cmp.Or(named(from.parts, part.name), blank), isWeak, depth-1)
	}
}

// blank is a place that holds nothing, and is never changed.
var blank = new(place)

// admitted returns what a version holds, without the lists that are stored only when their members differ.
func (v *version) admitted() value {
	held := v.value
	held.places = slices.DeleteFunc(slices.Clone(held.places), func(p *place) bool {
		return len(p.marks) > 0 && !slices.ContainsFunc(p.marks, v.gate.admits)
	})
	return held
}

// deepCopy copies all that can be reached from a place. Nothing that is later done to one shows in the other.
func (a *activation) deepCopy(original *place, copies map[*place]*place) *place {
	if copies[original] != nil {
		return copies[original]
	}
	a.steps++
	p := a.newPlace()
	copies[original] = p
	p.name, p.typ, p.copyOf, p.isMany, p.isSorted = original.name, original.typ, original, original.isMany, original.isSorted
	a.mark(p, original.marks...)
	for _, part := range original.parts {
		copied := a.deepCopy(part, copies)
		copied.parent, p.parts = p, append(p.parts, copied)
	}
	for _, member := range original.members {
		p.members = append(p.members, a.deepCopy(member, copies))
	}
	var held []*place
	if !a.visible(original, func(v *version) { held = union(held, v.admitted().places) }) && original.initial != nil {
		p.initial = a.deepCopy(original.initial, copies)
	}
	for _, target := range held {
		a.set(p, at(a.deepCopy(target, copies)), true)
	}
	return p
}
