package flow

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// World is the heap that some runs share.
type World struct {
	Program *ir.Program

	objects   int32
	steps     int
	stamp     uint32
	globals   map[string]*Object
	instances map[string][]*Object
	constants map[string]*Value
	entered   map[*ir.Func]bool
	delays    map[*ir.Func]*Object
	// verdicts holds, as bits, how the calls of each function were dealt with.
	verdicts map[*ir.Func]uint8
	arena    *arena
	// made lists the objects until saved holds them as they were.
	made  []*Object
	saved []Object
}

// NewWorld returns an empty heap.
func NewWorld(program *ir.Program) *World {
	return &World{
		Program: program, arena: new(arena), globals: map[string]*Object{}, instances: map[string][]*Object{},
		constants: map[string]*Value{}, entered: map[*ir.Func]bool{}, delays: map[*ir.Func]*Object{}, verdicts: map[*ir.Func]uint8{},
	}
}

// Entered reports whether any run has reached fn.
func (w *World) Entered(fn *ir.Func) bool { return w.entered[fn] }

// Instances returns the values of a first-party struct type that set-up code has made,
// or one unknown value that stands for them all.
func (w *World) Instances(t *ir.Type) []*Object {
	if w.instances[t.Name] == nil {
		w.instances[t.Name] = []*Object{w.opaque(t, nil)}
	}
	return w.instances[t.Name]
}

// Unknown returns a value of type t of which nothing is known.
func (w *World) Unknown(t *ir.Type) *Value { return w.unknownFrom(t, nil) }

// Key returns the request of a pass.
func (w *World) Key(t *ir.Type) *Value {
	key := w.opaque(t, nil)
	key.Source = Request
	return &Value{Refs: key.itself(), From: key.itself(), Open: true}
}

// APIValue returns an object that a framework hands to a controller.
func (w *World) APIValue(api APIObject) *Value {
	object := w.opaque(nil, nil)
	object.API = &api
	return Ref(object)
}

// Typed tells the type of a struct that no code has been seen to use.
func (w *World) Typed(object *Object, t *ir.Type) *Object {
	object.learnType(t)
	return object
}

// Struct returns an unknown struct whose named fields hold the values.
func (w *World) Struct(names []string, values ...*Value) *Value {
	object := w.opaque(nil, nil)
	for i, name := range names {
		field := w.part(object, name)
		field.content, field.adopted = values[i], true
	}
	return Ref(object)
}

func (w *World) object(t *ir.Type) *Object {
	w.objects++
	object := w.arena.objects.New()
	object.ID = w.objects
	object.learnType(t)
	if w.saved == nil {
		w.made = append(w.made, object)
	}
	return object
}

func (w *World) opaque(t *ir.Type, from []*Object) *Object {
	object := w.object(t)
	object.open, object.from = true, from
	return object
}

func (w *World) unknownFrom(t *ir.Type, from []*Object) *Value {
	if !t.IsReference() {
		return derived(from)
	}
	return Ref(w.opaque(t, from))
}

func (w *World) constant(text string) *Value {
	if w.constants[text] == nil {
		w.constants[text] = &Value{Consts: []string{text}}
	}
	return w.constants[text]
}

// learnType records that o is used as a t, which may show it to be an API object.
func (o *Object) learnType(t *ir.Type) {
	if t == nil || o.Callable != nil {
		return
	}
	if o.Type == nil || o.Type.Shape >= ir.Interface && t.Shape < ir.Interface {
		o.Type = t
	}
	switch {
	case t.Kind == "":
	case o.API != nil:
		if o.API.Kind == "" {
			o.API.Kind, o.API.List = t.Kind, t.List
		}
	default:
		// A template inside an object stays a part of it; the item of a list is an object.
		if holder := o.Holder(); holder == nil {
			o.API = &APIObject{Kind: t.Kind, List: t.List}
		} else if holder.API.List {
			o.API = &APIObject{Kind: t.Kind, Read: holder.API.Read, Shared: holder.API.Shared}
		}
	}
}

// part returns a field of parent, or with an empty name the unknown thing that parent points to.
func (w *World) part(parent *Object, field string) *Object {
	for _, part := range parent.parts {
		if part.Field == field {
			return part
		}
	}
	part := w.object(nil)
	part.Parent, part.Field = parent, field
	if len(parent.parts) == cap(parent.parts) {
		parent.parts = append(w.arena.partLists.Room(2*len(parent.parts)+2), parent.parts...)
	}
	parent.parts = append(parent.parts, part)
	return part
}

// metaField returns a field of the metadata, given an object or its ObjectMeta.
func (w *World) metaField(object *Object, field string) *Object {
	if object.Field != framework.MetaField && (object.Type == nil || !strings.HasSuffix(object.Type.Name, "."+framework.MetaField)) {
		object = w.part(object, framework.MetaField)
	}
	return w.part(object, field)
}

// maxCopyChain bounds how many struct assignments a read looks back through.
const maxCopyChain = 32

