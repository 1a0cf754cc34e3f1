package model

import (
	"github.com/reconcilelint/reconcilelint/internal/controller/wiring"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// Handlers holds the code that informers call. It is run with the model, since a run changes the heap.
type Handlers struct {
	Deletions []DeleteHandler
	Code      []EventCode
}

// DeleteHandler is what one handler of one informer runs for a deletion.
type DeleteHandler struct {
	// Added is the call that adds the handler.
	Added         flow.Site
	Filters, Runs []*flow.Run
}

// EventCode is a handler, a predicate or a map function, which is given the cache's own objects.
type EventCode struct {
	Func *ir.Func
	// Frame tells what it calls. It is nil for a function of one object, which is its last parameter.
	Frame *flow.Frame
	Kind  framework.Kind
}

func (p *Package) runHandlers() {
	for _, added := range p.Registrations() {
		p.Problems.Guard(added.Frame.Func, func() {
			p.runDeleteHandler(added)
			p.addEventCode(added.Handler, added.Kind)
		})
	}
	for _, controller := range p.Controllers {
		for _, watch := range controller.Watches {
			if watch.Informer != nil || !watch.IsValid() {
				continue
			}
			p.Problems.Guard(watch.Frame.Func, func() {
				p.addEventCode(watch.Handler, watch.Kind)
				for _, filter := range watch.Filters {
					p.addEventCode(filter.Predicate, watch.Kind)
				}
			})
		}
	}
}

func (p *Package) runDeleteHandler(added wiring.Registration) {
	reaction := p.React(added.Handler, framework.DeleteEvent, added.Kind)
	if len(reaction.Runs) == 0 {
		return
	}
	handler := DeleteHandler{Added: added.Site}
	if !reaction.Unwraps {
		handler.Runs = reaction.Runs
	}
	if added.Handler.Role() == framework.FilteredHandler {
		for _, filter := range flow.Callables(p.World.Field(flow.Ref(added.Handler), framework.FilterField)) {
			handler.Filters = append(handler.Filters, p.World.Call(filter, nil, flow.Options{}))
		}
	}
	p.Handlers.Deletions = append(p.Handlers.Deletions, handler)
}

func (p *Package) addEventCode(handler *flow.Object, kind framework.Kind) {
	if handler == nil {
		return
	}
	made := framework.NoRole
	if handler.Made != nil {
		made = handler.Role()
	}
	switch made {
	case framework.AllOf, framework.AnyOf, framework.Negation:
		for _, operand := range p.Operands(handler) {
			p.addEventCode(operand, kind)
		}
	case framework.EnqueueMapped, framework.ObjectFilter:
		for _, function := range flow.Callables(handler.Made.Argument(0)) {
			p.Handlers.Code = append(p.Handlers.Code, EventCode{Func: function.Func, Kind: kind})
		}
	default:
		for _, event := range []*framework.EventNames{framework.CreateEvent, framework.UpdateEvent, framework.DeleteEvent} {
			for _, run := range p.React(handler, event, kind).Runs {
				p.Handlers.Code = append(p.Handlers.Code, EventCode{Func: run.Root.Func, Frame: run.Root, Kind: kind})
			}
		}
	}
}

// IsGivenObject reports whether a parameter is an object of the cache, or an event that holds some.
func (c EventCode) IsGivenObject(param int) bool {
	if c.Frame == nil {
		return param == len(c.Func.Params)-1
	}
	given := c.Frame.Value(ir.Reg(param)).Only()
	isObject := given != nil && given.API != nil && given.API.Shared
	isReceiver := param == 0 && c.Func.Receiver != ""
	isEvent := c.Func.Params[param].Shape == ir.Struct && !isReceiver
	return isObject || isEvent
}
