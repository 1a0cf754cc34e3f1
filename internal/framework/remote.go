package framework

import (
	"go/types"
	"regexp"
	"slices"
	"strings"
)

var (
	// networkVerbs say by themselves that a call leaves the process. resourceVerbs do so if a noun follows.
	networkVerbs  = words(`Fetch Download Upload Provision Deprovision Deploy Undeploy Publish Ping Login Authenticate Describe Revoke Rotate Issue`)
	resourceVerbs = words(`Create Delete Destroy Terminate Launch Attach Detach Put Post Upsert Update Send Grant Remove Drop`)
	// localVerbs name what a program does in memory, even when it is handed a context.
	localVerbs = words(`Validate Verify Parse Render Build Make Convert To Transform Decode Encode Marshal Unmarshal Default Mutate Compute
		Calculate Generate Evaluate Eval Filter Match Compare Diff Format Select Score Wait Lock Unlock Acquire Close Shutdown
		Enqueue Requeue Queue Trigger Schedule Watch Record Log Emit Init Initialize With Should Can Needs`)
)

var isTransport = isNamed("net/http.Client", "net/http.RoundTripper", "net.Conn", "database/sql.DB",
	"google.golang.org/grpc.ClientConn", "google.golang.org/grpc.ClientConnInterface")

// typeDepth is how many structs deep a guess looks into a type.
const typeDepth = 3

// looksRemote recognises the client of another system that no list knows, whether or not its methods
// take a context: by the connection that it or its request holds, by an HTTP reply, by a twin that takes one, or as an interface over plain data.
func looksRemote(callee Callee, verb string) bool {
	if callee.Receiver == nil || callee.HasImplementer || localVerbs[verb] {
		return false
	}
	path := packagePath(callee.Func)
	if host, _, _ := strings.Cut(path, "/"); !callee.FirstParty && (!strings.Contains(host, ".") || hasPathPrefix(path, localPaths...)) {
		return false
	}
	signature, hasContext := callee.Signature(), findParam(callee.Func, isContext) != None
	isInterface := types.IsInterface(callee.Receiver)
	switch {
	case callee.FirstParty && !isInterface, someType(signature.Params(), isOfKubernetes), someType(signature.Results(), isOfKubernetes):
		return false
	case someType(signature.Results(), isNamed("net/http.Response")), isNamedClient(callee) && namesRequest(callee.Name()):
		return true
	case (readVerbs[verb] || mutationVerbs[verb]) && (hasTwinWithContext(callee) || isInterface && lendsTransport(callee.Receiver)):
		return true
	case !isInterface:
		isRequest := hasContext || (readVerbs[verb] || mutationVerbs[verb]) && !isSetter(callee) && !strings.Contains(callee.Name(), "Request")
		return isRequest && holds(callee.Receiver, isTransport, typeDepth)
	case someType(signature.Params(), isCode):
		return false
	}
	return hasContext || networkVerbs[verb] || callee.FirstParty && resourceVerbs[verb] && callee.Name() != verb
}

var (
	clientType = regexp.MustCompile(`(Client|API|Api)$`)
	// lastVerb is for an API that names the resource first.
	lastVerb = regexp.MustCompile(`[a-z](Get|List|Create|Update|Delete|Cancel|Submit)$`)
)

// isNamedClient recognises a library's struct that is called a client, although it may make its connection only for each call.
// An interface of such a name may well only put requests together.
func isNamedClient(callee Callee) bool {
	return !callee.FirstParty && !types.IsInterface(callee.Receiver) && clientType.MatchString(TypeName(Deref(callee.Receiver)))
}

func namesRequest(name string) bool {
	verb := requestVerb(name)
	return verb == "Get" || verb == "List" || verb == "Cancel" || verb == "Submit" || networkVerbs[verb] || resourceVerbs[verb]
}

// requestVerb returns the first word of a name, or the last if only that is a verb.
func requestVerb(name string) string {
	verb := leadingVerb(name)
	if last := lastVerb.FindStringSubmatch(name); last != nil && !readVerbs[verb] && !mutationVerbs[verb] && verb != "New" && verb != "Must" {
		return last[1]
	}
	return verb
}

// takesClient recognises a library's plain function that is given what to send its request through: something that holds
// a connection, or an interface with a method that takes a context and can fail.
func takesClient(callee Callee) bool {
	isClient := func(t types.Type) bool {
		methods, isInterface := t.Underlying().(*types.Interface)
		if !isInterface {
			return holds(t, isTransport, typeDepth)
		}
		return slices.ContainsFunc(slices.Collect(methods.Methods()), func(method *types.Func) bool {
			return findParam(method, isContext) != None && returnsError(method)
		})
	}
	return !someType(callee.Signature().Params(), isOfKubernetes) && findParam(callee.Func, isClient) != None
}

// hasTwinWithContext recognises a method such as Delete beside DeleteContext.
func hasTwinWithContext(callee Callee) bool {
	return slices.ContainsFunc([]string{"Context", "WithContext", "Ctx"}, func(suffix string) bool {
		member, _, _ := types.LookupFieldOrMethod(callee.Receiver, true, nil, callee.Name()+suffix)
		twin, isMethod := member.(*types.Func)
		return isMethod && findParam(twin, isContext) != None
	})
}

// lendsTransport reports whether some method of an interface returns the connection behind it.
func lendsTransport(client types.Type) bool {
	for method := range client.Underlying().(*types.Interface).Methods() {
		if results := method.Signature().Results(); results.Len() > 0 && isTransport(results.At(0).Type()) {
			return true
		}
	}
	return false
}

// streamsReply recognises a method of an SDK that lists what it finds on a channel, with no error beside it.
func streamsReply(callee Callee) bool {
	results := callee.Signature().Results()
	if callee.FirstParty || callee.Receiver == nil || results.Len() != 1 || !hasPathPrefix(packagePath(callee.Func), sdkPaths...) {
		return false
	}
	channel, isChannel := results.At(0).Type().Underlying().(*types.Chan)
	if !isChannel {
		return false
	}
	// A channel of nothing only signals.
	members, isStruct := channel.Elem().Underlying().(*types.Struct)
	return !isStruct || members.NumFields() > 0
}

func isOfKubernetes(t types.Type) bool {
	named, ok := Deref(t).(*types.Named)
	return ok && hasPathPrefix(packagePath(named.Obj()), "k8s.io", runtimeRoot)
}

// isCode recognises a value through which a callee could reach the controller again.
func isCode(t types.Type) bool {
	_, isFunction := t.Underlying().(*types.Signature)
	_, isChannel := t.Underlying().(*types.Chan)
	return isFunction || isChannel || types.IsInterface(t) && !IsAmbient(t) && !strings.HasPrefix(TypeName(t), "io.")
}

func someType(variables *types.Tuple, matches func(types.Type) bool) bool {
	return slices.ContainsFunc(slices.Collect(variables.Variables()), func(v *types.Var) bool { return holds(v.Type(), matches, typeDepth-1) })
}

// holds reports whether t matches, or a type of its elements or fields does.
func holds(t types.Type, matches func(types.Type) bool, depth int) bool {
	if matches(t) || depth == 0 || IsAmbient(t) {
		return matches(t)
	}
	switch inner := Deref(t).Underlying().(type) {
	case interface{ Elem() types.Type }:
		return holds(inner.Elem(), matches, depth-1)
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(inner.Fields()), func(field *types.Var) bool { return holds(field.Type(), matches, depth-1) })
	}
	return false
}
