package wiring

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// search is a map function that finds the objects to enqueue by a single List.
type search struct {
	*mapping
	list *flow.Effect
	// key is what it asks of an index, and index a run of the function that fills that. Both are nil for a List with no index in view.
	key   *flow.Value
	index *mapping
}

func (w *Watch) searchIn(m *mapping) *search {
	if m == nil {
		return nil
	}
	reads := slices.DeleteFunc(slices.Clone(m.Effects), func(effect *flow.Effect) bool { return !effect.Op.IsRemote() })
	if len(reads) != 1 || reads[0].Op != framework.List || len(reads[0].Kinds()) != 1 {
		return nil
	}
	s := &search{mapping: m, list: reads[0]}
	if name, key := s.fieldSelector(); key != nil {
		s.key, s.index = key, w.indexNamed(name, s.list.Kinds()[0])
	}
	return s
}

// fieldSelector returns the one field that the List selects by, with the value that it asks for.
func (s *search) fieldSelector() (name string, key *flow.Value) {
	world := s.World()
	for _, option := range world.Elements(s.list.Args[len(s.list.Args)-1]).Objects() {
		if option.Type != nil && option.Type.Name == framework.MatchingFieldsType {
			if fields, isComplete := world.StringMap(flow.Ref(option)); isComplete && len(fields) == 1 {
				for name, key := range fields {
					return name, key
				}
			}
		}
		if selector := world.Field(flow.Ref(option), framework.FieldSelectorField).Only(); selector != nil && selector.Made != nil && selector.Made.Name() == framework.OneTermSelector {
			name, _ = selector.Made.Argument(0).Const()
			return name, selector.Made.Argument(1)
		}
	}
	return "", nil
}

// indexNamed runs the function of an index that the wiring of the watch registers for a kind. It returns nil if there is none.
func (w *Watch) indexNamed(name string, kind framework.Kind) *mapping {
	for site := range w.Root().Sites(ir.Invoke) {
		call := site.Step().Effect
		if call == nil || !framework.AddsIndex(site.Instr().Call.Func) {
			continue
		}
		object, field, extract := call.Args[len(call.Args)-3].Only(), call.Args[len(call.Args)-2], call.Args[len(call.Args)-1]
		if registered, _ := field.Const(); registered == name && name != "" && object != nil && object.API != nil && framework.SameKind(object.API.Kind, kind) {
			return w.evaluator.runOnObject(extract, kind)
		}
	}
	return nil
}

// FindsOnlyReferrers reports whether the handler enqueues just the objects whose spec names the one that has changed.
func (w *Watch) FindsOnlyReferrers() bool {
	s := w.mapFunction().search()
	if s == nil || s.looksBeyondName() {
		return false
	}
	if s.key != nil {
		return s.index != nil && isFromSpec(s.World().Elements(s.index.Root.Result(0)).Origins())
	}
	comparesName := false
	for test := range s.Root.Sites(ir.If) {
		origins := test.Operand(0).Origins()
		if listed := slices.DeleteFunc(slices.Clone(origins), s.isOfObject); slices.ContainsFunc(origins, s.isName) {
			if comparesName = true; !isFromSpec(listed) {
				return false
			}
		}
	}
	return comparesName
}

// looksBeyondName reports whether a test, or the List, turns on more of the changed object than its name and namespace.
func (s *search) looksBeyondName() bool {
	isMore := func(origin *flow.Object) bool {
		return origin.IsOverflow() || s.isOfObject(origin) && origin.Part() != flow.Identity
	}
	for test := range s.Root.Sites(ir.If) {
		if slices.ContainsFunc(test.Operand(0).Origins(), isMore) {
			return true
		}
	}
	return slices.ContainsFunc(s.key.Origins(), isMore)
}

// isFromSpec reports whether a name is taken from a spec, with nothing but a namespace beside it.
func isFromSpec(origins []*flow.Object) bool {
	isSpec := func(origin *flow.Object) bool { return origin.Holder() != nil && origin.Part() == flow.Spec }
	return slices.ContainsFunc(origins, isSpec) && !slices.ContainsFunc(origins, func(origin *flow.Object) bool {
		return !isSpec(origin) && origin.Field != framework.NamespaceField
	})
}
