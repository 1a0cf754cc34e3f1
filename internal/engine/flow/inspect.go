package flow

import (
	"iter"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// Sites yields each instruction with the given operation in f and the frames below it.
func (f *Frame) Sites(op ir.Op) iter.Seq[Site] {
	return func(yield func(Site) bool) {
		for frame := range f.Frames() {
			for _, reg := range frame.Func.WithOp(op) {
				if !yield(Site{frame, reg}) {
					return
				}
			}
		}
	}
}

// Blank returns a struct in which nothing is set.
func (w *World) Blank() *Value { return Ref(w.object(nil)) }

// IsConstructed reports whether set-up code has been seen to make a value of the named type.
func (w *World) IsConstructed(name string) bool {
	return slices.ContainsFunc(w.instances[name], func(instance *Object) bool { return instance.Site.IsValid() })
}

// Members returns the references in the slices or the maps that v may be.
func (w *World) Members(v *Value) *Value { return w.lookup(v, nil, nil) }

// MapValues returns the values of the maps of structs that v may be.
func (w *World) MapValues(v *Value) *Value {
	var values *Value
	for _, entries := range v.Objects() {
		for _, slot := range entries.parts {
			if slot.Field != "" {
				values = Join(values, Ref(slot))
			}
		}
	}
	return values
}

// HasUnknownKeys reports whether something was stored in the maps of v under a key that is no constant.
func (v *Value) HasUnknownKeys() bool {
	return slices.ContainsFunc(v.Objects(), func(entries *Object) bool { return entries.keys != nil && entries.keys.Open })
}

// FieldsNamed returns what the fields of that name hold, in v and as far as depth within it.
func (w *World) FieldsNamed(v *Value, name string, depth int) *Value {
	var found *Value
	seen := map[*Object]bool{}
	for level := v.Objects(); depth >= 0; depth-- {
		level = slices.DeleteFunc(slices.Clone(level), func(object *Object) bool {
			isRepeated := seen[object]
			seen[object] = true
			return isRepeated
		})
		for _, object := range level {
			for _, source := range w.sources(object) {
				for _, part := range source.parts {
					if part.Field == name {
						found = Join(found, part.content)
					}
				}
			}
		}
		if found != nil || depth == 0 {
			break
		}
		var next []*Object
		for _, object := range level {
			next = append(next, w.Contents(object)...)
		}
		level = next
	}
	return found
}
