package binaries

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/reach"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// request is a call that asks something of a cluster, itself or through an informer.
type request struct {
	reach.Site
	framework.Request
	purpose digest.Purpose
	// kind is set where the callee fixes it. Otherwise it is that of the operand object.
	kind   framework.Kind
	object int
	// client finds what the request goes through, given the call within its callers.
	client func(call reach.Value) *client
}

func (s *survey) requestAt(call reach.Value) (request, bool) {
	instr := call.Instr()
	through := func(operand int) func(reach.Value) *client {
		return func(call reach.Value) *client { return s.clientOf(call.Arg(operand), instr.Call.Name) }
	}
	watch := request{Site: call.Site, purpose: digest.CachedRead, object: 1, client: through(0)}
	if instr.Op == ir.Store && slices.Contains(s.Stores(framework.OldKindSourceType, framework.SourceTypeField), call.Site) {
		watch.client = func(reach.Value) *client { return cacheOf(s.onlyManager()) }
		return watch, true
	}
	if instr.Call == nil || s.Program.Callee(instr) != nil || framework.WatchesOtherClusters(instr.Call.Func) {
		return request{}, false
	}
	switch meaning := instr.Call.Meaning; {
	case meaning.Role.IsBuilderWatch():
		watch.client = func(call reach.Value) *client { return cacheOf(s.managersOfBuilder(call.Arg(0))) }
		return watch, meaning.Role != framework.WatchesSource && !framework.IsSource(typeName(call.Arg(1)))
	case meaning.Role == framework.KindSource:
		return watch, !framework.IsSource(typeName(call.Arg(1))) && framework.IsCache(typeName(call.Arg(0)))
	case s.linkOf(call.Site) == framework.StartInformer:
		watch.object = 2
		return watch, true
	case (meaning.Role == framework.Informer || meaning.Role == framework.NewInformer || meaning.Role == framework.CustomInformer) && meaning.Kind != "":
		watch.kind = meaning.Kind
		return watch, true
	case meaning.Op == framework.SetOwner && meaning.Has(framework.Controlling):
		return request{
			Site: call.Site, Request: framework.Request{Verb: framework.VerbUpdate, Subresource: framework.FinalizersSubresource},
			purpose: digest.BlockingOwner, object: int(meaning.Key), client: func(reach.Value) *client { return cacheOf(s.onlyManager()) },
		}, true
	case meaning.Op == framework.Upsert:
		asked, ok := framework.RequestOf(instr.Call.Name)
		return request{Site: call.Site, Request: asked, object: int(meaning.Arg), client: through(int(meaning.Arg) - 1)}, ok
	}
	return s.directRequest(call, through(0))
}

// directRequest recognises the methods of a client and of a clientset.
func (s *survey) directRequest(call reach.Value, through func(reach.Value) *client) (request, bool) {
	callee := call.Instr().Call
	meaning := callee.Meaning
	asked, ok := framework.RequestOf(callee.Name)
	if !ok || callee.Dispatch == ir.Indirect || meaning.Has(framework.Shared) {
		return request{}, false
	}
	r := request{Site: call.Site, Request: asked, kind: meaning.Kind, object: int(meaning.Arg), client: through}
	if callee.Interface != nil && framework.KindOfClient(callee.Interface.Name) != "" {
		r.kind = framework.KindOfClient(callee.Interface.Name)
	} else if !meaning.Op.IsRead() && !meaning.Op.IsWrite() || meaning.Has(framework.Guessed) {
		return request{}, false
	}
	if meaning.Has(framework.StatusOnly) {
		r.Subresource = framework.StatusSubresource
	}
	// A clientset takes the names of subresources last.
	if last := call.Arg(len(call.Instr().Args) - 1); r.kind != "" && r.Subresource == "" && last.Reg != ir.NoReg && last.Instr().Type.Shape == ir.Collection {
		if r.Subresource, ok = constant(s.TraceElements(last, nil)); !ok {
			r.kind = framework.Dynamic
		}
	}
	return r, true
}

// managersOfBuilder follows a chain of calls back to its start. It returns nil unless all the managers are known.
func (s *survey) managersOfBuilder(builder reach.Value) (managers []reach.Value) {
	links := []reach.Value{builder}
	for i := 0; i < len(links); i++ {
		found := s.Trace(links[i], nil)
		if found.IsOpen {
			return s.onlyManager()
		}
		for _, origin := range found.Origins {
			call := origin.Instr().Call
			switch {
			case call != nil && call.Meaning.Op == framework.Chain:
				if !slices.Contains(links, origin.Arg(0)) {
					links = append(links, origin.Arg(0))
				}
			case call != nil && call.Meaning.Role == framework.NewBuilder && s.managers(origin.Arg(0)) != nil:
				managers = append(managers, s.managers(origin.Arg(0))...)
			default:
				return nil
			}
		}
	}
	return managers
}
