package paths

import (
	"encoding/binary"
	"slices"
	"strconv"
	"strings"
	"time"
)

// shape is how much is known of a value on one path.
type shape uint8

const (
	unknownShape shape = iota
	// lostShape could have been known, and was given up.
	lostShape
	// zeroShape is nil, false, 0, "" or an empty collection.
	zeroShape
	nonzeroShape
	positiveShape
	nonpositiveShape
	constShape
	// recordShape is a struct or a tuple.
	recordShape
	// boxShape is a pointer to inner.
	boxShape
)

// traits is a value without its fields. appendKey must name each of them.
type traits struct {
	shape shape
	text  string
	// inner is the target of a box, the concrete value in an error, or a record's other fields.
	inner *val
	err   errorInfo
	// about marks what was computed from a transient failure, such as its text or its code.
	about bool
	// polarity says which side of a test on such a value is a positive match.
	polarity polarity
	// confirms says that the other side finds the failure to be transient.
	confirms bool
}

type polarity uint8

const (
	matchesOnTrue polarity = iota
	matchesOnFalse
	matchesOnBoth
)

// errorInfo describes a non-nil error, or a collection that holds one.
type errorInfo struct {
	is bool
	// opaque errors may be anything, so no test on them is decided.
	opaque bool
	// ofLibrary opaque errors may be anything but one that the project declares.
	ofLibrary bool
	// remote errors come from a Failed event; transient ones had no reason there.
	remote, transient bool
	terminal, requeue bool
	// whileBare terminal errors are retried once they are wrapped.
	whileBare bool
	// masks says that it joins a transient failure with an error whose reason, or whose being terminal, holds for both.
	masks            bool
	reason, sentinel string
	typ              string
}

type field struct {
	name  string
	value *val
}

// val is what is known of a value on one path. Equal vals are one pointer.
type val struct {
	traits
	id     uint32
	fields []field
	// heldError and isOfFailure keep the answers of held and isAbout.
	heldError   *val
	isOfFailure bool
}

// vals interns values.
type vals struct {
	table map[string]*val
	// constants spares those the making of a key.
	constants map[string]*val
	// key serves one call of of.
	key []byte
	// restored keeps the answers of restore, by the IDs of its arguments.
	restored                           map[uint64]*val
	unknown, zero, nonzero, yes, about *val
	// blurred is lost in a crowd of states, and lost for any other reason.
	blurred, lost *val
	// withheld stands for the fields of a struct that a callee is not given.
	withheld *val
}

// unknownID is that of the first value made.
const unknownID = 0

func newVals() *vals {
	v := &vals{table: map[string]*val{}, constants: map[string]*val{}, restored: map[uint64]*val{}}
	v.unknown, v.lost, v.zero = v.of(traits{}), v.of(traits{shape: lostShape}), v.of(traits{shape: zeroShape})
	v.nonzero, v.yes, v.about = v.of(traits{shape: nonzeroShape}), v.constant("true"), v.of(traits{about: true})
	v.blurred, v.withheld = v.of(traits{shape: lostShape, text: "blurred"}), v.of(traits{text: "withheld"})
	return v
}

// of does not keep fields.
func (v *vals) of(t traits, fields ...field) *val {
	key := t.appendKey(v.key[:0])
	for _, f := range fields {
		key = binary.LittleEndian.AppendUint32(append(append(key, f.name...), 0), f.value.id)
	}
	v.key = key
	interned := v.table[string(key)]
	if interned == nil {
		interned = &val{traits: t, id: uint32(len(v.table)), fields: append([]field(nil), fields...)}
		interned.findFailure()
		v.table[string(key)] = interned
	}
	return interned
}

// appendKey spells out the traits, since one string hashes far faster than a struct of several.
func (t *traits) appendKey(key []byte) []byte {
	var flags uint16
	e := &t.err
	for i, flag := range [...]bool{t.about, t.confirms, t.inner != nil, e.is, e.opaque, e.remote, e.transient, e.terminal, e.requeue, e.whileBare, e.masks, e.ofLibrary} {
		if flag {
			flags |= 1 << i
		}
	}
	key = binary.LittleEndian.AppendUint16(append(key, byte(t.shape), byte(t.polarity)), flags)
	if t.inner != nil {
		key = binary.LittleEndian.AppendUint32(key, t.inner.id)
	}
	for _, text := range [...]string{t.text, e.reason, e.sentinel, e.typ} {
		key = append(binary.AppendUvarint(key, uint64(len(text))), text...)
	}
	return key
}

