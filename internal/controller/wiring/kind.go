package wiring

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// KindOf returns the kind of an API object. That of an unstructured one is the constant that it was given, if any.
func (s *Setup) KindOf(object *flow.Object) framework.Kind {
	if object.API.Kind != framework.Dynamic {
		return object.API.Kind
	}
	typeMeta := s.World.Nested(flow.Ref(object), framework.TypeField)
	names, group := set(s.World.Field(typeMeta, framework.KindField)), ""
	for _, holder := range []*flow.Object{object, typeMeta.Only()} {
		names = flow.Join(names, set(s.World.MetaField(holder, framework.KindField)))
		for _, gvk := range s.World.MetaField(holder, framework.GroupVersionKindField).Objects() {
			if gvk.Role() != framework.KindName {
				names = flow.Join(names, s.World.Field(flow.Ref(gvk), framework.KindField))
				continue
			}
			names = flow.Join(names, gvk.Made.Argument(1))
			if version := gvk.Made.Argument(0).Only(); version != nil {
				group = ir.PackageOf(version.Global)
			}
		}
	}
	if name, ok := names.Const(); ok && len(names.Objects()) == 0 {
		return framework.NamedKind(group, name)
	}
	return framework.Dynamic
}

// set returns nil for a field that nothing has set.
func set(field *flow.Value) *flow.Value {
	if field.IsZero() {
		return nil
	}
	return field
}
