package flow

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// library evaluates a call whose body is not followed, and returns its results.
func (a *activation) library(effect *Effect, call *ir.Call) []*Value {
	op := effect.Op
	switch {
	case op == framework.Log || op == framework.Exit:
		return a.results(effect, call, nil)
	case op.IsRemote():
		return a.remote(effect, call)
	case op.IsQueue():
		return a.queue(effect, call)
	case op.IsInMemory():
		return a.objectCall(effect, call)
	case op.IsWiring():
		return a.wiring(effect, call)
	}
	origins := a.nestedOrigins(effect)
	if origins == nil {
		origins = a.OriginsWithin(effect.Args...)
	}
	if op.CallsBack() {
		origins = unionOrigins(origins, a.callBack(effect, origins))
	}
	if op.IsGuess() {
		for _, arg := range effect.Args {
			a.escape(arg)
		}
	}
	results := a.results(effect, call, origins)
	a.refine(effect, results, origins)
	return results
}

// results makes unknown results that remember the call and depend on origins.
func (a *activation) results(effect *Effect, call *ir.Call, origins []*Object) []*Value {
	results := make([]*Value, len(call.Results))
	for i, t := range call.Results {
		results[i] = a.unknownFrom(a.resolve(t), origins)
		if object := results[i].Only(); object != nil {
			object.Site, object.Made = a.site, effect
			if i == 0 {
				effect.Result = object
			}
		}
	}
	return results
}

// refine improves on unknown results for the general-purpose calls that the tables explain.
func (a *activation) refine(effect *Effect, results []*Value, origins []*Object) {
	arg := effect.Argument(effect.Arg)
	first := unknown
	if len(results) > 0 {
		first = results[0]
	}
	switch effect.Op {
	case framework.Identity:
		first = arg
		if callables := Callables(arg); effect.Detail == framework.UnwrapsTombstone && len(callables) == 1 {
			wrapper := a.allocate(nil)
			wrapper.Callable, wrapper.Made, first = &callables[0], effect, Ref(wrapper)
		}
	case framework.Jitter:
		first = arg
	case framework.PointerTo:
		pointer := a.allocate(nil)
		a.store(pointer, arg, a.resolve(a.frame.Func.Instrs[max(effect.Instr().Args[0], 0)].Type))
		first = Ref(pointer)
	case framework.IntoContext:
		if object := arg.Only(); object != nil && object.API != nil {
			a.inContext = Join(a.inContext, Ref(object))
		}
	case framework.FlagDefault:
		if arg == nil {
			first = Ref(a.allocate(nil))
			arg = first
		}
		for _, variable := range arg.Objects() {
			a.store(variable, Join(effect.Args[len(effect.Args)-2], unknown), nil)
		}
	case framework.Format:
		if text, ok := a.format(effect); ok {
			first = a.constant(text)
		}
	case framework.ParseDuration:
		text, _ := arg.Default()
		if duration, err := time.ParseDuration(text); err == nil && duration != 0 {
			first = a.constantLike(strconv.FormatInt(int64(duration), 10), arg)
		}
	case framework.Now:
		first = a.sourced(first, Clock, effect)
		a.frame.Actions |= ReadsClock
	case framework.Admit:
		first = a.sourced(derived(nil), Admission, effect)
	case framework.OutOfView:
		a.record(effect, CallsOutOfView)
		a.fill(effect, origins, false)
		for i := range results {
			results[i] = a.sourced(results[i], Unknown, effect)
		}
		return
	case framework.Fill, framework.ErrorAs:
		if effect.Role == framework.Conversion && a.convertFetched(effect) {
			return
		}
		a.scan(effect, origins)
		setsEntry := effect.Op == framework.Fill && effect.Detail != ""
		if a.fill(effect, origins, effect.Op == framework.Fill && !setsEntry); setsEntry {
			a.editEntry(effect)
		}
	case framework.MergeMaps:
		first = a.mergeMaps(effect)
	case framework.CopyMap:
		for _, entries := range arg.Objects() {
			a.copyEntries(entries, effect.Argument(1))
		}
		a.edit(framework.SetField, arg.Objects(), effect.Argument(1))
	case framework.Insert:
		for _, collection := range slices.Concat(arg.Objects(), first.Objects()) {
			collection.grown, collection.from = true, unionOrigins(collection.from, origins)
		}
	case framework.Pure:
		// Sorting or listing a set keeps what was added to it.
		if source := effect.Argument(0).Only(); source != nil && effect.Result != nil && len(effect.Args) == 1 {
			effect.Result.grown = source.grown && source.Made != nil
		}
	}
	if len(results) > 0 {
		results[0] = first
	}
}

// sourced marks a result as an origin of its own.
func (a *activation) sourced(result *Value, source Source, effect *Effect) *Value {
	if object := result.Only(); object != nil {
		object.Source = source
		return result
	}
	origin := a.allocate(nil)
	origin.Source, origin.Made = source, effect
	return result.alsoFrom(origin.itself())
}

