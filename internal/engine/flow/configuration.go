package flow

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// configure makes an apply configuration, laid out as the object that it describes.
func (a *activation) configure(effect *Effect, t *ir.Type) *Value {
	object := a.allocate(t)
	object.Made, object.API = effect, &APIObject{Kind: effect.Kind}
	a.part(object, framework.ConfigurationMetaField).content = Ref(a.part(object, framework.MetaField))
	for i, field := range []string{framework.NameField, framework.NamespaceField} {
		a.metaField(object, field).content = effect.Argument(int8(i))
	}
	object.API.Own = a.namesOwn(effect.Argument(0), effect.Kind, false)
	return Ref(object)
}

// configureField adds to the labels and annotations, and to the owners, which are then of unknown sort.
// What any other field holds is left open.
func (a *activation) configureField(object *Object, field string, given *Value) {
	switch field {
	case framework.LabelsField, framework.AnnotationsField:
		entries := a.metaField(object, field)
		if entries.content == nil {
			a.store(entries, Ref(a.allocate(&ir.Type{Shape: ir.Collection})), nil)
		}
		for _, held := range entries.content.Objects() {
			a.copyEntries(held, given)
			held.open = held.open || given.Open
		}
	case framework.OwnersField:
		owners := a.allocate(&ir.Type{Shape: ir.Collection})
		a.part(owners, elements).content = a.Elements(given)
		a.store(a.metaField(object, field), Ref(owners), nil)
	default:
		location := a.part(object, field)
		if framework.IsMetaField(field) {
			location = a.metaField(object, field)
		}
		location.open, location.content = true, Join(location.content, derived(a.OriginsWithin(given)))
	}
}
