package flow

import (
	"net/http"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// remote evaluates a call to the API server or to another system.
func (a *activation) remote(effect *Effect, call *ir.Call) []*Value {
	results := a.results(effect, call, nil)
	source := NoSource
	switch {
	case a.recordsEvent(effect):
		effect.Meaning = framework.Meaning{Op: framework.Log}
		return results
	case effect.Role == framework.RESTRequest && a.hasOutcome(effect), effect.Role == framework.LateOutcome && effect.Request() == nil:
		effect.Meaning = framework.Meaning{Op: framework.Fill}
		origins := a.OriginsWithin(effect.Args...)
		a.fill(effect, origins, false)
		return a.results(effect, call, origins)
	case effect.Role == framework.RESTRequest && a.sendsObject(effect):
	case effect.Op.IsRead():
		a.read(effect)
	case effect.Op.IsWrite():
		a.write(effect)
	case effect.Op == framework.External:
		a.external(effect)
		source = Reply
	default:
		a.kubeHelper(effect)
		source = Unknown
	}
	for i, t := range call.Results {
		switch {
		case i == call.ErrorResult():
			results[i] = a.sourced(results[i], Failure, effect)
		case source != NoSource:
			results[i] = a.sourced(results[i], source, effect)
		case t.Shape == ir.Scalar && len(effect.Objects) > 0:
			results[i] = derived(effect.Objects[0].origins())
		}
	}
	return results
}

// recordsEvent recognises a helper that creates an Event, or counts one up, as a recorder would.
func (a *activation) recordsEvent(effect *Effect) bool {
	object := effect.Argument(effect.Arg).Only()
	return effect.Op.IsWrite() && effect.Op != framework.Delete && a.frame.Depth > 0 && object != nil && object.API != nil && object.API.Kind.IsEvent()
}

// apiObjects returns the API objects that a value may be, or may wrap as unstructured content.
func (a *activation) apiObjects(v *Value) []*Object {
	var objects []*Object
	for _, ref := range v.Objects() {
		if ref.API == nil {
			ref.API = new(APIObject)
			if holder := ref.Parent.Holder(); holder != nil && holder.API.List {
				ref.API = &APIObject{Kind: holder.API.Kind, Read: holder.API.Read, Shared: holder.API.Shared}
			}
		}
		if ref.API.Kind == framework.Dynamic {
			if typed := a.part(ref, framework.ObjectField).content.Only(); typed != nil && typed.API != nil {
				ref = typed
			}
		}
		objects = append(objects, ref)
	}
	return objects
}

func (a *activation) read(effect *Effect) {
	if effect.Arg != framework.None {
		effect.Objects = a.apiObjects(effect.Argument(effect.Arg))
		if reader := effect.Args[0].Only(); a.ReadsLive(reader, effect.Kinds()...) {
			effect.Traits |= framework.Uncached
		}
	} else if effect.Result != nil {
		if informer := effect.Args[0].Only(); effect.Kind == "" && informer != nil && informer.Made != nil {
			effect.Kind = informer.Made.Kind
		}
		effect.Result.API = &APIObject{Kind: effect.Kind, List: effect.Op == framework.List, Shared: effect.Has(framework.Shared)}
		effect.Objects = []*Object{effect.Result}
	}
	if effect.Key != framework.None {
		effect.KeyOrigins = a.OriginsWithin(effect.Argument(effect.Key))
	}
	for _, object := range effect.Objects {
		a.frame.noteSet(object)
		own := object.API.Own || effect.Op == framework.Get && a.namesOwn(a.keyOf(effect), object.API.Kind, effect.Key != framework.None)
		object.API.IsOpenByRead = object.API.IsOpenByRead || !object.IsOpen() && effect.Arg != framework.None
		object.open, object.API.Read, object.API.Own = true, effect, own
		effect.Own = effect.Own || own
	}
	a.record(effect, Reads)
}

// keyOf returns what a read names its object by. For a library's helper that is all the text which it is given.
func (a *activation) keyOf(read *Effect) *Value {
	if read.Key != framework.None || read.Detail != "" {
		return read.Argument(read.Key)
	}
	var key *Value
	for i, arg := range read.Instr().Args {
		if arg != ir.NoReg && a.typeOf(arg) != nil && a.typeOf(arg).Shape == ir.Scalar {
			key = Join(key, read.Args[i])
		}
	}
	if !slices.ContainsFunc(key.Origins(), func(origin *Object) bool { return origin.Source == Request }) {
		return nil
	}
	return key
}

// namesOwn reports whether a key names the reconciled object: the kind is right, and the key
// comes from the request or from that object's name. The first such read may settle the kind.
func (a *activation) namesOwn(key *Value, kind framework.Kind, maySettle bool) bool {
	if key == nil || a.Setup {
		return false
	}
	origins := a.OriginsWithin(key)
	requested := false
	for _, origin := range origins {
		holder := origin.Holder()
		if origin.Source == Request {
			requested = true
		} else if holder == nil || !holder.API.Own || PartOf(origin.Path())&Identity == 0 {
			return false
		}
	}
	if a.Primary == "" && requested && maySettle {
		a.Primary = kind
		return true
	}
	return kind == a.Primary && kind != "" || framework.SameKind(kind, a.Primary)
}

func (a *activation) write(effect *Effect) {
	effect.Objects = a.apiObjects(effect.Argument(effect.Arg))
	if effect.Op == framework.Upsert {
		a.upsert(effect)
	}
	effect.Own = slices.ContainsFunc(effect.Objects, func(object *Object) bool { return object.API.Own }) ||
		a.namesOwn(effect.Argument(effect.Key), effect.Kind, false)
	for _, arg := range effect.Args[1:] {
		if patch := arg.Only(); patch != nil && patch.Role() == framework.ApplyPatch {
			effect.Traits |= framework.Upserts
		}
	}
	a.noteSubresource(effect)
	if a.isDryRun(effect) {
		effect.Traits |= framework.DryRun
	}
	if reply := effect.Result; reply != nil && reply.API != nil {
		reply.API.Read, reply.API.Own = effect, effect.Own
	}
	if effect.Op == framework.Delete {
		a.record(effect, Deletes)
	} else {
		a.record(effect, Writes)
	}
}

// upsert runs the mutation on the object as it would be created, and only then marks it as read.
func (a *activation) upsert(effect *Effect) {
	a.callBack(effect, nil)
	for _, object := range effect.Objects {
		if object.API.Read == nil {
			object.API.Read = effect
		}
		a.part(object, framework.StatusField).open = true
	}
}

// isBlankVariable reports whether an object is one that this function or a caller has made, and of which nothing is set.
func (a *activation) isBlankVariable(object *Object) bool {
	if !object.Site.IsValid() || object.Made != nil || len(object.parts) > 0 {
		return false
	}
	_, isOnStack := a.site.In(object.Site.Frame)
	return isOnStack
}

func (a *activation) external(effect *Effect) {
	if request := effect.Argument(effect.Arg); effect.Role == framework.HTTPRequest {
		for _, object := range request.Objects() {
			if object.Made == nil || object.Made.Role != framework.HTTPRequest {
				continue
			}
			method := object.Made.Argument(object.Made.Arg)
			if slices.ContainsFunc(method.Consts, func(text string) bool { return !framework.IsSafeMethod(text) }) {
				effect.Traits |= framework.Mutates
			}
			if name, _ := method.Const(); name == http.MethodPut && request.Only() != nil {
				effect.Traits |= framework.Repeatable
			}
		}
	}
	if effect.Role == framework.Command && slices.ContainsFunc(effect.Args[0].Objects(), a.isMutatingCommand) {
		effect.Traits |= framework.Mutates
	}
	if request := effect.Request(); request != nil && framework.SuggestsMutation(request.Name()) {
		effect.Traits |= framework.Mutates
	}
	if effect.Role == framework.Statement {
		effect.Traits = effect.Traits&^framework.Mutates | framework.StatementTraits(statementOf(effect))
	}
	reply := a.allocate(nil)
	reply.Source, reply.Made = Reply, effect
	for i, arg := range effect.Args {
		// A reply may also come back through a pointer to a variable that nothing has set.
		if target := arg.Only(); i > 0 && target != nil && a.isBlankVariable(target) {
			target.open, target.from = true, reply.itself()
		}
	}
	a.scan(effect, reply.itself())
	if effect.Has(framework.Mutates) {
		a.record(effect, MutatesOutside)
	} else {
		a.record(effect, ReadsOutside)
	}
}

// Request returns the call whose outcome a LateOutcome yields, or nil.
func (e *Effect) Request() *Effect {
	if e.Role != framework.LateOutcome {
		return nil
	}
	for at := e.Input(0); at.Reg != ir.NoReg; at = at.Input(0) {
		if op := at.Instr().Op; op != ir.Load && op != ir.Field {
			return madeBy(at)
		}
	}
	return nil
}

// madeBy returns the call that a value is the result of, or that a variable is set to.
func madeBy(at Site) *Effect {
	fn := at.Frame.Func
	if at.Instr().Op == ir.Alloc {
		for _, user := range fn.Users(at.Reg) {
			if store := &fn.Instrs[user]; store.Op == ir.Store && store.Args[0] == at.Reg && store.Args[1] != ir.NoReg {
				return at.Frame.Step(store.Args[1]).Effect
			}
		}
	}
	return at.Step().Effect
}

// isMutatingCommand reads the constants among the arguments with which a command was made.
func (a *activation) isMutatingCommand(command *Object) bool {
	if command.Made == nil || len(command.Made.Args) == 0 {
		return false
	}
	arguments := a.Elements(command.Made.Args[len(command.Made.Args)-1])
	return arguments != nil && slices.ContainsFunc(arguments.Consts, framework.IsMutatingSubcommand)
}

func (a *activation) kubeHelper(effect *Effect) {
	if effect.Role == framework.RESTRequest && every(effect.Args[0], onlyReads) {
		effect.Traits &^= framework.Mutates
	}
	for _, arg := range effect.Args {
		a.escape(arg)
		for _, ref := range arg.Refs {
			if ref.API != nil {
				effect.Objects = append(effect.Objects, ref)
				effect.Own = effect.Own || ref.API.Own
				ref.open, ref.API.IsOpenByRead = true, false
			}
		}
	}
	if effect.Has(framework.Mutates) {
		a.record(effect, Reads|Writes)
	} else {
		a.record(effect, Reads)
	}
}
