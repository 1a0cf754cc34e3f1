package wiring

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// KindOf returns the kind of an API object. That of an unstructured one is the constant that it was given, if any.
func (s *Setup) KindOf(object *flow.Object) framework.Kind {
	if kinds := s.kindsOf(object); len(kinds) == 1 {
		return kinds[0]
	}
	return framework.Dynamic
}

// kindsOf is KindOf for an unstructured object that is made in a loop over several kinds.
func (s *Setup) kindsOf(object *flow.Object) (kinds []framework.Kind) {
	if object.API.Kind != framework.Dynamic {
		return []framework.Kind{object.API.Kind}
	}
	// A read leaves the kind that it was asked for.
	if object.API.IsOpenByRead {
		defer object.SetAsideRead()()
	}
	typeMeta := s.World.Nested(flow.Ref(object), framework.TypeField)
	content, _ := s.World.StringMap(s.World.Field(flow.Ref(object), framework.ObjectField))
	names, group := flow.Join(set(s.World.Field(typeMeta, framework.KindField)), content[framework.KindKey]), ""
	for _, holder := range []*flow.Object{object, typeMeta.Only()} {
		names = flow.Join(names, set(s.World.MetaField(holder, framework.KindField)))
		for _, gvk := range s.World.MetaField(holder, framework.GroupVersionKindField).Objects() {
			names = flow.Join(names, s.World.Field(flow.Ref(gvk), framework.KindField))
			if gvk.Role() == framework.KindName && gvk.Made.Argument(0).Only() != nil {
				group = ir.PackageOf(gvk.Made.Argument(0).Only().Global)
			}
		}
	}
	if !isSpelledOut(names) {
		return []framework.Kind{framework.Dynamic}
	}
	if len(names.Consts) > 1 {
		group = ""
	}
	for _, name := range names.Consts {
		kinds = append(kinds, framework.NamedKind(group, name))
	}
	return kinds
}

// isSpelledOut reports whether all that a text may be are constants, none of them empty.
func isSpelledOut(text *flow.Value) bool {
	return text != nil && !text.Open && !text.Zero && len(text.Objects()) == 0 && len(text.Consts) > 0 && text.Consts[0] != ""
}

// set returns nil for a field that nothing has set.
func set(field *flow.Value) *flow.Value {
	if field.IsZero() {
		return nil
	}
	return field
}

// kindsOfResource returns the kinds that a GroupVersionResource may name. Only a Go type in view,
// or the table of built-in kinds, tells the kind behind a resource's name.
func (s *Setup) kindsOfResource(resource *flow.Value) (kinds []framework.Kind) {
	names := s.World.Field(resource, framework.ResourceField)
	if !isSpelledOut(names) {
		return []framework.Kind{""}
	}
	for _, name := range names.Consts {
		kinds = append(kinds, s.kindOfResource(name))
	}
	return kinds
}

func (s *Setup) kindOfResource(name string) framework.Kind {
	tried := map[framework.Kind]bool{}
	for _, fn := range s.World.Program.Funcs() {
		for i := range fn.Instrs {
			if t := fn.Instrs[i].Type; t != nil && framework.IsKnown(t.Kind) && !tried[t.Kind] {
				if tried[t.Kind] = true; s.World.Program.KindFacts(t.Kind).Resource == name {
					return t.Kind
				}
			}
		}
	}
	return framework.BuiltInKindOf(name)
}

// examples lists the objects that a call's argument may be. It sees further than the heap does: through
// the standard library's copies of slices, maps and types, and past what a field held before it was set.
func (s *Setup) examples(call flow.Site, argument *flow.Value, depth int) (found []*flow.Object) {
	for _, object := range argument.Objects() {
		if isOverwritten(call, object) {
			continue
		}
		if behind := s.behind(object); len(behind.Objects()) > 0 && depth < maxNesting {
			found = append(found, s.examples(call, behind, depth+1)...)
		} else {
			found = append(found, object)
		}
	}
	return found
}

// isUnseenContent reports whether an object stands for whatever else its parent may hold.
func isUnseenContent(object *flow.Object) bool { return object.Parent != nil && object.Field == "" }

