package framework

import (
	"go/types"
	"strings"
)

const restPath = "k8s.io/client-go/rest"

// handMadeRequest yields the outcome of a request that was built on a REST client.
var handMadeRequest = Meaning{Op: KubeHelper, Role: RESTRequest, Traits: Uncached | Mutates}

// StartsReadRequest reports whether a method starts a request that changes nothing, given its qualified name.
func StartsReadRequest(callee string) bool {
	return restVerb(callee) == "Get" || strings.HasSuffix(callee, ").GetLogs") || strings.HasSuffix(callee, ").ProxyGet")
}

// WriteStartedBy returns the write that a REST client's method starts, or zero.
func WriteStartedBy(callee string) Op {
	return map[string]Op{"Put": Update, "Post": Create}[restVerb(callee)]
}

func restVerb(callee string) string {
	receiver, name, _ := strings.Cut(strings.TrimLeft(callee, "(*"), ").")
	if receiver != restPath+".Interface" && receiver != restPath+".RESTClient" {
		return ""
	}
	return name
}

// SetsSubresource reports whether a method names the subresource of a hand-made request.
func SetsSubresource(callee string) bool { return callee == "(*"+restPath+".Request).SubResource" }

// ContinuesRequest reports whether a method returns the request that it is called on, or its result.
func ContinuesRequest(callee string) bool {
	return strings.HasPrefix(callee, "(*"+restPath+".Request).") || strings.HasPrefix(callee, "("+restPath+".Result).")
}

// subresourceRequest recognises a clientset's remaining requests, such as EvictV1, Bind, GetScale and CreateToken.
// None of them reads or stores the object itself.
func subresourceRequest(callee Callee) (Meaning, bool) {
	if !types.IsInterface(callee.Receiver) || findParam(callee.Func, isContext) != 1 || !returnsError(callee.Func) {
		return Meaning{}, false
	}
	isClient := hasPathPrefix(packagePath(callee.Func), "k8s.io/client-go/kubernetes/typed")
	if get := method(callee.Receiver, "Get"); get != nil && takes(get, metaV1+".GetOptions") {
		// To record an event is only to log.
		kind, _ := KindOf(result(get, 0))
		isClient = !kind.IsEvent() && (isClient || findParam(callee.Func, isRequestOptions) != None)
	}
	meaning := Meaning{Op: KubeHelper, Traits: Uncached}
	if verb := leadingVerb(callee.Name()); !readVerbs[verb] && verb != "Watch" {
		meaning.Traits |= Mutates
	}
	if callee.FirstParty {
		meaning.Traits |= Guessed
	}
	return meaning, isClient
}

// discoveryCall recognises the questions to the API server about itself, with or without a context.
func discoveryCall(callee Callee) (Meaning, bool) {
	if packagePath(callee.Func) != "k8s.io/client-go/discovery" || !returnsError(callee.Func) {
		return Meaning{}, false
	}
	return Meaning{Op: KubeHelper, Traits: Uncached}, discoveryVerbs[leadingVerb(callee.Name())]
}

var discoveryVerbs = words("Server Open Groups Is Matches")
