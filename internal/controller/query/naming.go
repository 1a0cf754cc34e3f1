package query

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// namesAnother reports whether a write is to an object whose name or namespace is made of other things than those that a Get asks for.
func (r *review) namesAnother(write, read *flow.Effect) bool {
	if len(write.Objects) != 1 || slices.Contains(read.Objects, write.Objects[0].Original()) {
		return false
	}
	object := write.Objects[0]
	return slices.ContainsFunc([]string{framework.NameField, framework.NamespaceField}, func(field string) bool {
		given := r.model.Run.World().MetaField(object, field)
		if fetched := object.API.Read; fetched != nil && fetched.Op == framework.Get {
			given = r.keyField(fetched, field)
		}
		asked, written := ingredientsOf(r.keyField(read, field), nil), ingredientsOf(given, object)
		return len(asked) > 0 && len(written) > 0 && !slices.ContainsFunc(asked, func(part ingredient) bool { return slices.Contains(written, part) })
	})
}

// findsMade reports whether a Get asks for the very object of a Create: the pass makes no other of that kind, and their names are made of the same things.
func (r *review) findsMade(read, create *flow.Effect) bool {
	if read.Op != framework.Get || create.Op != framework.Create || read.Own || len(create.Objects) != 1 || len(read.Kinds()) != 1 || !actsOn(create, read.Kinds()[0]) {
		return false
	}
	makesAnother := func(other *flow.Effect) bool {
		return other != create && other.Creates() && mayActOn(other, read.Kinds()[0])
	}
	asked := ingredientsOf(r.keyField(read, framework.NameField), nil)
	given := ingredientsOf(r.model.Run.World().MetaField(create.Objects[0], framework.NameField), create.Objects[0])
	return len(asked) > 0 && slices.Equal(asked, given) && !runsInLoop(create, r.model.Work.Depth) && !slices.ContainsFunc(r.model.Run.Effects, makesAnother)
}

// keyField returns the name or the namespace that a Get asks for. A clientset's key is the name alone.
func (r *review) keyField(read *flow.Effect, field string) *flow.Value {
	key := read.Argument(read.Key)
	if len(key.Objects()) == 0 && field == framework.NameField {
		return key
	}
	return r.model.Run.World().Field(key, field)
}

// ingredient is a constant, or a field of the reconciled object or of one of another kind. The zero value is the reconciled object's own name or namespace.
type ingredient struct {
	constant, field string
	kind            framework.Kind
}

// ingredientsOf returns what a name is made of, apart from the object that bears it. It is empty if some of that is not known.
func ingredientsOf(name *flow.Value, bearer *flow.Object) (parts []ingredient) {
	if constant, ok := name.Const(); ok {
		return []ingredient{{constant: constant}}
	}
	for _, origin := range name.Origins() {
		switch {
		case origin.Source == flow.Request, isOwnField(origin) && origin.Part() == flow.Identity:
			parts = append(parts, ingredient{})
		case isOwnField(origin) && origin.Path() != "":
			parts = append(parts, ingredient{field: origin.Path()})
		case bearer != nil && origin.Holder() == bearer:
		case origin.Holder() != nil && origin.Holder().API.Read != nil && (origin.Part() == flow.Spec || origin.Part() == flow.Status):
			parts = append(parts, ingredient{field: origin.Path(), kind: origin.Holder().API.Kind})
		default:
			return nil
		}
	}
	return parts
}

// makesOnlyOthers reports whether the pass makes objects of the kind that a Get asks for, and none of them can be that one.
func (r *review) makesOnlyOthers(read *flow.Effect) bool {
	kind := read.Kinds()[0]
	return r.creates(kind) && !slices.ContainsFunc(r.model.Run.Effects, func(effect *flow.Effect) bool {
		return writesUnseen(effect) || effect.Creates() && mayActOn(effect, kind) && !r.namesAnother(effect, read)
	})
}

// fixedName returns the constant name that a Get asks for, if it has one.
func (r *review) fixedName(read *flow.Effect) string {
	if read == nil || read.Op != framework.Get {
		return ""
	}
	name, _ := r.keyField(read, framework.NameField).Const()
	return name
}

// picksOthers reports whether a watch of the controller drops all objects but those with some other fixed names.
func (r *review) picksOthers(watch *wiring.Watch, name string) bool {
	i := slices.Index(r.model.Watches, watch)
	return name != "" && i >= 0 && r.model.Digest.Watches[i].Interest.Picks.RulesOut(name)
}