// fill opens what a call may write through its pointer arguments.
func (a *activation) fill(effect *Effect, origins []*Object, edits bool) {
	var edited []*Object
	for i, arg := range effect.Args {
		reg := effect.Instr().Args[i]
		if reg == ir.NoReg {
			continue
		}
		if instr := &a.frame.Func.Instrs[reg]; instr.Op == ir.List || instr.Op == ir.Load && instr.Type.Shape == ir.Struct {
			continue
		}
		for _, target := range arg.Refs {
			holder := target.Holder()
			switch {
			case holder != nil && holder.API.IsStored():
				holder.API.IsOpenByRead = false
				if len(edited) == 0 || edited[0].Holder().Original() == holder.Original() {
					edited = append(edited, target)
				}
			case target.Callable == nil && (target.Type == nil || !a.isService(target.Type)) && target.Role() == framework.NoRole:
				target.open, target.from = true, unionOrigins(target.from, origins)
			}
		}
	}
	if edits {
		a.edit(framework.Fill, edited, derived(origins))
	}
}

// scan gives origins to the variables that a call fills from a row.
func (a *activation) scan(effect *Effect, origins []*Object) {
	if !effect.Has(framework.Scans) {
		return
	}
	for _, target := range a.Elements(effect.Args[len(effect.Args)-1]).Objects() {
		target.open, target.from = true, unionOrigins(target.from, origins)
	}
}

// editEntry records a call that sets one label or annotation, given the metadata, a key and a value.
func (a *activation) editEntry(effect *Effect) {
	var entries []*Object
	for _, field := range a.metaFields(effect.Argument(0), effect.Detail) {
		entries = append(entries, a.slots(a.part(field, ""), effect.Argument(1))...)
	}
	a.edit(framework.SetField, entries, effect.Argument(2))
}

// callBack runs the functions passed to a library, and returns the origins of their results.
func (a *activation) callBack(effect *Effect, origins []*Object) (returned []*Object) {
	for _, arg := range effect.Args {
		if effect.Detail == framework.WhenLeading {
			arg = a.Field(a.Nested(arg, framework.LeaderCallbacksField), framework.OnLeadingField)
		}
		for _, callback := range Callables(arg) {
			if effect.Op == framework.Pure && a.Setup && callback.Func.Traits&ir.Wires == 0 {
				continue
			}
			args := make([]*Value, len(callback.Func.Params))
			for i, t := range callback.Func.Params {
				args[i] = a.unknownFrom(t, origins)
			}
			if len(args) == 1 && len(effect.Args[0].Objects()) > 0 && framework.TestsMembers(effect.Instr().Call.Func) {
				args[0] = a.loadAll(a.address(effect.Args[0], elements, nil), callback.Func.Params[0])
			}
			if result, outcome := a.follow([]Callable{callback}, args); outcome == follow {
				for _, value := range result.tuple {
					returned = unionOrigins(returned, value.Origins())
				}
			}
		}
	}
	return returned
}

// format evaluates Sprintf when its format and operands are constants.
func (a *activation) format(effect *Effect) (string, bool) {
	layout, ok := effect.Argument(0).Const()
	list := effect.Instr().Args[1]
	if !ok || list == ir.NoReg {
		return "", false
	}
	var operands []any
	for _, reg := range a.frame.Func.Instrs[list].Args {
		text, ok := a.frame.Value(reg).Const()
		if !ok {
			return "", false
		}
		operands = append(operands, text)
	}
	text := fmt.Sprintf(strings.NewReplacer("%d", "%s", "%t", "%s").Replace(layout), operands...)
	return text, !strings.Contains(text, "%!")
}

func (a *activation) mergeMaps(effect *Effect) *Value {
	merged := a.allocate(effect.Instr().Type)
	for i, arg := range effect.Args {
		if reg := effect.Instr().Args[i]; reg != ir.NoReg && a.frame.Func.Instrs[reg].Op == ir.List {
			arg = a.Elements(arg)
		}
		a.copyEntries(merged, arg)
	}
	return Ref(merged)
}

// namingFields gives the field of its result in which a call puts its second argument.
var namingFields = map[framework.Role]string{framework.KindName: framework.KindField, framework.ResourceName: framework.ResourceField}

func (a *activation) wiring(effect *Effect, call *ir.Call) []*Value {
	results := a.results(effect, call, a.OriginsWithin(effect.Args...))
	if effect.Op != framework.Term {
		a.record(effect, 0)
	}
	if name, ok := namingFields[effect.Role]; ok && effect.Result != nil {
		field := a.part(effect.Result, name)
		field.content, field.adopted = effect.Argument(1), true
	}
	if effect.Op == framework.Chain && len(results) == 1 && call.Results[0].Shape == ir.Pointer {
		results[0] = effect.Args[0]
	}
	return results
}

func (a *activation) queue(effect *Effect, call *ir.Call) []*Value {
	results := a.results(effect, call, nil)
	action := UsesQueue
	switch effect.Op {
	case framework.QueueGet:
		results[0] = a.Key(a.resolve(call.Results[0]))
	case framework.QueueCount:
		results[0] = a.sourced(results[0], Tries, effect)
	case framework.QueueAddAfter:
		a.Timers = append(a.Timers, Timer{a.site, effect.Args[len(effect.Args)-1]})
	}
	if effect.Op.IsEnqueue() {
		action |= Enqueues
	}
	a.record(effect, action)
	return results
}
