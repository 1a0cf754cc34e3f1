package caches

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// reaction is a predicate's or a handler's code, run on one object.
type reaction struct {
	roots  []*flow.Frame
	object *flow.Object
	// old is set for an update.
	old *flow.Object
}

// Interest says which objects a watch is after.
func (r *Reader) Interest(c *wiring.Controller, watch *wiring.Watch) digest.Interest {
	interest := digest.Interest{Place: r.place(watch.Site)}
	if !framework.IsKnown(watch.Kind) {
		return interest
	}
	interest.Foreign, interest.OtherCache = r.isForeign(watch.Kind), usesOtherCache(c, watch)
	for _, filter := range watch.Filters {
		required, tests := r.predicate(filter.Predicate, watch.Kind, 0)
		interest.Required, interest.TestsLabels = append(interest.Required, required...), interest.TestsLabels || tests
	}
	if interest.Foreign {
		interest.Picks = r.picking(watch)
	}
	// A watch that enqueues each object under its own name asks for no owner.
	interest.Unowned = watch.Role == wiring.Primary || watch.EnqueuesOwnName && !interest.TestsLabels
	if watch.Role == wiring.Related && watch.Handler != nil {
		// A handler finds an owner by what the object carries, and those that refer to it by its name.
		handler := r.react(watch.Handler, framework.UpdateEvent, watch.Kind)
		if len(handler.roots) == 0 {
			handler = r.react(watch.Handler, framework.CreateEvent, watch.Kind)
		}
		searches := slices.ContainsFunc(handler.roots, func(root *flow.Frame) bool { return root.Actions&flow.Reads != 0 })
		interest.Unowned = !handler.looksAt(framework.OwnersField, framework.LabelsField, framework.AnnotationsField) && (searches || !interest.TestsLabels)
	}
	return interest
}

// CoverOf returns another watch on the manager's cache that makes one redundant, or nil.
func CoverOf(c *wiring.Controller, watch *wiring.Watch) *wiring.Watch {
	for _, cover := range c.Watches {
		if c.Framework == framework.ControllerRuntime && c.Covers(cover, watch) && !usesOtherCache(c, cover) && !usesOtherCache(c, watch) {
			return cover
		}
	}
	return nil
}

// usesOtherCache reports whether a raw source takes its events from a cache that is not the manager's.
func usesOtherCache(c *wiring.Controller, watch *wiring.Watch) bool {
	call := watch.Step().Effect
	if call == nil || c.Framework != framework.ControllerRuntime {
		return false
	}
	return framework.WatchesOtherClusters(call.Instr().Call.Func) || slices.ContainsFunc(call.Argument(1).Objects(), func(source *flow.Object) bool {
		return source.Made != nil && source.Role() == framework.KindSource &&
			!slices.ContainsFunc(source.Made.Args, func(arg *flow.Value) bool { return isOfManager(arg.Only(), c.Manager) })
	})
}

func (r *Reader) react(object *flow.Object, event *framework.EventNames, kind framework.Kind) reaction {
	if object.Made == nil || object.Role() != framework.EnqueueMapped {
		evaluated := r.React(object, event, kind)
		found := reaction{object: evaluated.New, old: evaluated.Old}
		for _, run := range evaluated.Runs {
			found.roots = append(found.roots, run.Root)
		}
		return found
	}
	return r.runOnObject(object.Made.Argument(0), kind)
}

// runOnObject runs functions whose last parameter is the object of an event.
func (r *Reader) runOnObject(functions *flow.Value, kind framework.Kind) reaction {
	subject := r.World.APIValue(flow.APIObject{Kind: kind, Age: flow.New})
	found := reaction{object: subject.Only()}
	for _, function := range flow.Callables(functions) {
		if args := make([]*flow.Value, len(function.Func.Params)); len(args) > 0 {
			args[len(args)-1] = subject
			found.roots = append(found.roots, r.World.Call(function, args, flow.Options{}).Root)
		}
	}
	return found
}

// looksAt reports whether the code reads one of the fields of its object's metadata.
func (e reaction) looksAt(fields ...string) bool {
	for _, root := range e.roots {
		for site := range root.Sites(ir.Field) {
			if slices.Contains(fields, site.Instr().Name) && e.holds(site.Operand(0)) {
				return true
			}
		}
		for site := range root.Sites(ir.Invoke) {
			if call := site.Step().Effect; call != nil && call.Op == framework.GetField && slices.Contains(fields, call.Detail) && e.holds(call.Argument(call.Arg)) {
				return true
			}
		}
	}
	return false
}

func (e reaction) holds(v *flow.Value) bool {
	return slices.ContainsFunc(v.Objects(), func(part *flow.Object) bool { return e.object != nil && part.Holder() == e.object })
}

func (e reaction) isLabels(v *flow.Value) bool {
	return v.Only() != nil && e.holds(v) && v.Only().Path() == framework.LabelsField
}

