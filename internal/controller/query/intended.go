package query

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// isImplied reports whether a missing object was there before, to judge by its name: a status has recorded that, or it is
// the name of the reconciled object's namespace. Such an object has more often gone for good than it is yet to come.
func (r *review) isImplied(w *Wait) bool {
	if w.On != Arrival || w.IsJustMade || w.read.Op != framework.Get || w.read.Key == framework.None {
		return false
	}
	name := r.keyField(w.read, framework.NameField).Origins()
	isRecorded := func(origin *flow.Object) bool { return origin.Holder() != nil && origin.Part() == flow.Status }
	isOwnNamespace := func(origin *flow.Object) bool {
		return origin.Field == framework.NamespaceField && (origin.Root().Source == flow.Request || isOwnField(origin))
	}
	isGiven := func(origin *flow.Object) bool {
		return origin.Holder() != nil && origin.Part() == flow.Spec && !isOwnField(origin)
	}
	return slices.ContainsFunc(name, isRecorded) && !slices.ContainsFunc(name, isGiven) || len(name) == 1 && isOwnNamespace(name[0])
}

// isForMode reports whether the waiting side has found a plain field of a status to have one value, which says nothing of progress.
func (w *Wait) isForMode() bool {
	if w.On != OtherStatus || !w.event.IsBranch() || strings.Contains(w.Field, framework.ConditionsField) {
		return false
	}
	_, equal, compares := w.event.Equates()
	return compares && equal && !w.isNotYet()
}
