package flow

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// Join returns the value that may be either a or b.
func Join(a, b *Value) *Value {
	switch {
	case a == nil || a == b:
		return b
	case b == nil:
		return a
	}
	joined := Value{
		Refs:   union(a.Refs, b.Refs, byID),
		Consts: union(a.Consts, b.Consts, cmp.Compare[string]),
		From:   unionOrigins(a.From, b.From),
		Zero:   a.Zero || b.Zero,
		Open:   a.Open || b.Open,
	}
	for i := range max(len(a.tuple), len(b.tuple)) {
		joined.tuple = append(joined.tuple, Join(a.Member(i), b.Member(i)))
	}
	if joined.limit(); joined.tuple == nil && isSameValue(&joined, a) {
		return a
	}
	if joined.tuple == nil && isSameValue(&joined, b) {
		return b
	}
	return new(joined)
}

func isSameValue(a, b *Value) bool {
	return a.Open == b.Open && a.Zero == b.Zero && slices.Equal(a.Refs, b.Refs) && slices.Equal(a.Consts, b.Consts) && slices.Equal(a.From, b.From)
}

// limit leaves a value that has grown too large merely open.
func (v *Value) limit() {
	if len(v.Refs) > maxRefs && len(v.Refs) > v.capacity() {
		v.Refs, v.Open = v.Refs[:v.capacity()], true
	}
	if len(v.Consts) > maxConsts {
		v.Consts, v.Open = nil, true
	}
}

func (v *Value) capacity() int {
	first := v.Refs[0]
	if isReceiver := first.Parent == nil && first.API == nil && first.Made == nil && first.Type != nil && first.Type.Shape == ir.Struct; isReceiver || first.Callable != nil {
		return maxTargets
	}
	return maxRefs
}

// joiner joins many values at the cost of one sort, where Join would copy the result so far for each. None may be a tuple.
type joiner struct {
	first *Value
	// rest holds all that was added, once that is more than one value.
	rest *Value
	// stamp marks the objects that rest points to.
	stamp uint32
}

// newJoiner returns the one joiner that may be in use.
func (w *World) newJoiner() joiner {
	w.stamp++
	return joiner{stamp: w.stamp}
}

func (j *joiner) add(v *Value) {
	switch {
	case v == nil || v == j.first:
	case j.first == nil:
		j.first = v
	case j.rest == nil:
		j.rest = new(*j.first)
		j.rest.Refs, j.rest.From = slices.Clip(j.rest.Refs), slices.Clip(j.rest.From)
		for _, ref := range j.rest.Refs {
			ref.joined = j.stamp
		}
		fallthrough
	default:
		all := j.rest
		for _, ref := range v.Refs {
			if ref.joined != j.stamp {
				ref.joined, all.Refs = j.stamp, append(all.Refs, ref)
			}
		}
		all.From, all.Consts = append(all.From, v.From...), union(all.Consts, v.Consts, cmp.Compare[string])
		all.Zero, all.Open = all.Zero || v.Zero, all.Open || v.Open
	}
}

func (j *joiner) value() *Value {
	all := j.rest
	if all == nil {
		return j.first
	}
	all.Refs, all.From = asSet(all.Refs, j.first.Refs), limitOrigins(asSet(all.From, j.first.From))
	all.limit()
	return all
}

// asSet sorts a list that was made by appending to a set, which others may hold.
func asSet(list, set []*Object) []*Object {
	if len(list) == len(set) {
		return set
	}
	slices.SortFunc(list, byID)
	return slices.Clone(slices.Compact(list))
}

func (v *Value) alsoFrom(origins []*Object) *Value {
	if len(origins) == 0 {
		return v
	}
	return Join(v, &Value{From: origins})
}

// overflow stands for origins too many to list. Its ID sorts first.
var overflow = &Object{ID: -1, Source: Unknown}

// IsOverflow reports whether o stands for origins too many to list.
func (o *Object) IsOverflow() bool { return o == overflow }

func init() { overflow.itself() }

func unionOrigins(a, b []*Object) []*Object {
	if len(a) < len(b) {
		a, b = b, a
	}
	if len(b) == 0 || isFull(a) {
		return a
	}
	return limitOrigins(union(a, b, byID))
}

// limitOrigins keeps the latest of a list that nothing else holds.
func limitOrigins(all []*Object) []*Object {
	if len(all) > maxOrigins {
		all = all[len(all)-maxOrigins:]
		all[0] = overflow
	}
	return all
}

func byID(a, b *Object) int { return cmp.Compare(a.ID, b.ID) }

// union merges two sorted sets. It returns one of them if that holds the other.
func union[T comparable](a, b []T, compare func(T, T) int) []T {
	if len(a) < len(b) {
		a, b = b, a
	}
	if len(b) == 0 || &a[0] == &b[0] {
		return a
	}
	var merged []T
	i := 0
	for _, member := range b {
		next, found := slices.BinarySearchFunc(a[i:], member, compare)
		if !found && merged == nil {
			merged = append(make([]T, 0, len(a)+len(b)), a[:i]...)
		}
		if merged != nil {
			merged = append(merged, a[i:i+next]...)
		}
		if i += next; !found {
			merged = append(merged, member)
		}
	}
	if merged == nil {
		return a
	}
	return append(merged, a[i:]...)
}

func isFull(origins []*Object) bool { return len(origins) == maxOrigins && origins[0] == overflow }
