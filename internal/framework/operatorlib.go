package framework

const operatorLibHandler = "github.com/operator-framework/operator-lib/handler"

var operatorLib = library{
	// It changes two annotations, and a guess by its name would lose the rest of the object.
	calls: table{}.add(operatorLibHandler, "SetOwnerAnnotations", does(Pure)),
}
