package framework

import "go/types"

// The details of a JoinErrors whose result differs from that of errors.Join.
const (
	// HidesReason marks one in which errors.As finds no member, so that it has no API reason.
	HidesReason = "HidesReason"
	// MayShowReason marks one that takes a lone member out again.
	MayShowReason = "MayShowReason"
)

// ForEachItem marks a Run that calls its function for each item of a list, and stops at its first error.
const ForEachItem = "ForEachItem"

// RateLimiterField is the option that sets a controller's back-off.
const RateLimiterField = "RateLimiter"

// SelectsServerFault reports whether comparing an HTTP status with a constant, the status first, holds for
// replies that are worth another try and not for a client's mistake.
func SelectsServerFault(operator, status string) bool {
	switch operator {
	case ">=":
		return status == "500"
	case ">":
		return status == "499"
	case "==":
		return status == "429" || status == "502" || status == "503" || status == "504"
	}
	return false
}

// IsGoneStatus reports whether an HTTP status says that something does not exist.
func IsGoneStatus(status string) bool { return status == "404" || status == "410" }

var errorLibraries = library{
	calls: table{}.
		add("errors", "New", does(NewError)).
		add("errors", "Is", does(ErrorIs)).
		add("errors", "As AsType", does(ErrorAs)).
		add("errors", "Join", does(JoinErrors)).
		add("fmt", "Errorf", does(NewError)).
		add("github.com/pkg/errors", "New Errorf", does(NewError)).
		add("github.com/pkg/errors", "Wrap Wrapf WithStack WithMessage WithMessagef Cause", does(WrapError)).
		add("github.com/pkg/errors", "Is", does(ErrorIs)).
		add("github.com/pkg/errors", "As", does(ErrorAs)).
		add("emperror.dev/errors", "New Errorf NewWithDetails", does(NewError)).
		add("emperror.dev/errors", "Wrap Wrapf WrapIf WrapIff WrapIfWithDetails WithStack WithStackIf WithMessage", does(WrapError)).
		add("emperror.dev/errors", "Combine Append", does(JoinErrors)).
		add("github.com/cockroachdb/errors", "New Newf Errorf", does(NewError)).
		add("github.com/cockroachdb/errors", "Wrap Wrapf WithStack", does(WrapError)).
		add("github.com/cockroachdb/errors", "Is", does(ErrorIs)).
		add("github.com/juju/errors", "New Errorf", does(NewError)).
		add("github.com/juju/errors", "Trace Annotate Annotatef", does(WrapError)).
		add("github.com/pingcap/errors", "New Errorf", does(NewError)).
		add("github.com/pingcap/errors", "Trace Annotate Annotatef Wrap Wrapf WithStack AddStack", does(WrapError)).
		add("github.com/giantswarm/microerror", "Mask", does(WrapError)).
		add("golang.org/x/xerrors", "New Errorf", does(NewError)).
		add("go.uber.org/multierr", "Append Combine", does(JoinErrors)).
		add("github.com/hashicorp/go-multierror", "Append", does(JoinErrors)).
		add(ErrorListType, "ErrorOrNil", does(WrapError)).
		add(machinery+"/api/meta", "EachListItem EachListItemWithAlloc", about(Run, ForEachItem)).
		add("k8s.io/client-go/tools/pager.ListPager", "EachListItem EachListItemWithAlloc", about(Run, ForEachItem)).
		add("k8s.io/client-go/tools/cache", "ListAll ListAllByNamespace", about(Run, ForEachItem)).
		add(workqueue, "ParallelizeUntil", about(Run, ForEachItem)).
		add("sync.Map", "Range", about(Run, ForEachItem)).
		add("github.com/samber/lo", "ForEach", about(Run, ForEachItem)).
		add("google.golang.org/grpc/status", "Error Errorf", does(NewError)),
	shape: func(callee Callee) (Meaning, bool) {
		isText := callee.Name() == "Error" && callee.Receiver != nil && IsError(callee.Receiver)
		return does(ErrorText), isText
	},
}

var wrappingVerbs = words(`Wrap Wrapf Annotate Annotatef`)

// wrappedBy returns the parameter that a plain function of an unknown library adds context to, or None.
func wrappedBy(callee Callee, verb string) int8 {
	if callee.FirstParty || callee.Receiver != nil || !wrappingVerbs[verb] || callee.Signature().Results().Len() != 1 {
		return None
	}
	return findParam(callee.Func, func(t types.Type) bool { return TypeName(t) == "error" })
}

// ErrorListType gathers errors, and counts as one only once it holds some.
const ErrorListType = "github.com/hashicorp/go-multierror.Error"