// behind returns what an object from a library's call stands for, or nil.
func (s *Setup) behind(object *flow.Object) *flow.Value {
	if object.API != nil && object.API.Kind != "" {
		return nil
	}
	if isUnseenContent(object) && object.Parent.Parent != nil {
		return s.regrouped(object.Parent.Parent)
	}
	original := object
	for original != nil && original.Made != nil && framework.KeepsType(original.Made.Instr().Call.Func) {
		if original.Made.Argument(0).Only() == nil {
			return original.Made.Argument(0)
		}
		original = original.Made.Argument(0).Only()
	}
	if original == object {
		return nil
	}
	return flow.Ref(original)
}

// regrouped returns the members of a collection that a library has made from others, or nil.
func (s *Setup) regrouped(collection *flow.Object) (members *flow.Value) {
	made := collection.Made
	if made == nil || made.Instr().Call == nil || !framework.Regroups(made.Instr().Call.Func) {
		return nil
	}
	for _, arg := range made.Args {
		for _, member := range s.World.Members(arg).Objects() {
			if member.Type != nil && member.Type.Shape == ir.Collection {
				members = flow.Join(members, s.World.Members(flow.Ref(member)))
			} else {
				members = flow.Join(members, flow.Ref(member))
			}
		}
	}
	return members
}

// isOverwritten reports whether an object stands for what a field held before a store that the call certainly follows.
func isOverwritten(call flow.Site, object *flow.Object) bool {
	if !isUnseenContent(object) || object.Parent.Field == "" || object.Parent.Field[0] == '[' {
		return false
	}
	for site := range call.Stack() {
		fn := site.Frame.Func
		for reg := range site.Reg {
			if fn.Instrs[reg].Op != ir.Store || !fn.Dominates(fn.BlockOf(reg), fn.BlockOf(site.Reg)) {
				continue
			}
			if target := site.Frame.Value(fn.Instrs[reg].Args[0]).Only(); target != nil && isFieldOf(object.Parent, target) {
				return true
			}
		}
	}
	return false
}

func isFieldOf(field, target *flow.Object) bool {
	for field != target && field.Field != "" && field.Field[0] != '[' {
		field = field.Parent
	}
	return field == target
}

// informerKinds lists the kinds that an informer may be for, with "" for one that is not known.
func (s *Setup) informerKinds(informer *flow.Value) (kinds []framework.Kind) {
	for _, object := range informer.Objects() {
		for _, kind := range s.kindsOfInformer(object) {
			if !slices.Contains(kinds, kind) {
				kinds = append(kinds, kind)
			}
		}
	}
	if kinds == nil {
		return []framework.Kind{""}
	}
	return kinds
}

func (s *Setup) kindsOfInformer(informer *flow.Object) (kinds []framework.Kind) {
	switch made := informer.Made; {
	case made == nil:
		return []framework.Kind{s.declaredKind(informer)}
	case (made.Role == framework.NewInformer || made.Role == framework.CustomInformer) && made.Kind == "":
		isObject := func(arg *flow.Object) bool { return arg.API != nil }
		for _, example := range s.examples(made.Site, s.argumentOfInformer(made, framework.ObjectTypeField, isObject), 0) {
			if example.API == nil {
				return []framework.Kind{""}
			}
			kinds = append(kinds, s.kindsOf(example)...)
		}
	case made.Role == framework.Informer && !framework.IsKnown(made.Kind):
		for _, generic := range made.Argument(0).Objects() {
			if generic.Role() != framework.ResourceInformer {
				return []framework.Kind{made.Kind}
			}
			kinds = append(kinds, s.kindsOfResource(generic.Made.Argument(1))...)
		}
	default:
		return []framework.Kind{made.Kind}
	}
	if kinds == nil {
		return []framework.Kind{""}
	}
	return kinds
}

// declaredKind returns the kind of an informer in a struct that was filled out of view, if its own package always puts the same there.
func (s *Setup) declaredKind(informer *flow.Object) framework.Kind {
	if !isUnseenContent(informer) || informer.Parent.Parent == nil || informer.Parent.Parent.Type == nil {
		return ""
	}
	if decl := s.World.Program.Decl(informer.Parent.Parent.Type.Name); decl != nil {
		for _, field := range decl.Informers {
			if field.Name == informer.Parent.Field {
				return field.Kind
			}
		}
	}
	return ""
}
