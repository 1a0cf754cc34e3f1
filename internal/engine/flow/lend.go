package flow

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// Lend runs work and then puts the heap back as it was, so work must keep no object, effect or frame.
// Nothing but further loans may change the heap between two of them.
func (w *World) Lend(work func()) {
	if w.saved == nil {
		w.save()
	}
	before := *w
	w.globals, w.instances, w.constants = maps.Clone(w.globals), maps.Clone(w.instances), maps.Clone(w.constants)
	w.entered, w.delays, w.verdicts = maps.Clone(w.entered), maps.Clone(w.delays), map[*ir.Func]uint8{}
	defer func() {
		*w = before
		for i, object := range w.made {
			if *object = w.saved[i]; object.API != nil {
				object.API = new(*object.API)
			}
		}
	}()
	w.arena.lend(work)
}

// save clips each list, so that a loan cannot leave its own objects in the spare room.
func (w *World) save() {
	w.saved = make([]Object, len(w.made))
	for i, o := range w.made {
		o.Entries, o.parts, o.copies = slices.Clip(o.Entries), slices.Clip(o.parts), slices.Clip(o.copies)
		if w.saved[i] = *o; o.API != nil {
			o.API.Owners = slices.Clip(o.API.Owners)
			w.saved[i].API = new(*o.API)
		}
	}
	for name, instances := range w.instances {
		w.instances[name] = slices.Clip(instances)
	}
}

// Size is the number of objects made so far.
func (w *World) Size() int { return int(w.objects) }

// Ran lists the functions that any run has reached.
func (w *World) Ran() []*ir.Func { return slices.Collect(maps.Keys(w.entered)) }

// Sum is the same for two heaps that the same code has built, wherever in its files that stands.
func (w *World) Sum() ir.Sum {
	verdicts := map[string]uint8{}
	for fn, bits := range w.verdicts {
		verdicts[fn.ID] = bits
	}
	return sha256.Sum256(fmt.Append(nil, ir.SumOfBodies(w.Ran()), verdicts, w.objects))
}
