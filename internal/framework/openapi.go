package framework

import (
	"go/types"
	"regexp"
)

// requestType matches the names that OpenAPI Generator gives to an operation's builder, with or without that of its service.
var requestType = regexp.MustCompile(`^\w*?(?:ApiApi|Api|API)(\w+)Request$`)

// OperationOf names the operation that a call sends, if it is the Execute of a client which OpenAPI Generator has made. Otherwise it is empty.
func OperationOf(callee Callee) string {
	if callee.Name() != "Execute" || callee.Receiver == nil || types.IsInterface(callee.Receiver) || !returnsError(callee.Func) ||
		!someType(callee.Signature().Results(), isNamed("net/http.Response")) {
		return ""
	}
	if match := requestType.FindStringSubmatch(Unqualified(TypeName(callee.Receiver))); match != nil {
		return match[1]
	}
	return callee.Name()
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