func (x *val) findFailure() {
	x.heldError, x.isOfFailure = x.inner.held(), x.about || x.err.transient || x.inner.isAbout()
	for _, f := range x.fields {
		if held := f.value.held(); held != nil && (x.heldError == nil || held.err.transient) {
			x.heldError = held
		}
		x.isOfFailure = x.isOfFailure || f.value.isAbout()
	}
	if x.err.is {
		x.heldError = x
	}
}

func (v *vals) constant(text string) *val {
	known := v.constants[text]
	if known == nil {
		known = v.of(traits{shape: constShape, text: text})
		v.constants[text] = known
	}
	return known
}

func (v *vals) failure(err errorInfo) *val {
	err.is = true
	return v.of(traits{shape: nonzeroShape, err: err})
}

func (v *vals) box(inner *val) *val { return v.of(traits{shape: boxShape, inner: inner}) }

func (v *vals) truth(c Certainty) *val { return [...]*val{v.zero, v.unknown, v.yes}[c] }

func (v *vals) tuple(members []*val) *val {
	if len(members) == 1 {
		return members[0]
	}
	tuple := v.unknown
	for i, member := range members {
		tuple = v.with(tuple, []string{strconv.Itoa(i)}, member)
	}
	return tuple
}

// field reads a field of a struct, or of what a pointer or an error holds.
func (v *vals) field(whole *val, name string) *val {
	switch {
	case whole.shape == recordShape:
		if i := slices.IndexFunc(whole.fields, func(f field) bool { return f.name == name }); i >= 0 {
			return whole.fields[i].value
		}
		return whole.inner
	case whole.inner != nil:
		return v.field(whole.inner, name)
	case whole.shape == zeroShape || whole.shape == lostShape:
		return whole
	case whole.about || whole.err.transient:
		return v.about
	}
	return v.unknown
}

// with returns whole with the field at path replaced.
func (v *vals) with(whole *val, path []string, value *val) *val {
	if len(path) == 0 {
		return value
	}
	value = v.with(v.field(whole, path[0]), path[1:], value)
	rest := whole.inner
	if whole.shape != recordShape {
		rest = v.field(whole, "")
	}
	fields := slices.DeleteFunc(append(make([]field, 0, 16), whole.fields...), func(f field) bool { return f.name == path[0] })
	if value != rest {
		i, _ := slices.BinarySearchFunc(fields, path[0], func(f field, name string) int { return strings.Compare(f.name, name) })
		fields = slices.Insert(fields, i, field{path[0], value})
	}
	if len(fields) == 0 {
		return rest
	}
	return v.of(traits{shape: recordShape, inner: rest}, fields...)
}

// isSet reports whether x is other than nil, zero, false or empty.
func (x *val) isSet() Certainty {
	switch x.shape {
	case zeroShape:
		return No
	case unknownShape, lostShape, nonpositiveShape:
		return Maybe
	case recordShape:
		set := x.inner.isSet()
		for _, f := range x.fields {
			set = max(set, f.value.isSet())
		}
		return set
	}
	return Yes
}

// isPositive reports whether the number x is above zero.
func (x *val) isPositive() Certainty {
	switch x.shape {
	case zeroShape, nonpositiveShape:
		return No
	case positiveShape:
		return Yes
	case constShape:
		return Certain(!strings.HasPrefix(x.text, "-"))
	}
	return Maybe
}

// isSoon reports whether the duration x is known to be at most a second.
func (x *val) isSoon() bool {
	n, err := strconv.ParseInt(x.text, 10, 64)
	return err == nil && time.Duration(n) <= time.Second
}

// held returns the error that x is or holds, preferring a transient one, or nil.
func (x *val) held() *val {
	if x == nil {
		return nil
	}
	return x.heldError
}

// holdsFailure reports whether x is or holds the error of a remote call.
func (x *val) holdsFailure() bool {
	held := x.held()
	return held != nil && held.err.remote
}

// isAbout reports whether x is, holds or was computed from a transient failure.
func (x *val) isAbout() bool { return x != nil && x.isOfFailure }

// tellsOfFailure reports whether x is, holds or was computed from any error.
func (x *val) tellsOfFailure() bool { return x.heldError != nil || x.isOfFailure }
