package maporder

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// noteReturned finds the orders that a caller gets in an API type: in a field of one, or in a list of them.
func (a *activation) noteReturned(values []value) {
	s := &search{activation: a, stamp: a.now(), gates: []gate{a.gate}}
	s.found = func(p *place) {
		holder, path := apiHolder(s.path, p)
		for _, m := range s.admitted(p) {
			if holder != nil && m.mergedInto == "" && m.source.comparedIn == nil {
				leak := a.leakOf(m, Returned)
				leak.Kind, leak.Field = framework.Kind(holder.typ.Name), spell(path)
				a.leaks = append(a.leaks, leak)
			}
		}
	}
	for _, v := range values {
		s.value(v)
	}
}

// apiHolder returns the outermost struct of an API type on the path to a list, and the path from there, or else a member of the list that is one.
func apiHolder(path []*place, list *place) (*place, []*place) {
	for i, step := range path {
		if step.parent != nil && step.parent.isOfAPI() {
			return step.parent, path[i:]
		}
	}
	// Nothing stores a slice of whole objects.
	if i := slices.IndexFunc(list.members, (*place).isOfAPI); i >= 0 && list.members[i].kind() == "" {
		return list.members[i], nil
	}
	return nil, nil
}

func (p *place) isOfAPI() bool { return p.typ != nil && !p.typ.List && framework.IsAPIType(p.typ.Name) }
