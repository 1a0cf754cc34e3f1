package framework

import (
	"go/types"
	"slices"
	"strings"
)

// Where the kind of an untyped object or informer is spelled out.
const (
	ResourceField = "Resource"
	// KindKey is the entry in the content of an unstructured object.
	KindKey = "kind"
)

// kindNames covers the calls that name a kind in some other way than by an accessor of its own.
var kindNames = library{
	calls: table{}.
		add(runtimePath+"/schema", "FromAPIVersionAndKind", term(KindName)).
		add(runtimePath+"/schema.GroupVersion", "WithResource", term(ResourceName)).
		add(runtimePath+"/schema.GroupKind", "WithVersion", does(Identity)).
		add(runtimePath+"/schema.GroupResource", "WithVersion", does(Identity)),
	shape: func(callee Callee) (Meaning, bool) {
		name := callee.Name()
		switch {
		case name == "ForResource" && takes(callee.Func, runtimePath+"/schema.GroupVersionResource") && hasMethods(result(callee.Func, 0), "Informer", "Lister"):
			return term(ResourceInformer), true
		case !strings.HasSuffix(name, "Informer") && name != "InformerFor" || TypeName(result(callee.Func, 0)) != toolsCache+".SharedIndexInformer":
			return Meaning{}, false
		case name == "InformerFor":
			return term(CustomInformer), findParam(callee.Func, isObject) == 1
		}
		kind := constructedKind(callee.Func)
		return Meaning{Op: Term, Role: CustomInformer, Kind: kind}, IsKnown(kind)
	},
}

// constructedKind reads the generated NewKindInformer and NewFilteredKindInformer by the type KindInformer beside them.
func constructedKind(constructor *types.Func) Kind {
	name := strings.TrimPrefix(strings.TrimPrefix(constructor.Name(), "New"), "Filtered")
	if accessor, ok := constructor.Pkg().Scope().Lookup(name).(*types.TypeName); ok && constructor.Signature().Recv() == nil {
		if lister := method(accessor.Type(), "Lister"); lister != nil {
			return informedKind(result(lister, 0))
		}
	}
	return ""
}

// BuiltInKindOf returns the built-in kind with that name in URLs, or "".
func BuiltInKindOf(resource string) Kind {
	for name, facts := range builtInFacts {
		if facts.Resource == resource {
			return NamedKind("", name)
		}
	}
	return ""
}

var regroupers = words(`slices.Clone slices.Concat slices.Collect slices.Values slices.AppendSeq maps.Values
	golang.org/x/exp/slices.Clone golang.org/x/exp/maps.Values github.com/samber/lo.Values github.com/samber/lo.Flatten`)

// Regroups reports whether a function returns just the members of its arguments, or their members in turn.
func Regroups(callee string) bool { return regroupers[callee] }

// KeepsType reports whether a function of package reflect is a step from a value to a new one of the same type.
func KeepsType(callee string) bool {
	return slices.Contains([]string{
		"reflect.TypeOf", "reflect.ValueOf", "reflect.Indirect", "reflect.New", "(reflect.Type).Elem",
		"(reflect.Value).Elem", "(reflect.Value).Type", "(reflect.Value).Interface",
	}, callee)
}

// TestsMembers reports whether a function, given its qualified name, puts each member of its first argument to a predicate.
func TestsMembers(function string) bool { return memberTests[function] }

var memberTests = words(`slices.ContainsFunc slices.IndexFunc golang.org/x/exp/slices.ContainsFunc golang.org/x/exp/slices.IndexFunc
	github.com/samber/lo.ContainsBy github.com/samber/lo.SomeBy github.com/samber/lo.EveryBy github.com/samber/lo.CountBy`)
