package paths

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// library lists the ways in which a call whose body is not followed can go.
func (b *builder) library(c *cursor, step flow.Step, args []*val) []way {
	effect := step.Effect
	switch op := effect.Op; {
	case op == framework.Exit:
		return nil
	case op == framework.Upsert && len(step.Callees) > 0:
		return b.callBack(step, func(results []*val) []way {
			if err := results[len(results)-1]; err.isSet() == Yes {
				return []way{{result: b.returning(effect, err)}}
			}
			return b.remote(effect)
		})
	case op.IsRemote():
		if op == framework.External || op == framework.KubeHelper {
			b.forget(c, effect)
		}
		return b.remote(effect)
	case op.IsQueue():
		return []way{b.queue(c, effect, args)}
	case op.IsAboutErrors():
		return b.scratch.ways.List(way{result: b.errorCall(c, effect, args)})
	case asksFailure(effect, args):
		return []way{{result: b.compute(c, effect, args)}}
	case op == framework.Run && effect.Detail == framework.ForEachItem && len(step.Callees) > 0:
		done := way{result: b.returning(effect, b.zero)}
		return append(b.callBack(step, func(results []*val) []way {
			if len(results) == 0 {
				return []way{done}
			}
			return []way{{result: b.returning(effect, results[0])}}
		}), done)
	case (op == framework.Run || op == framework.Poll) && len(step.Callees) > 0:
		return b.callBack(step, func(results []*val) []way { return []way{{result: b.returning(effect, b.loopError(op, results))}} })
	}
	plain := way{result: b.compute(c, effect, args)}
	if effect.Action != 0 {
		plain.events = append(plain.events, b.acted(effect))
	}
	if kind, ok := handling(effect, args); ok {
		plain.events = append(plain.events, b.event(Event{Kind: kind, Site: effect.Site}))
	}
	if !slices.ContainsFunc(step.Callees, func(callee *flow.Frame) bool {
		return callee.Actions != 0 || len(b.touches(callee)) > 0 || b.leadsToLine(callee)
	}) {
		return b.scratch.ways.List(plain)
	}
	// An unknown library may call its function argument or not, and may keep the error.
	return append(b.callBack(step, func(results []*val) []way {
		after := plain
		if slices.ContainsFunc(results, (*val).holdsFailure) {
			after.events = append(slices.Clip(plain.events), b.event(Event{Kind: Kept, Site: effect.Site}))
		}
		return []way{after}
	}), plain)
}

// handling says what a library call does with a failure among its arguments.
func handling(effect *flow.Effect, args []*val) (EventKind, bool) {
	if !slices.ContainsFunc(args, func(arg *val) bool { return arg.holdsFailure() || arg.isAbout() }) {
		return 0, false
	}
	takesError := slices.ContainsFunc(args, (*val).holdsFailure)
	switch {
	case effect.Op == framework.OutOfView, effect.Op == framework.Fill && effect.Action != flow.Edits:
		return Kept, true
	case effect.Op == framework.Pure && takesError && len(effect.Instr().Call.Results) == 0:
		return Kept, true
	}
	return Mentioned, true
}

func (b *builder) callBack(step flow.Step, then func([]*val) []way) []way {
	var ways []way
	for _, callee := range step.Callees {
		ways = append(ways, way{callee: callee, then: then})
	}
	return ways
}

// loopError is what a retrying helper returns, given what its function last returned.
func (w *walker) loopError(op framework.Op, results []*val) *val {
	if len(results) == 0 {
		return w.unknown
	}
	err := results[len(results)-1]
	if op == framework.Poll && err == w.zero && len(results) == 2 {
		return [...]*val{w.failure(errorInfo{opaque: true}), w.unknown, w.zero}[results[0].isSet()]
	}
	return err
}

// returning makes the results of a call whose error is err.
func (w *walker) returning(effect *flow.Effect, err *val) *val {
	call := effect.Instr().Call
	results := w.scratch.operands.Make(len(call.Results))
	for i, t := range call.Results {
		switch {
		case i == call.ErrorResult():
			results[i] = err
		case err == w.zero && t.Shape == ir.Pointer && t.Kind != "" && effect.Has(framework.Uncached|framework.Shared):
			results[i] = w.nonzero
		case err.err.transient && effect.Op == framework.External:
			// A status code beside the error can classify it.
			results[i] = w.about
		default:
			results[i] = w.unknown
		}
	}
	return w.tuple(results)
}

// failures lists, for each remote op, the API reasons that code commonly tests for.
var failures = map[framework.Op][]string{
	framework.Get:    {framework.NotFound},
	framework.Create: {framework.AlreadyExists},
	framework.Update: {framework.Conflict, framework.NotFound},
	framework.Patch:  {framework.Conflict, framework.NotFound},
	framework.Delete: {framework.NotFound},
}

func (b *builder) remote(effect *flow.Effect) []way {
	ways := append(b.scratch.ways.Room(2+len(failures[effect.Op])), way{events: b.eventLists.List(b.acted(effect)), result: b.returning(effect, b.zero)})
	call := effect.Instr().Call
	if call.ErrorResult() < 0 {
		return ways
	}
	reasons := failures[effect.Op]
	switch {
	case effect.Has(framework.Shared) && len(call.Results) != 2:
		// A store says "not found" by a boolean.
		reasons = nil
	case effect.Has(framework.Shared) && effect.Detail != "":
		reasons = []string{effect.Detail}
	case effect.Has(framework.Shared):
	case effect.Source == flow.SyncedCache:
		// What is left are lasting errors, such as that of a missing index.
		reasons = append(slices.Clip(reasons), framework.OtherReason)
	default:
		reasons = append(slices.Clip(reasons), "")
	}
	for _, reason := range reasons {
		err := errorInfo{remote: true, transient: reason == "", reason: reason}
		ways = append(ways, way{
			events: b.eventLists.List(b.event(Event{Kind: Failed, Site: effect.Site, Effect: effect, Reason: reason})),
			result: b.returning(effect, b.failure(err)),
		})
	}
	if effect.Op == framework.KubeHelper || effect.Op == framework.External {
		// These also fail for reasons of their own, which callers test for by sentinel or by reason.
		ways = append(ways, way{
			events: []*Event{b.event(Event{Kind: Failed, Site: effect.Site, Effect: effect, Reason: framework.OtherReason})},
			result: b.returning(effect, b.failure(errorInfo{remote: true, opaque: true, ofLibrary: b.callsLibrary(effect)})),
		})
	}
	return ways
}

