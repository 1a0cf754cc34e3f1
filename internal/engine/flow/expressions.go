package flow

import (
	"slices"
	"strconv"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

func (a *activation) convert(instr *ir.Instr) *Value {
	value, from, to := a.operand(instr, 0), a.resolve(instr.Owner), a.resolve(instr.Type)
	if to != nil && to.Shape == ir.Function && a.Program.Decl(to.Name) != nil {
		// A function type with methods adapts a function to an interface.
		var adapted *Value
		for _, ref := range value.Refs {
			adapter := a.allocate(to)
			adapter.Callable, adapter.open = ref.Callable, ref.Callable == nil
			adapted = Join(adapted, Ref(adapter))
		}
		return adapted
	}
	if from != nil && from.Shape == ir.Scalar && to.IsReference() && to.Shape != ir.Interface {
		return a.unknownFrom(to, value.Origins())
	}
	if from.IsReference() && to != nil && to.Shape == ir.Scalar {
		return derived(a.OriginsWithin(value))
	}
	for _, ref := range value.Refs {
		ref.learnType(from)
	}
	return value
}

func (a *activation) assert(instr *ir.Instr) *Value {
	t := a.resolve(instr.Type)
	value := a.takenFromContext(a.operand(instr, 0), t)
	narrowed := *value
	narrowed.Refs = nil
	for _, ref := range value.Refs {
		if t.Kind != "" && ref.Source == Request && ref.API == nil {
			// Some queues hold the objects themselves.
			ref.API = &APIObject{Kind: t.Kind, Own: true, Shared: true}
		}
		if !a.excludes(t, ref) {
			if t.Kind != "" || ref.API == nil && ref.Source == NoSource {
				ref.learnType(t)
			}
			// What an untyped store holds under the key shows only here.
			if a.Primary == "" && ref.API != nil && ref.API.Own && ref.API.Read != nil {
				a.Primary = ref.API.Kind
			}
			narrowed.Refs = append(narrowed.Refs, ref)
		}
	}
	result := &narrowed
	if len(narrowed.Refs) == 0 && t.IsReference() {
		result = a.unknownFrom(t, value.Origins())
	}
	if instr.Index == 0 {
		return result
	}
	ok := derived(failuresAmong(value.Origins()))
	if t.Kind != "" && len(narrowed.Refs) == 0 && len(value.Refs) > 0 && !value.Open {
		ok = a.constant("false")
	} else if isExactly(value, t) && !a.frame.Func.Blocks[a.frame.Func.BlockOf(a.site.Reg)].InLoop {
		ok = a.constant("true")
	}
	return &Value{tuple: []*Value{result, ok}}
}

// isExactly reports whether all that v may be was seen to be made as an API object of type t.
func isExactly(v *Value, t *ir.Type) bool {
	isOther := func(object *Object) bool {
		isSeenMade := object.Site.IsValid() && object.Site.Instr().Op == ir.Alloc
		return !isSeenMade || object.Type == nil || object.Type.Name != t.Name
	}
	return t.Kind != "" && len(v.Refs) > 0 && !v.Open && !v.Zero && !slices.ContainsFunc(v.Refs, isOther)
}

func failuresAmong(origins []*Object) (failures []*Object) {
	for _, origin := range origins {
		if origin.Source == Failure {
			failures = append(failures, origin)
		}
	}
	return failures
}

// excludes reports whether an object that was seen to be made cannot have the concrete type t.
func (a *activation) excludes(t *ir.Type, object *Object) bool {
	if t.Shape >= ir.Interface || t.Name == "" {
		return false
	}
	if object.API != nil && framework.IsKnown(object.API.Kind) && framework.IsKnown(t.Kind) {
		return !framework.SameKind(object.API.Kind, t.Kind)
	}
	return !object.IsOpen() && object.Type != nil && object.Type.Shape == ir.Struct && object.Type.Name != t.Name
}

func (a *activation) slice(instr *ir.Instr) *Value {
	value := a.operand(instr, 0)
	if instr.Type.Shape == ir.Scalar {
		return derived(value.Origins())
	}
	return value
}

func (a *activation) binary(instr *ir.Instr) *Value {
	x, y := a.operand(instr, 0), a.operand(instr, 1)
	result := derived(unionOrigins(x.Origins(), y.Origins()))
	left, leftKnown := x.Const()
	right, rightKnown := y.Const()
	if a.Setup && instr.Name == "*" && instr.Type.Is(ir.Duration) && leftKnown != rightKnown {
		return a.scaledDefault(x, y)
	}
	if !leftKnown || !rightKnown || instr.Type.Is(ir.Bool) {
		return result
	}
	m, mErr := strconv.ParseInt(left, 10, 64)
	n, nErr := strconv.ParseInt(right, 10, 64)
	switch numeric := mErr == nil && nErr == nil; {
	case instr.Name == "+" && !numeric:
		return a.constant(left + right).alsoFrom(result.From)
	case instr.Name == "*" && numeric:
		return a.constant(strconv.FormatInt(m*n, 10)).alsoFrom(result.From)
	}
	return result
}

// scaledDefault multiplies a setting that has a default by its unit.
func (a *activation) scaledDefault(x, y *Value) *Value {
	left, _ := x.Default()
	right, _ := y.Default()
	m, mErr := strconv.ParseInt(left, 10, 64)
	n, nErr := strconv.ParseInt(right, 10, 64)
	if mErr != nil || nErr != nil {
		return derived(unionOrigins(x.Origins(), y.Origins()))
	}
	return a.constantLike(strconv.FormatInt(m*n, 10), Join(x, y))
}

// constantLike returns a constant that is worked out from a value, and is only a default if the value may be something unknown.
func (a *activation) constantLike(text string, from *Value) *Value {
	if from.Open || from.Zero {
		return Join(a.constant(text), from.Derived())
	}
	return a.constant(text)
}
