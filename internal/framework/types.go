package framework

import (
	"go/types"
	"slices"
)

// Deref returns what t points to, or t.
func Deref(t types.Type) types.Type {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		return types.Unalias(pointer.Elem())
	}
	return types.Unalias(t)
}

// TypeName is the qualified name of t or of what it points to, without type arguments.
// It is empty for a type with no name.
func TypeName(t types.Type) string {
	named, ok := Deref(t).(*types.Named)
	if !ok {
		return ""
	}
	object := named.Obj()
	if object.Pkg() == nil {
		return object.Name()
	}
	if home, moved := movedToCacheAPI[object.Name()]; moved && object.Pkg().Path() == runtimePkg+"/cache/cacheapi" {
		return home + "." + object.Name()
	}
	return object.Pkg().Path() + "." + object.Name()
}

// movedToCacheAPI gives the package that declared a type before controller-runtime 0.25 left an alias there.
var movedToCacheAPI = map[string]string{
	"Object": clientPath, "IndexerFunc": clientPath, "FieldIndexer": clientPath,
	"Informer": runtimePkg + "/cache", "Informers": runtimePkg + "/cache",
}

var errorInterface = types.Universe.Lookup("error").Type().Underlying().(*types.Interface)

// IsError reports whether t implements error.
func IsError(t types.Type) bool {
	if _, isBasic := t.(*types.Basic); isBasic {
		return false
	}
	return types.Implements(t, errorInterface)
}

// IsAmbient reports whether t is a context, a logger or the like, which carries nothing that
// the model follows.
func IsAmbient(t types.Type) bool {
	named, ok := Deref(t).(*types.Named)
	if !ok || named.Obj().Pkg() == nil {
		return false
	}
	return isContext(t) || hasPathPrefix(packagePath(named.Obj()), observabilityPaths...) && !IsError(t)
}

func isContext(t types.Type) bool { return TypeName(t) == "context.Context" }

// KindOf returns the kind of an API object or of the items of a list, and which of the two t is.
// Unstructured objects have the kind Dynamic.
func KindOf(t types.Type) (kind Kind, isList bool) {
	name := TypeName(t)
	switch name {
	case "":
		return "", false
	case string(Dynamic), metaV1 + ".PartialObjectMetadata":
		return Dynamic, false
	case string(Dynamic) + "List", metaV1 + ".PartialObjectMetadataList":
		return Dynamic, true
	}
	fields, ok := Deref(t).Underlying().(*types.Struct)
	if !ok {
		return "", false
	}
	var typed, named, listed bool
	var items types.Type
	for field := range fields.Fields() {
		if slice, ok := field.Type().Underlying().(*types.Slice); ok && field.Name() == "Items" {
			items = slice.Elem()
		}
		if field.Embedded() {
			embedded := TypeName(field.Type())
			typed = typed || embedded == metaV1+".TypeMeta"
			named = named || embedded == metaV1+".ObjectMeta"
			listed = listed || embedded == metaV1+".ListMeta"
		}
	}
	switch {
	case typed && named:
		return Kind(name), false
	case listed && items != nil:
		return Kind(TypeName(items)), true
	}
	return "", false
}

func method(t types.Type, name string) *types.Func {
	if t == nil {
		return nil
	}
	object, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	found, _ := object.(*types.Func)
	return found
}

func hasMethods(t types.Type, names ...string) bool {
	for _, name := range names {
		if method(t, name) == nil {
			return false
		}
	}
	return true
}

// result returns the type of the callee's result i, counted from the end if negative.
func result(fn *types.Func, i int) types.Type {
	results := fn.Signature().Results()
	if i < 0 {
		i += results.Len()
	}
	if i < 0 || i >= results.Len() {
		return types.Typ[types.Invalid]
	}
	return results.At(i).Type()
}

// findParam returns the index among the arguments of the first parameter that matches, or None.
// It sees a variadic parameter as its element.
func findParam(fn *types.Func, matches func(types.Type) bool) int8 {
	signature := fn.Signature()
	for i := range signature.Params().Len() {
		t := signature.Params().At(i).Type()
		if slice, ok := t.(*types.Slice); ok && signature.Variadic() && i == signature.Params().Len()-1 {
			t = slice.Elem()
		}
		if matches(t) {
			if signature.Recv() != nil {
				i++
			}
			return int8(i)
		}
	}
	return None
}

func isNamed(names ...string) func(types.Type) bool {
	return func(t types.Type) bool { return slices.Contains(names, unversioned(TypeName(t))) }
}

func isObject(t types.Type) bool {
	kind, isList := KindOf(t)
	return kind != "" && !isList || isNamed(clientPath+".Object", runtimePath+".Object", metaV1+".Object")(t)
}

func takes(fn *types.Func, names ...string) bool { return findParam(fn, isNamed(names...)) != None }

func returnsError(fn *types.Func) bool { return IsError(result(fn, -1)) }
