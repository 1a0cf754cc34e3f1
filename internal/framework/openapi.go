package framework

import (
	"go/types"
	"regexp"
)

// requestType matches the names that OpenAPI Generator gives to an operation's builder, with or without that of its service.
var requestType = regexp.MustCompile(`^\w*?(?:ApiApi|Api|API)(\w+)Request$`)

// OperationOf names the operation that a call sends, if it is a method of a client which go-swagger has made, or the Execute of
// one by OpenAPI Generator. Otherwise it is empty.
func OperationOf(callee Callee) string {
	if callee.Receiver != nil && returnsError(callee.Func) && takesRequest(callee.Signature()) && !localVerbs[leadingVerb(callee.Name())] {
		return callee.Name()
	}
	if callee.Name() != "Execute" || callee.Receiver == nil || types.IsInterface(callee.Receiver) || !returnsError(callee.Func) ||
		!someType(callee.Signature().Results(), isNamed("net/http.Response")) {
		return ""
	}
	if match := requestType.FindStringSubmatch(Unqualified(TypeName(callee.Receiver))); match != nil {
		return match[1]
	}
	return callee.Name()
}

// takesRequest recognises a method of a generated client, whose first parameter names the HTTP client that is to send it.
func takesRequest(signature *types.Signature) bool {
	if signature.Params().Len() == 0 {
		return false
	}
	request, isClient := signature.Params().At(0).Type(), isNamed("net/http.Client")
	return !isClient(request) && holds(request, isClient, 1) && holds(request, isContext, 1)
}

// An operation has its verb first or last, by the habit of the API.
var (
	lookingVerbs = words(`Retrieve Validate Verify`)
	endsInRead   = regexp.MustCompile(`(Get|List|Retrieve|Read|FindBy\w+)$`)
)

func meaningOfOperation(operation string) Meaning {
	verb := leadingVerb(operation)
	if readVerbs[verb] || lookingVerbs[verb] || !mutationVerbs[verb] && endsInRead.MatchString(operation) {
		return reads
	}
	return mutates
}
