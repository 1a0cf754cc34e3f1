package framework

import (
	"go/types"
	"slices"
	"strings"
)

const (
	wranglerPkg     = "github.com/rancher/wrangler/pkg"
	lassoController = "github.com/rancher/lasso/pkg/controller"
)

// ChangeMethod is the method of a lasso handler.
const ChangeMethod = "OnChange"

// OnRemoval is the Detail of a KindHandler that runs behind a finalizer of the framework's.
const OnRemoval = "removal"

// wrangler covers lasso too, which holds its worker loop.
var wrangler = library{
	calls: table{}.
		add(lassoController, "New", Meaning{Op: Wire, Role: KindHandler, Key: 1, Arg: 3}).
		add(lassoController+".SharedController", "RegisterHandler", Meaning{Op: Wire, Role: KindHandler, Arg: 3}).
		add(lassoController+".Controller", "Enqueue EnqueueKey", Meaning{Op: QueueAdd, Key: 1}).
		add(lassoController+".Controller", "EnqueueAfter", Meaning{Op: QueueAddAfter, Key: 1}).
		add(wranglerPkg+"/generic", "FromObjectHandlerToHandler", does(Identity)).
		add(wranglerPkg+"/relatedresource", "Watch WatchClusterScoped", Meaning{Op: Wire, Role: RelatedKinds, Key: 3, Arg: 4}).
		add(wranglerPkg+"/apply.Apply", "Apply ApplyObjects PurgeOrphan", helperWrites).
		add(wranglerPkg+"/merr", "NewErrors", does(JoinErrors)),
	// Older releases generate these interfaces in full for each kind.
	shape: func(callee Callee) (Meaning, bool) {
		if callee.Receiver == nil {
			return statusHandlerFunction(callee)
		}
		if meaning, ok := wranglerMethods[callee.Name()]; ok {
			return wranglerMethod(callee, meaning)
		}
		return Meaning{}, false
	},
}

var wranglerMethods = map[string]Meaning{
	"OnChange":                {Op: Wire, Role: KindHandler, Arg: 3},
	"AddGenericHandler":       {Op: Wire, Role: KindHandler, Arg: 3},
	"OnRemove":                {Op: Wire, Role: KindHandler, Arg: 3, Detail: OnRemoval},
	"AddGenericRemoveHandler": {Op: Wire, Role: KindHandler, Arg: 3, Detail: OnRemoval},
	"Informer":                {Op: Term, Role: Informer},
	"Enqueue":                 {Op: QueueAdd},
	"EnqueueAfter":            {Op: QueueAddAfter},
	"Get":                     {Op: Get, Arg: None},
	"List":                    {Op: List, Arg: None, Key: None},
	"GetByIndex":              {Op: List, Arg: None, Key: None},
	"Create":                  {Op: Create, Arg: 1, Key: None},
	"Update":                  {Op: Update, Arg: 1, Key: None},
	"UpdateStatus":            {Op: Update, Arg: 1, Key: None, Traits: StatusOnly},
	"Patch":                   {Op: Patch, Arg: None},
	"Delete":                  {Op: Delete, Arg: None},
}

// wranglerMethod fills in what the receiver tells: its kind, whether it is a cache, and where its methods take a name.
func wranglerMethod(callee Callee, meaning Meaning) (Meaning, bool) {
	get := method(callee.Receiver, "Get")
	isCache := get != nil && hasMethods(callee.Receiver, "GetByIndex", "AddIndexer")
	if !isCache && !isWranglerClient(callee.Receiver) {
		return Meaning{}, false
	}
	meaning.Kind, _ = KindOf(result(get, 0))
	if meaning.Key != None && meaning.Op != Wire && meaning.Op != Term {
		// The name follows the namespace, if the kind has one.
		meaning.Key = 0
		for param := range get.Signature().Params().Variables() {
			if types.Identical(param.Type(), types.Typ[types.String]) {
				meaning.Key++
			}
		}
	}
	switch {
	case isCache:
		meaning.Traits |= Shared
	case meaning.Op.IsRemote():
		meaning.Traits |= Uncached
	default:
		return meaning, hasMethods(callee.Receiver, "AddGenericHandler")
	}
	return meaning, true
}

// isWranglerClient must tell it from an old clientset, whose Create takes no options either.
func isWranglerClient(t types.Type) bool {
	get, create := method(t, "Get"), method(t, "Create")
	if get == nil || create == nil || create.Signature().Params().Len() != 1 || !takes(get, metaV1+".GetOptions") {
		return false
	}
	return hasMethods(t, "WithImpersonation") || hasMethods(t, "AddGenericHandler") || get.Signature().Params().Len() == 3
}

// statusHandlerFunction recognises the generated RegisterKindStatusHandler and RegisterKindGeneratingHandler.
func statusHandlerFunction(callee Callee) (Meaning, bool) {
	params := callee.Signature().Params()
	if !strings.HasPrefix(callee.Name(), "Register") || params.Len() < 5 || !takes(callee.Func, wranglerPkg+"/condition.Cond") {
		return Meaning{}, false
	}
	get := method(params.At(1).Type(), "Get")
	handler := findParam(callee.Func, func(t types.Type) bool {
		_, isFunction := t.Underlying().(*types.Signature)
		return isFunction
	})
	if get == nil || handler == None {
		return Meaning{}, false
	}
	kind, _ := KindOf(result(get, 0))
	return Meaning{Op: Wire, Role: KindHandler, Key: 1, Arg: handler, Kind: kind}, true
}

var finalErrors = []string{lassoController + ".ErrIgnore", wranglerPkg + "/generic.ErrSkip", ackRoot + "/errors.Terminal"}

// IsFinalError reports whether a library's error variable ends a pass without a retry.
func IsFinalError(name string) bool { return slices.Contains(finalErrors, unversioned(name)) }

// ServedKind returns the kind of one of wrangler's controllers, or "" for any other type.
func ServedKind(t types.Type) (kind Kind) {
	if types.IsInterface(t) && hasMethods(t, "AddGenericHandler", "Get") {
		kind, _ = KindOf(result(method(t, "Get"), 0))
	}
	return kind
}