// predicate returns what a predicate requires of labels, and whether it looks at them at all.
func (r *Reader) predicate(object *flow.Object, kind framework.Kind, depth int) (required digest.Selector, tests bool) {
	switch role := object.Role(); {
	case depth > maxDepth:
		return nil, false
	case role == framework.LabelFilter:
		required, _ = r.fromStruct(object.Made.Argument(0))
		return required, true
	case role == framework.AllOf || role == framework.AnyOf || role == framework.Negation:
		for _, operand := range r.Operands(object) {
			more, also := r.predicate(operand, kind, depth+1)
			if tests = tests || also; role == framework.AllOf {
				required = append(required, more...)
			}
		}
		return required, tests
	}
	created, updated := r.react(object, framework.CreateEvent, kind), r.react(object, framework.UpdateEvent, kind)
	if len(created.roots) == 1 && len(updated.roots) == 1 {
		onUpdate := r.requiredToReturnTrue(updated, updated.roots[0])
		required = slices.DeleteFunc(r.requiredToReturnTrue(created, created.roots[0]), func(a digest.Requirement) bool {
			return !slices.ContainsFunc(onUpdate, func(b digest.Requirement) bool { return Format(a) == Format(b) })
		})
	}
	return required, created.looksAt(framework.LabelsField) || updated.looksAt(framework.LabelsField)
}

// requiredToReturnTrue reads a function that has one way to return true.
func (r *Reader) requiredToReturnTrue(e reaction, frame *flow.Frame) digest.Selector {
	fn := frame.Func
	var verdicts []ir.Reg
	for reg := range fn.Instrs {
		if instr := &fn.Instrs[reg]; instr.Op == ir.Return && len(instr.Args) == 1 && !frame.Value(instr.Args[0]).IsZero() {
			verdicts = append(verdicts, ir.Reg(reg))
		}
	}
	if len(verdicts) != 1 {
		return nil
	}
	return append(r.requiredToReach(e, frame, verdicts[0]), r.requiredFor(e, frame, fn.Instrs[verdicts[0]].Args[0], true)...)
}

func (r *Reader) requiredToReach(e reaction, frame *flow.Frame, target ir.Reg) (required digest.Selector) {
	for _, branch := range frame.Func.BranchesTo(target) {
		required = append(required, r.requiredFor(e, frame, branch.Condition, branch.Taken)...)
	}
	return required
}

// requiredFor returns what must be true of the labels for a condition to have the given value.
func (r *Reader) requiredFor(e reaction, frame *flow.Frame, reg ir.Reg, value bool) digest.Selector {
	if reg == ir.NoReg {
		return nil
	}
	site := flow.Site{Frame: frame, Reg: reg}
	switch instr := site.Instr(); {
	case instr.Op == ir.Not:
		return r.requiredFor(e, frame, instr.Args[0], !value)
	case instr.Op == ir.Binary && (instr.Name == "==" || instr.Name == "!="):
		return e.comparison(site, value == (instr.Name == "=="))
	case !value:
	case instr.Op == ir.Extract && instr.Index == 1:
		if key, ok := e.lookedUp(frame, instr.Args[0]); ok {
			return digest.Selector{{Key: key, Operator: framework.Exists}}
		}
	case instr.Op == ir.Phi:
		// This is a && b: every operand but b is false.
		last := slices.DeleteFunc(slices.Clone(instr.Args), func(arg ir.Reg) bool { return frame.Value(arg).IsZero() })
		if len(last) == 1 && last[0] != ir.NoReg && last[0] < reg {
			return append(r.requiredToReach(e, frame, last[0]), r.requiredFor(e, frame, last[0], true)...)
		}
	case instr.Op == ir.Invoke && site.Step().Followed && len(site.Step().Callees) == 1:
		return r.requiredToReturnTrue(e, site.Step().Callees[0])
	case instr.Op == ir.Invoke && framework.MatchesSelector(instr.Call.Func) && e.isLabels(site.Operand(1)):
		selector, _ := r.selector(site.Operand(0).Only(), 0)
		return selector
	}
	return nil
}

// comparison reads the comparison of a label with a constant.
func (e reaction) comparison(site flow.Site, equal bool) digest.Selector {
	for i, arg := range site.Instr().Args {
		key, isLabel := e.lookedUp(site.Frame, arg)
		text, isConstant := site.Operand(1 - i).Const()
		switch {
		case !isLabel || !isConstant:
		case equal && text != "":
			return digest.Selector{{Key: key, Operator: framework.In, Values: []string{text}}}
		case !equal && text == "":
			return digest.Selector{{Key: key, Operator: framework.Exists}}
		}
	}
	return nil
}

// lookedUp returns the key of the label that a register holds.
func (e reaction) lookedUp(frame *flow.Frame, reg ir.Reg) (string, bool) {
	if reg == ir.NoReg {
		return "", false
	}
	site := flow.Site{Frame: frame, Reg: reg}
	switch instr := site.Instr(); {
	case instr.Op == ir.Extract && instr.Index == 0:
		return e.lookedUp(frame, instr.Args[0])
	case instr.Op == ir.Lookup && e.isLabels(site.Operand(0)):
		return site.Operand(1).Const()
	}
	return "", false
}
