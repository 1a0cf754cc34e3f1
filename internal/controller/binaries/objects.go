package binaries

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/reach"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// object is one kind that a request is made for.
type object struct {
	kind framework.Kind
	// goType is nil unless it is a typed object or list, which a client looks up in its scheme.
	goType *ir.Type
	// call is the request within the callers that hand it the object.
	call    reach.Value
	callers []reach.Site
	// isDoubtful says that it shares a field or an interface with other kinds, so it may never get there.
	isDoubtful bool
}

func hasKind(instr *ir.Instr) bool { return kindOf(instr) != "" }

func kindOf(instr *ir.Instr) framework.Kind {
	switch {
	case instr.Call != nil && instr.Call.Meaning.Op == framework.Configure:
		return instr.Call.Meaning.Kind
	case instr.Type != nil:
		return instr.Type.Kind
	}
	return ""
}

// objectsOf lists what a request can be given, and reports whether that is all.
func (s *survey) objectsOf(r request) (objects []object, isComplete bool) {
	call := reach.Value{Site: r.Site}
	if r.kind != "" {
		if !framework.IsKnown(r.kind) {
			return nil, false
		}
		return []object{{kind: r.kind, call: call}}, true
	}
	found := s.Trace(call.Arg(r.object), hasKind)
	isComplete = !found.IsOpen
	for _, origin := range found.Origins {
		if !reach.CanRun(origin.Value, s.assertsAnyKind(&isComplete)) {
			continue
		}
		isDoubtful := origin.IsMerged && slices.ContainsFunc(found.Origins, func(other reach.Origin) bool { return kindOf(other.Instr()) != kindOf(origin.Instr()) })
		for _, o := range s.objectsAt(origin) {
			o.call, o.isDoubtful = s.Within(o.callers, r.Site), isDoubtful || origin.IsMerged && !hasKind(origin.Instr())
			isRepeat := slices.ContainsFunc(objects, func(other object) bool {
				return other.kind == o.kind && other.call == o.call && other.isDoubtful == o.isDoubtful
			})
			if !framework.IsKnown(o.kind) {
				isComplete = false
			} else if !isRepeat && reach.CanRun(o.call, s.assertsFor(o.kind)) {
				objects = append(objects, o)
			}
		}
	}
	return objects, isComplete
}

// objectsAt lists what an origin makes: one object, or in generic code one for each type argument.
func (s *survey) objectsAt(origin reach.Origin) (objects []object) {
	for _, instance := range s.Instances(origin) {
		objects = append(objects, object{kind: instance.Type.Kind, goType: instance.Type, callers: instance.Callers})
	}
	if objects != nil {
		return objects
	}
	made := object{kind: kindOf(origin.Instr()), callers: origin.Callers}
	if t := origin.Instr().Type; t != nil && t.Kind != "" {
		made.goType = t
	}
	return []object{made}
}

// assertsFor decides the type assertions on a value that may be the object, which has the given kind.
func (s *survey) assertsFor(kind framework.Kind) reach.Asserts {
	return func(assertion reach.Value) framework.Truth {
		asserted := assertion.Instr().Type.Kind
		isObject := func(origin reach.Origin) bool { return kindOf(origin.Instr()) == kind }
		if asserted == "" || !slices.ContainsFunc(s.Trace(assertion.Arg(0), hasKind).Origins, isObject) {
			return framework.Unknown
		}
		return framework.TruthOf(asserted == kind)
	}
}

// assertsAnyKind decides the type assertions in a helper that makes one object for another. One succeeds only
// for a kind that is seen to get there, so isComplete is cleared where others may.
func (s *survey) assertsAnyKind(isComplete *bool) reach.Asserts {
	return func(assertion reach.Value) framework.Truth {
		asserted := assertion.Instr().Type.Kind
		if asserted == "" {
			return framework.Unknown
		}
		found := s.Trace(assertion.Arg(0), hasKind)
		var succeeds agreement
		for _, origin := range found.Origins {
			succeeds.add(framework.TruthOf(kindOf(origin.Instr()) == asserted))
			found.IsOpen = found.IsOpen || !hasKind(origin.Instr())
		}
		if found.IsOpen {
			*isComplete = false
			succeeds.add(framework.No)
		}
		return succeeds.Truth
	}
}

// isPickedOut reports whether a helper that is handed an object makes the request only if some function accepts that object.
func (s *survey) isPickedOut(o object) bool {
	isObject := func(origin reach.Origin) bool { return kindOf(origin.Instr()) == o.kind }
	for at := o.call; at.Calls != nil; at = (reach.Value{Site: at.Calls.Site, Calls: at.Calls.Outer}) {
		for _, branch := range at.Func.BranchesTo(at.Reg) {
			test := reach.Value{Site: reach.Site{Func: at.Func, Reg: branch.Condition}, Calls: at.Calls}
			for i := 0; test.Instr().Call != nil && i < len(test.Instr().Args); i++ {
				if slices.ContainsFunc(s.Trace(test.Arg(i), hasKind).Origins, isObject) {
					return true
				}
			}
		}
	}
	return false
}