func (w *walker) callsLibrary(effect *flow.Effect) bool {
	call := effect.Instr().Call
	_, isInView := w.world.Program.Hops(ir.PackageOf(call.Func))
	return effect.Op == framework.External && call.Dispatch == ir.Static && !isInView
}

func (b *builder) queue(c *cursor, effect *flow.Effect, args []*val) way {
	event := Event{Kind: Acted, Site: effect.Site, Effect: effect}
	result := b.returning(effect, b.unknown)
	switch effect.Op {
	case framework.QueueGet:
		if c.started {
			return way{ends: true}
		}
		c.started = b.frame == b.root
		result = b.tuple(append(slices.Repeat([]*val{b.unknown}, len(effect.Instr().Call.Results)-1), b.zero))
	case framework.QueueAdd, framework.QueueAddRateLimited:
		event.Retry = Immediate
	case framework.QueueAddAfter:
		// Unlike a Result, a queue takes a delay of zero to mean now.
		if event.Retry = retryAfter(args[len(args)-1]); event.Retry == NoRetry {
			event.Retry = Immediate
		}
	}
	return way{events: []*Event{b.event(event)}, result: result}
}

// compute returns the result of a library call that has no effect on the path.
func (b *builder) compute(c *cursor, effect *flow.Effect, args []*val) *val {
	call := effect.Instr().Call
	if b.hasWrongSign(effect.Site) {
		return b.of(traits{shape: nonpositiveShape})
	}
	first := b.derive(args...)
	switch arg := argument(args, effect.Arg, b.unknown); effect.Op {
	case framework.Log:
		return b.unknown
	case framework.Identity:
		first = arg
	case framework.Jitter:
		first = argument(args, 0, b.unknown)
	case framework.PointerTo:
		return b.box(b.coarsen(arg, nil))
	case framework.DeepCopy:
		return b.unknown
	case framework.Format:
		return b.of(traits{shape: nonzeroShape, about: first.about})
	case framework.IsZero:
		if arg.shape == boxShape {
			arg = arg.inner
		}
		return b.not(b.flag(arg))
	case framework.Equal:
		if equal := b.compareVersions(effect.Argument(effect.Arg), effect.Argument(effect.Arg+1), b.levelledParts(effect)); equal != Maybe {
			return b.truth(equal)
		}
	case framework.GetField:
		if effect.Detail == framework.DeletionField && flow.IsOwnDeletion(b.frame.Value(effect.Reg)) {
			return b.deletion(b.frame.Value(effect.Reg))
		}
	case framework.Term:
		// Making a key fails only for what is no API object.
		if effect.Role.MakesKey() {
			return b.returning(effect, b.zero)
		}
	case framework.MergeResults:
		return b.mergeResults(args[0], args[1])
	case framework.Fill, framework.OutOfView, framework.FlagDefault:
		b.forget(c, effect)
	case framework.Pure:
		b.forgetPlain(c, effect.Instr().Args)
	}
	if first.about && len(call.Results) > 0 && call.Results[0].Is(ir.Bool) && framework.SuggestsRetry(call.Name) {
		first = b.of(traits{about: true, polarity: matchesOnBoth})
	}
	if len(call.Results) == 1 {
		return first
	}
	results := slices.Repeat([]*val{b.derive(args...)}, len(call.Results))
	if len(results) > 0 {
		results[0] = first
	}
	return b.tuple(results)
}

// flag reduces a value to whether it is set.
func (w *walker) flag(x *val) *val {
	if set := x.isSet(); set != Maybe {
		return w.truth(set)
	}
	return w.derive(x)
}

func argument(args []*val, i int8, missing *val) *val {
	if i < 0 || int(i) >= len(args) {
		return missing
	}
	return args[i]
}

func (w *walker) mergeResults(x, y *val) *val {
	if y.isSet() > x.isSet() {
		return y
	}
	return x
}

// forget makes unknown the variables that a library was given pointers to.
func (b *builder) forget(c *cursor, effect *flow.Effect) {
	for _, arg := range effect.Instr().Args {
		if arg != ir.NoReg && b.fn.Instrs[arg].Op != ir.Load {
			b.assign(c, arg, b.unknown)
		}
	}
	b.forgetPlain(c, effect.Instr().Args)
}

// forgetPlain is for the numbers, texts and flags among them, by themselves or in a list. Any call may put a result there.
func (b *builder) forgetPlain(c *cursor, args []ir.Reg) {
	for _, arg := range args {
		if arg == ir.NoReg {
			continue
		}
		switch instr := &b.fn.Instrs[arg]; {
		case instr.Op == ir.List, instr.Op == ir.Convert:
			b.forgetPlain(c, instr.Args)
		case (instr.Op == ir.Alloc || instr.Op == ir.Field) && instr.Type != nil && instr.Type.Shape == ir.Scalar:
			b.assign(c, arg, b.unknown)
		}
	}
}
