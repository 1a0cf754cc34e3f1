package flow

import (
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// slots returns the locations of a map that a key may name.
func (w *World) slots(entries *Object, key *Value) []*Object {
	var slots []*Object
	if key != nil {
		for _, text := range key.Consts {
			slots = append(slots, w.part(entries, "["+text+"]"))
		}
	}
	if len(slots) == 0 || key.Open {
		slots = append(slots, w.part(entries, elements))
	}
	return slots
}

func (w *World) lookup(maps, key *Value, t *ir.Type) *Value {
	_, exact := key.Const()
	value := w.newJoiner()
	for _, entries := range maps.Objects() {
		slots := w.slots(entries, key)
		for _, slot := range entries.parts {
			if slot.Field != "" && (!exact || slot.Field == elements) && (slot.content != nil || len(slot.copies) > 0) {
				slots = append(slots, slot)
			}
		}
		for _, slot := range slots {
			value.add(w.load(slot, t))
		}
	}
	if value.first == nil {
		return w.unknownFrom(t, maps.Origins())
	}
	return value.value()
}

func (w *World) storeEntry(entries *Object, key, value *Value, t *ir.Type) {
	entries.keys = Join(entries.keys, key)
	for _, slot := range w.slots(entries, key) {
		w.store(slot, value, t)
	}
}

// keysOf returns the keys of the maps that v may be.
func keysOf(v *Value) *Value {
	var keys *Value
	for _, entries := range v.Objects() {
		if keys = Join(keys, entries.keys); entries.IsOpen() {
			keys = Join(keys, derived(entries.origins()))
		}
	}
	return keys
}

func (w *World) copyEntries(to *Object, from *Value) {
	for _, entries := range from.Objects() {
		if entries == to {
			continue
		}
		to.keys = Join(to.keys, entries.keys)
		to.Entries = append(to.Entries, entries.Entries...)
		if entries.IsOpen() {
			to.open, to.from = true, unionOrigins(to.from, entries.origins())
		}
		for _, slot := range entries.parts {
			if slot.content != nil {
				w.store(w.part(to, slot.Field), slot.content, nil)
			}
		}
	}
}

// StringMap returns the entries that the maps in v may have, and whether they can have no others.
func (w *World) StringMap(v *Value) (entries map[string]*Value, complete bool) {
	entries, complete = map[string]*Value{}, v != nil && !v.Open
	for _, object := range v.Objects() {
		complete = complete && !object.IsOpen()
		for _, slot := range object.parts {
			switch {
			case slot.content == nil:
			case slot.Field == elements:
				complete = false
			case strings.HasPrefix(slot.Field, "["):
				key := slot.Field[1 : len(slot.Field)-1]
				entries[key] = Join(entries[key], slot.content)
			}
		}
	}
	return entries, complete
}
