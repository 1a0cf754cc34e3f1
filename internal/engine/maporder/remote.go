package maporder

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// remote evaluates a call to the API server.
func (a *activation) remote(instr *ir.Instr, args []value) {
	meaning := instr.Call.Meaning
	object := nth(args, int(meaning.Arg))
	if meaning.Op.IsWrite() {
		defer a.noteSent(args)
		if asksDryRun(nth(args, len(args)-1), true) {
			return
		}
	}
	switch meaning.Op {
	case framework.Get:
		a.readInto(object)
	case framework.Upsert:
		// With a function to change it, the object is first read; without, it is what the caller wants.
		if len(closures(args...)) > 0 {
			a.readInto(object)
		}
		a.callBack(args)
		a.save(meaning, object)
	case framework.Update:
		a.save(meaning, object)
	case framework.Patch:
		if slices.ContainsFunc(args, isApplyPatch) {
			meaning.Traits |= framework.Upserts
		}
		a.save(meaning, object)
		for _, arg := range args[1:] {
			// In the text of a hand-made patch, the order of the operations and of the keys is not stored.
			stored := slices.DeleteFunc(ownMarks(arg), func(m mark) bool { return !m.isInField && !m.isHashed })
			a.leak(meaning, a.text(stored), nil)
		}
	case framework.KubeHelper:
		a.callBack(args)
		for i, arg := range args {
			if meaning.Has(framework.Mutates) && framework.SuggestsSaving(instr.Call.Name) && i > 0 {
				a.save(meaning, objectsAmong(arg))
			}
		}
	}
}

func (a *activation) noteSent(args []value) {
	for _, m := range a.marksIn(args[1:]...) {
		m.source.isSent = true
	}
}

// asksDryRun recognises the option among those of controller-runtime's client, and the field in those of a clientset.
func asksDryRun(options value, mayBeList bool) bool {
	asks := func(member *place) bool {
		return len(member.versions) > 0 && asksDryRun(member.versions[0].value, false)
	}
	return slices.ContainsFunc(options.places, func(p *place) bool {
		return named(p.parts, framework.DryRunField) != nil || framework.RoleOf(p.name) == framework.DryRunOption || mayBeList && slices.ContainsFunc(p.members, asks)
	})
}

// isApplyPatch recognises the package variable, and what is loaded from it.
func isApplyPatch(v value) bool {
	return slices.ContainsFunc(v.places, func(p *place) bool {
		return framework.RoleOf(p.name) == framework.ApplyPatch || p.parent != nil && framework.RoleOf(p.parent.name) == framework.ApplyPatch
	})
}

func objectsAmong(v value) (objects value) {
	for _, p := range v.places {
		if p.kind() != "" {
			objects.places = append(objects.places, p)
		}
	}
	return objects
}

func (a *activation) readInto(object value) {
	for _, p := range object.places {
		a.assign(p, blank, false, maxNesting)
		p.becomeStored()
	}
}

func (p *place) becomeStored() {
	p.isNew, p.copyOf = false, nil
	for _, part := range p.parts {
		part.becomeStored()
	}
}

// save looks through the parts of an object that a write stores.
func (a *activation) save(write framework.Meaning, objects value) {
	for _, p := range objects.places {
		write.Kind = cmp.Or(p.kind(), write.Kind)
		storesBoth := write.Has(framework.WithStatus) || write.Kind == framework.Dynamic || write.Kind == "" && !write.Has(framework.StatusOnly)
		a.leak(write, at(p), func(part string) bool {
			return storesBoth || (part == framework.StatusField) == write.Has(framework.StatusOnly)
		})
	}
}

func (a *activation) leak(write framework.Meaning, stored value, stores func(part string) bool) {
	if !a.hasMarks() || len(stored.places) == 0 {
		return
	}
	s := &search{activation: a, stamp: a.now(), gates: []gate{a.gate}, enters: stores}
	s.found = func(p *place) {
		for _, m := range s.admitted(p) {
			if m.mergedInto == "" || m.mergedInto != write.Kind {
				leak := a.leakOf(m, Written)
				leak.Comparison, leak.Kind, leak.Field = a.gate.sighting(m), write.Kind, spell(s.path)
				switch {
				case m.isOccasional || m.precedesStored != "" && m.precedesStored == write.Kind:
					leak.Fate = WrittenAlong
				case leak.Comparison.IsValid() || write.Op == framework.Upsert || write.Op == framework.KubeHelper || write.Has(framework.Upserts):
					leak.Fate = Maintained
				}
				a.leaks = append(a.leaks, leak)
			}
		}
	}
	s.value(stored)
}

// spell writes a path as in "Spec.Template.Annotations[checksum]".
func spell(path []*place) string {
	var text strings.Builder
	for _, p := range path {
		step := p.name
		if !p.isNamed() || step == framework.MetaField {
			continue
		}
		if text.Len() > 0 && step[0] != '[' {
			text.WriteByte('.')
		}
		text.WriteString(step)
	}
	return text.String()
}