// sources returns location and the locations whose values it got by struct assignment.
func (w *World) sources(location *Object) []*Object {
	found := location.itself()
	copied := false
	for at := location; at != nil && !copied; at = at.Parent {
		if copied = len(at.copies) > 0; at.Field == "" {
			break
		}
	}
	if !copied {
		return found
	}
	w.stamp++
	location.mark = w.stamp
	found = slices.Clone(found)
	for i := 0; i < len(found) && len(found) < maxCopyChain; i++ {
		var path []string
		for at := found[i]; ; at = at.Parent {
			for _, original := range at.copies {
				for _, field := range slices.Backward(path) {
					original = w.part(original, field)
				}
				if original.mark != w.stamp {
					original.mark = w.stamp
					found = append(found, original)
				}
			}
			if at.Field == "" {
				break
			}
			path = append(path, at.Field)
		}
	}
	return found
}

// load reads a location that holds a t. A nil t reads it as a reference.
func (w *World) load(location *Object, t *ir.Type) *Value {
	if t != nil && t.Shape == ir.Struct || location.Global != "" && location.Role() != framework.NoRole && location.IsOpen() {
		location.learnType(t)
		return Ref(location)
	}
	var value *Value
	for _, source := range w.sources(location) {
		value = Join(value, source.content)
		switch {
		case !source.IsOpen():
		case t != nil && t.Shape == ir.Scalar:
			value = Join(value, derived(source.origins()))
		default:
			target := w.part(source, "")
			target.learnType(t)
			value = Join(value, Ref(target))
		}
	}
	if value == nil {
		return zeroValue
	}
	return value
}

func (w *World) store(location *Object, value *Value, t *ir.Type) {
	if t != nil && t.Shape == ir.Struct {
		location.learnType(t)
		for _, original := range value.Objects() {
			location.assign(original)
		}
		return
	}
	location.content = Join(location.content, value)
	if ref := value.Only(); ref != nil && ref.label == "" && ref.Parent == nil {
		ref.label = location.Field
	}
	if location.Holder() == nil {
		return
	}
	for _, ref := range value.Objects() {
		if ref.Parent == nil && ref.API == nil && ref.Type != nil && ref.Type.Shape == ir.Collection && !location.Within(ref) {
			ref.Parent, ref.adopted = location, true
		}
	}
}

func (o *Object) isCopyOf(original *Object) bool {
	for o != nil && o != original && o.API != nil {
		o = o.API.CopyOf
	}
	return o == original
}

// assign records the struct assignment *o = *original.
func (o *Object) assign(original *Object) {
	if o == original || slices.Contains(o.copies, original) || len(o.copies) >= maxRefs {
		return
	}
	o.copies = append(o.copies, original)
	if o.Made == nil {
		o.Made = original.Made
	}
	if o.API != nil && original.API != nil && !o.API.IsStored() && !original.isCopyOf(o) {
		api := *original.API
		api.CopyOf, api.Shallow = original, true
		o.API = &api
	}
}

// Field reads a field of the structs that v may be. The field must not be a struct itself.
func (w *World) Field(v *Value, name string) *Value {
	var value *Value
	for _, object := range v.Objects() {
		value = Join(value, w.load(w.part(object, name), nil))
	}
	return value
}

// Nested returns a field that is a struct, of the structs that v may be.
func (w *World) Nested(v *Value, name string) *Value {
	var value *Value
	for _, object := range v.Objects() {
		value = Join(value, Ref(w.part(object, name)))
	}
	return value
}

// Elements returns the members of the slices that v may be.
func (w *World) Elements(v *Value) *Value {
	var value *Value
	for _, slice := range v.Objects() {
		members := w.part(slice, elements)
		for _, original := range members.copies {
			value = Join(value, w.copiedMembers(original))
		}
		if members.content != nil || slice.IsOpen() {
			value = Join(value, w.load(members, nil))
		} else if len(members.parts) > 0 {
			value = Join(value, Ref(members))
		}
	}
	return value
}

// copiedMembers returns what a list has got from a struct that was put into it, or from the members of a list that it was appended to.
func (w *World) copiedMembers(original *Object) *Value {
	if original.Field != elements {
		return Ref(original)
	}
	sources := w.sources(original)
	if slices.ContainsFunc(sources, func(source *Object) bool { return source.content != nil }) {
		return w.load(original, nil)
	}
	if slices.ContainsFunc(sources, func(source *Object) bool { return source.Field != elements || source.IsOpen() || len(source.parts) > 0 }) {
		return Ref(original)
	}
	return nil
}

// Contents lists what is stored in the fields of o, and what those that are structs hold.
func (w *World) Contents(o *Object) []*Object {
	var held []*Object
	for _, source := range w.sources(o) {
		for _, part := range source.parts {
			held = append(held, part.content.Objects()...)
			if part.Field != "" && (len(part.parts) > 0 || len(part.copies) > 0) {
				held = append(held, part)
			}
		}
	}
	return held
}

// IsKey reports whether an object is the request of a pass, a part of it, or a copy of either.
func (w *World) IsKey(object *Object) bool {
	return slices.ContainsFunc(w.sources(object), func(source *Object) bool { return source.Root().Source == Request })
}

// IsUntouched reports whether no code has set, or even named, a field of a struct that was seen to be made.
func (w *World) IsUntouched(object *Object, field string) bool {
	return !slices.ContainsFunc(w.sources(object), func(source *Object) bool {
		return source.IsOpen() || slices.ContainsFunc(source.parts, func(part *Object) bool { return part.Field == field })
	})
}
