package framework

const retryPath = "k8s.io/client-go/util/retry"

// OptimisticLockType is the option that makes a patch carry the resourceVersion of its base.
const OptimisticLockType = clientPath + ".MergeFromWithOptimisticLock"

// Retry says which arguments of a call give the work that it repeats, and the test for the errors on which it does.
type Retry struct {
	// Test is None if the call repeats the work on every conflict.
	Work, Test int8
}

var retries = map[string]Retry{
	retryPath + ".RetryOnConflict":              {Work: 1, Test: None},
	retryPath + ".OnError":                      {Work: 2, Test: 1},
	knativeReconciler + ".RetryUpdateConflicts": {Work: 0, Test: None},
}

// RetryOf recognises, by its qualified name, a function that may repeat some work after a conflict.
func RetryOf(callee string) (Retry, bool) {
	retry, ok := retries[callee]
	return retry, ok
}
