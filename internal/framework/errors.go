package framework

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
		add("golang.org/x/xerrors", "New Errorf", does(NewError)).
		add("go.uber.org/multierr", "Append Combine", does(JoinErrors)).
		add("github.com/hashicorp/go-multierror", "Append", does(JoinErrors)).
		add("github.com/hashicorp/go-multierror.Error", "ErrorOrNil", does(WrapError)).
		add("google.golang.org/grpc/status", "Error Errorf", does(NewError)),
	shape: func(callee Callee) (Meaning, bool) {
		isText := callee.Name() == "Error" && callee.Receiver != nil && IsError(callee.Receiver)
		return does(ErrorText), isText
	},
}
