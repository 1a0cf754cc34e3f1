package lower

import (
	"go/types"
	"hash/fnv"
	"slices"
	"strconv"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// maxRecordFields bounds the structs whose fields the path walk follows.
const maxRecordFields = 12

// typeTable converts types, once each.
type typeTable struct {
	byType map[types.Type]*ir.Type
	// byName shares one result among the many pointers to a named type.
	byName map[namedKey]*ir.Type
}

type namedKey struct {
	named   *types.Named
	pointer bool
}

func (t *typeTable) convert(goType types.Type) *ir.Type {
	if t.byType == nil {
		t.byType, t.byName = map[types.Type]*ir.Type{}, map[namedKey]*ir.Type{}
	}
	goType = types.Unalias(goType)
	if converted, ok := t.byType[goType]; ok {
		return converted
	}
	named, _ := framework.Deref(goType).(*types.Named)
	key := namedKey{named, types.Type(named) != goType}
	converted := t.byName[key]
	if converted == nil {
		converted = t.describe(goType, named)
		if named != nil {
			t.byName[key] = converted
		}
	}
	t.byType[goType] = converted
	return converted
}

func (t *typeTable) describe(goType types.Type, named *types.Named) *ir.Type {
	described := &ir.Type{Name: framework.TypeName(goType), Shape: shapeOf(goType), Class: classOf(goType, 1)}
	if param, ok := framework.Deref(goType).(*types.TypeParam); ok {
		described.Name = param.Obj().Name()
	}
	if iface, ok := goType.Underlying().(*types.Interface); ok && !framework.IsLibraryInterface(described.Name) {
		generic := named == nil || named.TypeArgs().Len() > 0
		for method := range iface.Methods() {
			described.Methods = append(described.Methods, methodKey(method, generic))
		}
	}
	if named == nil {
		return described
	}
	described.Kind, described.List = framework.KindOf(goType)
	described.Serves = framework.ServedKind(goType)
	described.Queue = described.Shape != ir.Scalar && described.Kind == "" && framework.IsQueue(goType)
	for arg := range named.TypeArgs().Types() {
		described.Args = append(described.Args, t.convert(arg))
	}
	return described
}

func (t *typeTable) tuple(tuple *types.Tuple) []*ir.Type {
	var converted []*ir.Type
	for variable := range tuple.Variables() {
		converted = append(converted, t.convert(variable.Type()))
	}
	return converted
}

func shapeOf(t types.Type) ir.Shape {
	if _, ok := t.(*types.TypeParam); ok {
		return ir.Variable
	}
	switch t.Underlying().(type) {
	case *types.Struct, *types.Array:
		return ir.Struct
	case *types.Pointer:
		return ir.Pointer
	case *types.Slice, *types.Map, *types.Chan:
		return ir.Collection
	case *types.Interface:
		return ir.Interface
	case *types.Signature:
		return ir.Function
	}
	return ir.Scalar
}

// classOf looks into structs as far as depth allows.
func classOf(t types.Type, depth int) ir.Class {
	name := framework.TypeName(t)
	switch {
	case framework.IsResultType(name):
		return ir.Result
	case name == framework.DurationType:
		return ir.Duration
	case isListOfErrors(t):
		return ir.Errors
	case name != "" && framework.IsError(t):
		return ir.Error
	}
	switch underlying := framework.Deref(t).Underlying().(type) {
	case *types.Basic:
		switch {
		case underlying.Info()&types.IsBoolean != 0:
			return ir.Bool
		case name != "" && underlying.Kind() == types.Int64:
			// A type defined from time.Duration keeps only its underlying int64.
			return ir.Duration
		case name != "" && underlying.Info()&(types.IsString|types.IsInteger) != 0:
			return ir.Enum
		}
	case *types.Interface:
		// Some projects wrap their results in an interface with one type for each outcome.
		for method := range underlying.Methods() {
			if signature := method.Signature(); signature.Params().Len() == 0 && signature.Results().Len() > 0 &&
				framework.TypeName(signature.Results().At(0).Type()) == framework.ResultType {
				return ir.Record
			}
		}
	case *types.Struct:
		if kind, _ := framework.KindOf(t); kind == "" && depth >= 0 && holdsOutcome(underlying, depth) {
			return ir.Record
		}
	}
	return ir.Plain
}

// isListOfErrors holds for a list that is an error itself too, since it is appended to and counted as any other.
func isListOfErrors(t types.Type) bool {
	list, isSlice := framework.Deref(t).Underlying().(*types.Slice)
	return isSlice && framework.TypeName(list.Elem()) == "error"
}

func holdsOutcome(fields *types.Struct, depth int) bool {
	if fields.NumFields() > maxRecordFields {
		return false
	}
	for i := range fields.NumFields() {
		if framework.TypeName(fields.Field(i).Type()) == framework.VerdictType {
			return true
		}
		// Tagged fields belong to API types and payloads.
		if class := classOf(fields.Field(i).Type(), depth-1); class != ir.Plain && class != ir.Enum && fields.Tag(i) == "" {
			return true
		}
	}
	return false
}

// methodKey is a method's name and arity, then a hash of its signature unless that is generic.
func methodKey(method *types.Func, generic bool) string {
	signature := method.Signature()
	key := method.Name() + "/" + strconv.Itoa(signature.Params().Len()) + "/" + strconv.Itoa(signature.Results().Len()) + "/"
	if generic {
		return key
	}
	hash := fnv.New32a()
	for _, variable := range slices.Concat(slices.Collect(signature.Params().Variables()), slices.Collect(signature.Results().Variables())) {
		hash.Write([]byte(framework.TypeName(variable.Type()) + ";"))
	}
	return key + strconv.FormatUint(uint64(hash.Sum32()), 36)
}
