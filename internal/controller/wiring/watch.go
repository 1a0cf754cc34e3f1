package wiring

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// watchReader sorts the arguments of a watch by what they are, since their order differs from
// version to version.
type watchReader struct {
	*Setup
	watch Watch
	kinds []framework.Kind
	depth int
	// empty says that the source is made in a loop over no kinds.
	empty bool
}

// readWatch returns one watch for each kind or source that a call may be given.
func (s *Setup) readWatch(call *flow.Effect) []*Watch {
	subjects := s.examples(call.Site, call.Argument(1), 0)
	if len(subjects) == 0 {
		return s.readSubject(call, nil)
	}
	var watches []*Watch
	for _, subject := range subjects {
		watches = append(watches, s.readSubject(call, flow.Ref(subject))...)
	}
	return watches
}

func (s *Setup) readSubject(call *flow.Effect, subject *flow.Value) []*Watch {
	r := &watchReader{Setup: s, watch: Watch{Site: call.Site, Role: Related, evaluator: s.evaluator}}
	if call.Detail == framework.DropsResync {
		r.watch.Resync.Basis = digest.Constant
	}
	switch call.Role {
	case framework.For:
		r.watch.Role, r.watch.EnqueuesOwnName = Primary, true
	case framework.Owns:
		r.watch.Role = Owned
	case framework.WatchesMetadata:
		r.watch.MetadataOnly = true
	}
	r.subject(subject)
	for _, arg := range call.Args[min(2, len(call.Args)):] {
		r.option(arg)
	}
	if len(r.kinds) == 0 && !r.empty {
		r.kinds = []framework.Kind{""}
	}
	watches := make([]*Watch, len(r.kinds))
	for i, kind := range r.kinds {
		watch := r.watch
		watch.Kind, watch.Filters = kind, slices.Clip(watch.Filters)
		watches[i] = &watch
	}
	return watches
}

// subject reads what is watched: an object of the kind, or a source.
func (r *watchReader) subject(value *flow.Value) {
	for _, object := range r.examples(r.watch.Site, value, 0) {
		switch role := object.Role(); {
		case object.API != nil:
			r.watch.MetadataOnly = r.watch.MetadataOnly || object.Type != nil && object.Type.Name == framework.MetadataType
			r.watch.Untyped = object.API.Kind == framework.Dynamic
			for _, kind := range r.kindsOf(object) {
				r.addKind(kind)
			}
		case role == framework.KindSource && object.Made == nil:
			r.subject(r.World.Field(flow.Ref(object), framework.SourceTypeField))
		case role == framework.KindSource:
			r.kindSource(object.Made.Args)
		case role == framework.InformerSource:
			r.informerSource(flow.Ref(object))
		case role == framework.StartSource:
			r.watch.Role, r.watch.HasKnownSender = Other, true
		case role == framework.ChannelSource || object.Callable != nil || r.isOwnSource(object):
			r.watch.Role = Other
		default:
			r.addKind("")
		}
	}
}

func (r *watchReader) isOwnSource(object *flow.Object) bool {
	return !object.IsOpen() && len(r.World.Methods(flow.Ref(object), framework.SourceMethod)) > 0
}

func (r *watchReader) kindSource(args []*flow.Value) {
	// The cache comes first, but for NewKindWithCache and a source for many clusters.
	subject := 1
	if first := args[0].Only(); first != nil && first.API != nil {
		subject = 0
	}
	r.empty = args[subject].IsZero()
	r.subject(args[subject])
	if len(args) > 2 {
		for _, arg := range args[subject+1:] {
			r.option(arg)
		}
	}
}

// informerSource reads a source that wraps an informer, and is of no kind unless the informer's is known.
func (r *watchReader) informerSource(source *flow.Value) {
	kinds := r.informerKinds(r.World.Field(source, framework.InformerField))
	if slices.ContainsFunc(kinds, func(kind framework.Kind) bool { return !framework.IsKnown(kind) }) {
		r.watch.Role = Other
		return
	}
	r.kinds = append(r.kinds, kinds...)
	r.option(r.World.Field(source, framework.HandlerField))
	r.option(r.World.Field(source, framework.PredicatesField))
}

func (r *watchReader) addKind(kind framework.Kind) {
	if !slices.Contains(r.kinds, kind) {
		r.kinds = append(r.kinds, kind)
	}
}

// option reads a handler, a predicate, another option, or a list of them.
func (r *watchReader) option(value *flow.Value) {
	if r.depth++; r.depth > maxNesting {
		return
	}
	defer func() { r.depth-- }()
	for _, object := range value.Objects() {
		switch role := optionRole(object); {
		case role == framework.Plumbing:
		case role == framework.OnlyMetadata:
			r.watch.MetadataOnly = true
		case role == framework.EveryOwner:
			r.watch.EveryOwner = true
		case role == framework.Options:
			r.option(object.Made.Args[0])
		case object.Type != nil && object.Type.Shape == ir.Collection:
			r.option(r.World.Elements(flow.Ref(object)))
		case role == framework.EnqueueSelf:
			r.watch.Role, r.watch.EnqueuesOwnName = r.unlessOther(Primary), true
		case role == framework.EnqueueOwner:
			r.watch.Role, r.watch.EveryOwner = r.unlessOther(Owned), !r.controllerOnly(object)
			r.watch.OwnerKind = r.ownerKind(object)
		case role == framework.EnqueueMapped || role == framework.HandlerFuncs || object.Callable != nil || r.isHandler(object):
			r.watch.Handler = object
		default:
			r.watch.Filters = append(r.watch.Filters, Filter{Site: r.watch.Site, Predicate: object})
		}
	}
}

// optionRole also knows a library's function that stands for the handler which it makes.
func optionRole(object *flow.Object) framework.Role {
	if object.Callable != nil && object.Site.IsValid() {
		meaning, _ := framework.FunctionNamed(object.Site.Instr().Name)
		return meaning.Role
	}
	return object.Role()
}

func (r *watchReader) unlessOther(role WatchRole) WatchRole {
	if r.watch.Role == Other {
		return Other
	}
	return role
}

// controllerOnly reports whether an owner handler follows only the controller reference.
func (r *watchReader) controllerOnly(handler *flow.Object) bool {
	if handler.Made == nil {
		return !r.World.Field(flow.Ref(handler), framework.IsControllerField).IsZero()
	}
	return len(handler.Made.Args[len(handler.Made.Args)-1].Objects()) > 0
}

// ownerKind returns the one kind that an owner handler is given, if it is known.
func (r *watchReader) ownerKind(handler *flow.Object) framework.Kind {
	owner := r.World.Field(flow.Ref(handler), framework.OwnerTypeField)
	if made := handler.Made; made != nil && len(made.Args) > 1 {
		owner = made.Args[len(made.Args)-2]
	}
	if only := owner.Only(); only != nil && only.API != nil {
		return only.API.Kind
	}
	return ""
}

// isHandler tells a project's own handler from its own predicate, which returns a verdict.
func (r *watchReader) isHandler(object *flow.Object) bool {
	return slices.ContainsFunc(r.World.Methods(flow.Ref(object), framework.UpdateEvent.Method), func(method flow.Callable) bool {
		return method.Func != nil && len(method.Func.Results) == 0
	})
}
