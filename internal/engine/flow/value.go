// Package flow follows values through a call and all that it calls.
//
// It runs each function once for each call site, down every branch, over a heap whose
// locations only gain values. The result is a tree of frames that says what each value may
// be, where it came from, and which calls have effects. Order and conditions are left to
// package paths.
package flow

import (
	"slices"
)

// Limits on the size of one value. Past them it is merely open.
const (
	maxRefs = 96
	// maxTargets takes the place of maxRefs for what can be called, since each may hold a bug.
	maxTargets = 1024
	maxConsts  = 24
	maxOrigins = 24
)

// Value is the set of things that an expression may be. It is immutable, and nil is the empty set.
type Value struct {
	// Refs holds what it may point to, by ID. A struct is the location that holds it.
	Refs []*Object
	// Consts holds the constants that it may be, sorted. Strings are not quoted.
	Consts []string
	// Zero says that it may be nil, or a variable that nothing has set.
	Zero bool
	// Open says that it may also be something unknown.
	Open bool
	// From holds the origins that it was computed from, by ID.
	From []*Object

	tuple []*Value
}

var (
	unknown   = &Value{Open: true}
	zeroValue = &Value{Zero: true}
)

// Ref returns the value that points to object.
func Ref(object *Object) *Value {
	if object.self.Refs == nil {
		object.self.Refs = object.itself()
	}
	return &object.self
}

func derived(origins []*Object) *Value {
	if len(origins) == 0 {
		return unknown
	}
	return &Value{Open: true, From: origins}
}

// Derived returns an unknown value with the origins of v.
func (v *Value) Derived() *Value {
	if v != nil && v.Open && !v.Zero && len(v.Refs)+len(v.Consts)+len(v.tuple) == 0 {
		return v
	}
	return derived(v.Origins())
}

// Objects returns what v may point to.
func (v *Value) Objects() []*Object {
	if v == nil {
		return nil
	}
	return v.Refs
}

// Only returns the one thing that v can point to, or nil.
func (v *Value) Only() *Object {
	if v == nil || len(v.Refs) != 1 {
		return nil
	}
	return v.Refs[0]
}

// Meets reports whether v and other may point to the same thing.
func (v *Value) Meets(other *Value) bool { return other.MayBe(v.Objects()...) }

// MayBe reports whether v may point to one of the objects.
func (v *Value) MayBe(objects ...*Object) bool {
	return slices.ContainsFunc(objects, func(object *Object) bool { return slices.Contains(v.Objects(), object) })
}

// Const returns the one constant that v can be.
func (v *Value) Const() (string, bool) {
	if v == nil || v.Open || v.Zero || len(v.Consts) != 1 {
		return "", false
	}
	return v.Consts[0], true
}

// Default returns the one constant among the things that v can be, as a flag has.
func (v *Value) Default() (string, bool) {
	if v == nil || len(v.Consts) != 1 {
		return "", false
	}
	return v.Consts[0], true
}

// IsZero reports whether v is certainly nil, zero, false or empty.
func (v *Value) IsZero() bool {
	return v != nil && !v.Open && len(v.Refs) == 0 &&
		!slices.ContainsFunc(v.Consts, func(text string) bool { return text != "" && text != "0" && text != "false" })
}

// Member returns member i of a tuple.
func (v *Value) Member(i int) *Value {
	if v == nil || i >= len(v.tuple) {
		return unknown
	}
	return v.tuple[i]
}

// Origins returns the sources that v was computed from or points into: fields of API objects
// that were read, the clock, replies and errors of remote calls, the request.
func (v *Value) Origins() []*Object {
	if v == nil {
		return nil
	}
	origins := v.From
	for _, ref := range v.Refs {
		if isFull(origins) {
			break
		}
		origins = unionOrigins(origins, ref.origins())
	}
	return origins
}

// ReadsClock reports whether v was computed from the current time.
func (v *Value) ReadsClock() bool {
	return slices.ContainsFunc(v.Origins(), func(origin *Object) bool { return origin.Source == Clock })
}

// EventFields returns the fields that v was computed from, if all are of one object of an event.
func (v *Value) EventFields() (age Age, fields []string) {
	for _, origin := range v.Origins() {
		holder := origin.Holder()
		if holder == nil || holder.API.Age == NoEvent || age != NoEvent && holder.API.Age != age {
			return NoEvent, nil
		}
		age, fields = holder.API.Age, append(fields, origin.Path())
	}
	slices.Sort(fields)
	return age, slices.Compact(fields)
}
