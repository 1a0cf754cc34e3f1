package wiring

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// fromKindHandler reads a handler that is added to lasso's queue for one kind.
func (s *Setup) fromKindHandler(call *flow.Effect) {
	c := s.newController(framework.Lasso, call)
	c.Queue, c.handles = call.Argument(call.Key), nil
	c.Primary = cmp.Or(call.Kind, s.informerKinds(c.Queue)[0])
	c.Name, _ = call.Argument(call.Arg - 1).Const()
	if call.Result != nil {
		c.Queue = flow.Ref(call.Result)
	}
	handlers := call.Argument(call.Arg)
	callables := flow.Callables(handlers)
	if len(callables) == 0 {
		callables = s.World.Methods(handlers, framework.ChangeMethod)
	}
	for _, callable := range callables {
		if callable.Func != nil {
			s.addObjectEntry(c, callable, call.Detail == framework.OnRemoval)
		}
	}
	if len(c.Entries) == 0 {
		c.AddGap(call.Position(), "the handler's code is out of view")
	}
	c.addWatch(&Watch{Site: call.Site, Kind: c.Primary, Role: Primary, evaluator: s.evaluator})
	for _, related := range s.Effects {
		if related.Role == framework.RelatedKinds {
			s.addRelatedKinds(c, related)
		}
	}
}

// addRelatedKinds reads a call that maps the events of other kinds to a queue, if that may be the controller's.
func (s *Setup) addRelatedKinds(c *Controller, call *flow.Effect) {
	if target := kindOfQueue(call.Site, call.Instr().Args[call.Key]); framework.IsKnown(target) && !framework.SameKind(target, c.Primary) {
		return
	}
	watched := []ir.Reg{ir.NoReg}
	if list := call.Instr().Args[call.Arg]; list != ir.NoReg && call.Frame.Func.Instrs[list].Op == ir.List {
		watched = call.Frame.Func.Instrs[list].Args
	}
	for _, reg := range watched {
		c.addWatch(&Watch{Site: call.Site, Kind: kindOfQueue(call.Site, reg), Role: Related, evaluator: s.evaluator})
	}
}

// kindOfQueue reads the kind of one of wrangler's controllers from the type that it had before it was passed on.
func kindOfQueue(call flow.Site, reg ir.Reg) framework.Kind {
	for reg != ir.NoReg {
		instr := &call.Frame.Func.Instrs[reg]
		if instr.Type != nil && instr.Type.Serves != "" {
			return instr.Type.Serves
		}
		if instr.Op != ir.Convert {
			break
		}
		reg = instr.Args[0]
	}
	return ""
}

// addObjectEntry adds a function that is handed the object, after its key or before its status.
func (s *Setup) addObjectEntry(c *Controller, callable flow.Callable, isDeleting bool) {
	callable = s.World.Unwrap(callable)
	params := callable.Func.Params
	if callable.Receiver != nil {
		params = params[1:]
	}
	args := make([]*flow.Value, len(params))
	object := slices.IndexFunc(params, func(t *ir.Type) bool { return t.Kind != "" })
	if object < 0 {
		object = len(params) - 1
	}
	if object >= 0 {
		own := s.World.APIValue(flow.APIObject{Kind: cmp.Or(params[object].Kind, c.Primary), Own: true})
		if args[object] = own; object+1 < len(params) {
			args[object+1] = s.World.Nested(own, framework.StatusField)
		}
	}
	if object > 0 && params[0].Shape == ir.Scalar {
		args[0] = s.World.Key(params[0])
	}
	c.Entries = append(c.Entries, Entry{Callable: callable, Args: args, Entry: framework.Entry{Framework: c.Framework, Deleting: isDeleting}})
}

// sharesQueue reports whether an enqueue for a kind reaches the controller, whichever value it goes through.
func (c *Controller) sharesQueue(kind framework.Kind) bool {
	return c.Framework == framework.Lasso && framework.SameKind(kind, c.Primary)
}
