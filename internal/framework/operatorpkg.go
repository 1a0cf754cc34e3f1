package framework

const operatorPkgRoot = "github.com/awslabs/operatorpkg"

var operatorPkg = library{
	calls: table{}.
		add(operatorPkgRoot+"/reconciler", "AsReconciler AsReconcilerWithRateLimiter", term(WrapReconciler)).
		add(operatorPkgRoot+"/singleton", "AsReconciler", term(WrapReconciler)).
		add(operatorPkgRoot+"/singleton", "Source", term(StartSource)).
		add(operatorPkgRoot+"/serrors", "Wrap", does(WrapError)),
}

// IsResultType reports whether a type asks for another pass by the fields of a ResultType.
func IsResultType(name string) bool {
	return name == ResultType || name == operatorPkgRoot+"/reconciler.Result"
}
