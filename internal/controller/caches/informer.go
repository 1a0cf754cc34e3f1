package caches

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// informerScope reads the call that makes an informer factory or a single informer.
func (r *Reader) informerScope(call *flow.Effect) digest.Scope {
	scope := digest.Scope{Place: r.place(call.Site)}
	if call.Role == framework.NewInformer && call.Kind == "" {
		source := call.Argument(0).Only()
		if source == nil || !framework.MakesListWatch(callee(source)) {
			scope.Unknown = true
			return scope
		}
		scope.Reach = reachOfName(source.Made.Argument(2))
		if last := source.Made.Argument(3); len(flow.Callables(last)) > 0 {
			r.addTweak(&scope, last)
		} else {
			addFields(&scope, last)
		}
		return scope
	}
	// Beside the client and the resync period come a namespace and a function, or options.
	for i := 1; i < len(call.Args); i++ {
		switch reg := call.Instr().Args[i]; {
		case reg == ir.NoReg || call.Frame.Func.Instrs[reg].Type.Is(ir.Duration):
		case call.Frame.Func.Instrs[reg].Type.Shape == ir.Struct:
			r.addTweak(&scope, r.World.Field(call.Args[i], framework.TweakField))
		case call.Frame.Func.Instrs[reg].Type.Shape == ir.Collection && call.Role == framework.NewInformer:
			// These are its indexers.
		case call.Frame.Func.Instrs[reg].Type.Shape == ir.Scalar:
			scope.Reach = reachOfName(call.Args[i])
		case call.Frame.Func.Instrs[reg].Type.Shape == ir.Collection:
			r.addFactoryOptions(&scope, call.Args[i])
		default:
			r.addTweak(&scope, call.Args[i])
		}
	}
	return scope
}

func (r *Reader) addFactoryOptions(scope *digest.Scope, options *flow.Value) {
	for _, option := range r.World.Elements(options).Objects() {
		switch option.Role() {
		case framework.ScopeOption:
			scope.Reach = reachOfName(option.Made.Argument(0))
		case framework.ListOption:
			r.addTweak(scope, option.Made.Argument(0))
		default:
			// A library's other options set a transform or a period.
			scope.Unknown = scope.Unknown || option.Made == nil || option.Made.Op == framework.OutOfView
		}
	}
}

// addTweak runs the functions that edit an informer's list options.
func (r *Reader) addTweak(scope *digest.Scope, tweaks *flow.Value) {
	functions := flow.Callables(tweaks)
	scope.Unknown = scope.Unknown || len(functions) < len(tweaks.Objects())
	for _, tweak := range functions {
		options := r.World.Blank()
		run := r.World.Call(tweak, []*flow.Value{options}, flow.Options{Setup: true})
		label := r.World.Nested(options, framework.ListSelectors.Label)
		for store := range run.Root.Sites(ir.Store) {
			if store.Operand(0).Meets(label) {
				r.addText(scope, store.Frame, store.Instr().Args[1])
				scope.Place = r.place(store)
			}
		}
		scope.Unknown = scope.Unknown || isOpen(options)
		scope.Fields = scope.Fields || !r.World.Field(options, framework.ListSelectors.Field).IsZero()
	}
}

// topologyScope reads Watch(object, resource, namespace, options...).
func (r *Reader) topologyScope(call *flow.Effect) digest.Scope {
	scope := digest.Scope{Place: r.place(call.Site), Reach: reachOfName(call.Argument(2))}
	for _, option := range r.World.Elements(call.Argument(3)).Objects() {
		switch made := option.Made; {
		case made == nil || made.Op == framework.OutOfView:
			scope.Unknown = true
		case made.Role != framework.TopologyFilter:
		case made.Detail == framework.LabelsField:
			// A later filter replaces an earlier one.
			scope.Labels = nil
			r.addText(&scope, made.Frame, made.Instr().Args[0])
		default:
			scope.Fields = true
		}
	}
	return scope
}

// triggers lists the filtered policy-machinery watches that the manager's cache serves, unless a watch on the
// same kind wants all objects.
func (m *manager) triggers(all []digest.Controller) (uses []digest.Use) {
	isManaged := func(call *flow.Effect) bool {
		return call.Role == framework.TopologyManager && call.Args[0].MayBe(m.call.Result)
	}
	if !slices.ContainsFunc(m.Effects, isManaged) {
		return nil
	}
	var unfiltered []framework.Kind
	for _, call := range m.Effects {
		example := call.Argument(0).Only()
		if call.Role != framework.TopologyWatch || example == nil || example.API == nil || m.mayBypassManager(call) {
			continue
		}
		if !m.topologyScope(call).Selects() {
			unfiltered = append(unfiltered, example.API.Kind)
		}
		uses = append(uses, m.usesAt(call.Site, example.API.Kind, all)...)
	}
	return slices.DeleteFunc(uses, func(use digest.Use) bool { return slices.ContainsFunc(unfiltered, use.Kind.Is) })
}

func (r *Reader) mayBypassManager(watch *flow.Effect) bool {
	return framework.MayBypassManager(watch.Instr().Call.Func) || slices.ContainsFunc(r.World.Elements(watch.Argument(3)).Objects(), func(option *flow.Object) bool {
		return option.Made == nil || framework.MayBypassManager(callee(option))
	})
}
